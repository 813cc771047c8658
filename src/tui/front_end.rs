//! What dialogues are told of the full screen: its words and its keys.

use super::terminal;
use crate::dialog::{FrontEnd, Medium};
use crate::document::{Block, Document, Key, Remedy, Voice};

const KEYS: &[[&str; 2]] = &[
    ["key", "what it does"],
    [
        "Enter",
        "check the answer, or start the next row of a matrix",
    ],
    ["?", "the next hint"],
    ["F2, F3, F4", "why it works; show me; the worked example"],
    ["F5", "long fractions in full, or as decimals again"],
    ["Tab", "work the step in smaller pieces"],
    ["Up, Down", "scroll your work"],
    ["PgUp, PgDn", "scroll the text"],
    ["Ctrl-U", "clear the line"],
    ["Esc", "the menu; your work is saved"],
    ["Ctrl-C", "leave"],
];

const FORMS: &[[&str; 2]] = &[
    ["answer", "for example"],
    [
        "number",
        "7   -3/4   0.25   2 1/3   1/sqrt(6)   (-1)(2) + 3",
    ],
    ["list", "10, 23   or   10 23"],
    ["matrix", "3 6; 6 14   or one row, Enter, the next row, …"],
    ["solution", "c = 1/3, m = 3/2   or   y = 1/3 + 1.5x"],
];

struct KeyPresses;

impl Voice for KeyPresses {
    fn key(&self, _: Key) -> Option<String> {
        None
    }

    fn remedy(&self, remedy: Remedy) -> Option<String> {
        let advice = match remedy {
            Remedy::ChangeModel => "For another model, press Esc.",
            Remedy::SeeExample => {
                "Press Enter to see one worked out first, or s to go straight to your own problem."
            }
            Remedy::LintLesson => "“lsq-tutor lessons lint” lists every fault.",
            _ => return None,
        };
        Some(advice.into())
    }
}

pub fn front_end() -> FrontEnd {
    let mut help = Document::default();
    help.push(table(KEYS)).gap().push(table(FORMS));
    FrontEnd {
        medium: Medium::Screen,
        voice: &KeyPresses,
        help,
        on_progress: terminal::show_progress,
    }
}

fn table(rows: &[[&str; 2]]) -> Block {
    let rows = rows.iter().map(|row| row.map(String::from).to_vec());
    Block::Table(rows.collect())
}
