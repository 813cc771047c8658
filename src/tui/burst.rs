//! Telling a paste from typing, where a terminal sends both as keys.
//!
//! Windows always does. Taken as keys, a pasted Tab would open a menu and each line would be
//! submitted as an answer.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// A slow connection can bunch up a few typed keys, but not this many.
const FEWEST_IN_A_PASTE: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Run {
    Keys(Vec<Event>),
    Paste {
        text: String,
        /// Whether it is one line and Enter, which may as well be typing that was held up.
        is_entered: bool,
    },
}

/// How long to wait for more of a burst that has this many keys so far.
pub(super) fn patience_after(keys: usize) -> Duration {
    match keys {
        // A key on its own is not kept waiting. With no time at all, crossterm would not look.
        ..=1 => Duration::from_micros(200),
        // The keys of a paste may trickle in, but never as slowly as anyone types.
        2..200 => Duration::from_millis(8),
        // A long one may come in several packets.
        _ => Duration::from_millis(60),
    }
}

/// The character that an event would be in pasted text.
pub(super) fn character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Enter, KeyModifiers::NONE) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => {
            Some('\n')
        }
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        _ => super::keys::typed_character(key),
    }
}

/// `events` arrived together. Any key that text does not have, such as an arrow, ends a run.
pub(super) fn runs(mut events: Vec<Event>) -> Vec<Run> {
    events.retain(|event| !matches!(event, Event::Key(key) if key.kind == KeyEventKind::Release));
    let runs = events.chunk_by(|a, b| character(a).is_some() && character(b).is_some());
    runs.map(classified).collect()
}

fn classified(run: &[Event]) -> Run {
    let text: String = run.iter().filter_map(character).collect();
    let inside = text.trim_matches(['\n', '\t']);
    let has_parts = inside.contains(['\n', '\t']);
    if !has_parts && inside.chars().count() < FEWEST_IN_A_PASTE {
        return Run::Keys(run.to_vec());
    }
    Run::Paste {
        is_entered: !has_parts && text.ends_with('\n'),
        text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<Event> {
        let codes = text.chars().map(|character| match character {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '↓' => KeyCode::Down,
            _ => KeyCode::Char(character),
        });
        codes.map(|code| Event::Key(code.into())).collect()
    }

    #[test]
    fn a_few_keys_are_typing() {
        for text in ["6", "14\n", "\ns", "\n\n\n", "ti\t"] {
            assert_eq!(runs(keys(text)), [Run::Keys(keys(text))]);
        }
        assert_eq!(runs(keys("↓↓\n")).len(), 3);
    }

    #[test]
    fn lines_cells_and_long_texts_are_pastes() {
        for (text, is_entered) in [
            ("1 1\n1 2\n", false),
            ("1\t2\n", false),
            ("y = 1 + 2x", false),
            ("y = 1 + 2x\n", true),
        ] {
            let paste = Run::Paste {
                text: text.into(),
                is_entered,
            };
            assert_eq!(runs(keys(text)), [paste]);
        }
    }
}
