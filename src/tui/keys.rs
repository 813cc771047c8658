//! What each key does.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use tui_input::InputRequest;

use crate::lesson::Direction;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    Quit,
    Suspend,
    Enter,
    Escape,
    Tab,
    Help,
    /// A lesson's command, such as `:why`.
    Command(&'static str),
    Arrow(Direction),
    /// Up is negative.
    Page(isize),
    Edit(InputRequest),
    Paste(String),
}

const PLAIN: KeyModifiers = KeyModifiers::NONE;
const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
const ALT: KeyModifiers = KeyModifiers::ALT;

const BINDINGS: [(KeyModifiers, KeyCode, Action); 31] = [
    (CONTROL, KeyCode::Char('c'), Action::Quit),
    (CONTROL, KeyCode::Char('z'), Action::Suspend),
    (PLAIN, KeyCode::Enter, Action::Enter),
    (CONTROL, KeyCode::Char('j'), Action::Enter),
    (PLAIN, KeyCode::Esc, Action::Escape),
    (PLAIN, KeyCode::Tab, Action::Tab),
    (PLAIN, KeyCode::F(1), Action::Help),
    (PLAIN, KeyCode::F(2), Action::Command(":why")),
    (PLAIN, KeyCode::F(3), Action::Command(":show")),
    (PLAIN, KeyCode::F(4), Action::Command(":example")),
    (PLAIN, KeyCode::F(5), Action::Command(":exact")),
    (PLAIN, KeyCode::Up, Action::Arrow(Direction::Up)),
    (PLAIN, KeyCode::Down, Action::Arrow(Direction::Down)),
    (PLAIN, KeyCode::Left, Action::Arrow(Direction::Left)),
    (PLAIN, KeyCode::Right, Action::Arrow(Direction::Right)),
    (PLAIN, KeyCode::PageUp, Action::Page(-1)),
    (PLAIN, KeyCode::PageDown, Action::Page(1)),
    (PLAIN, KeyCode::Home, Action::Edit(InputRequest::GoToStart)),
    (
        CONTROL,
        KeyCode::Char('a'),
        Action::Edit(InputRequest::GoToStart),
    ),
    (PLAIN, KeyCode::End, Action::Edit(InputRequest::GoToEnd)),
    (
        CONTROL,
        KeyCode::Char('e'),
        Action::Edit(InputRequest::GoToEnd),
    ),
    (
        CONTROL,
        KeyCode::Left,
        Action::Edit(InputRequest::GoToPrevWord),
    ),
    (
        CONTROL,
        KeyCode::Right,
        Action::Edit(InputRequest::GoToNextWord),
    ),
    (
        PLAIN,
        KeyCode::Backspace,
        Action::Edit(InputRequest::DeletePrevChar),
    ),
    (
        CONTROL,
        KeyCode::Char('h'),
        Action::Edit(InputRequest::DeletePrevChar),
    ),
    (
        PLAIN,
        KeyCode::Delete,
        Action::Edit(InputRequest::DeleteNextChar),
    ),
    (
        CONTROL,
        KeyCode::Char('d'),
        Action::Edit(InputRequest::DeleteNextChar),
    ),
    (
        CONTROL,
        KeyCode::Char('w'),
        Action::Edit(InputRequest::DeletePrevWord),
    ),
    (
        ALT,
        KeyCode::Backspace,
        Action::Edit(InputRequest::DeletePrevWord),
    ),
    (
        CONTROL,
        KeyCode::Char('u'),
        Action::Edit(InputRequest::DeleteLine),
    ),
    (
        CONTROL,
        KeyCode::Char('k'),
        Action::Edit(InputRequest::DeleteTillEnd),
    ),
];

/// The keys, for the help page.
pub(super) const HELP: [(&str, &str); 10] = [
    (
        "Enter",
        "check the answer, or start the next row of a matrix",
    ),
    ("?", "the next hint"),
    ("F2, F3, F4", "why it works; show me; the worked example"),
    ("F5", "long fractions in full, or as decimals again"),
    ("Tab", "work the step in smaller pieces"),
    ("Up, Down", "scroll your work"),
    ("PgUp, PgDn", "scroll the text"),
    ("Ctrl-U", "clear the line"),
    ("Esc", "the menu; your work is saved"),
    ("Ctrl-C", "leave"),
];

pub(super) fn action(event: &Event) -> Option<Action> {
    let key = match event {
        Event::Paste(text) => return Some(Action::Paste(text.clone())),
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        _ => return None,
    };
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    match key.code {
        // Windows sends AltGr as Ctrl and Alt together.
        KeyCode::Char(character) if modifiers == PLAIN || modifiers == CONTROL | ALT => {
            Some(Action::Edit(InputRequest::InsertChar(character)))
        }
        code => BINDINGS
            .into_iter()
            .find(|binding| (binding.0, binding.1) == (modifiers, code))
            .map(|binding| binding.2),
    }
}

impl Action {
    pub fn character(&self) -> Option<char> {
        if let Self::Edit(InputRequest::InsertChar(character)) = self {
            Some(*character)
        } else {
            None
        }
    }
}
