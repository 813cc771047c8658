//! What a learner can ask for in place of giving an answer.

use std::fmt;

use crate::document::{Block, Document};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint,
    Why,
    Show,
    Example,
    Back,
    Entries,
    Lines,
    Eliminate,
    Auto,
    Inverse,
    Undo,
    Exact,
    Skip,
    Practice,
    Help,
    Menu,
    Quit,
}

/// Each command with the word that it is typed and saved as, and what it does.
const COMMANDS: [(Command, &str, &str); 17] = [
    (Command::Hint, ":hint", "the next hint (or just ?)"),
    (Command::Why, ":why", "why this step works"),
    (
        Command::Show,
        ":show",
        "show the step worked out, and move on",
    ),
    (Command::Example, ":example", "the worked example"),
    (
        Command::Back,
        ":back",
        "leave a way of working, or go back a step",
    ),
    (
        Command::Entries,
        ":entries",
        "give a matrix or a list entry by entry",
    ),
    (Command::Lines, ":lines", "solve line by line"),
    (Command::Eliminate, ":eliminate", "solve by row operations"),
    (
        Command::Auto,
        ":auto",
        "do the arithmetic of a row operation",
    ),
    (Command::Inverse, ":inverse", "solve with the inverse"),
    (Command::Undo, ":undo", "take back the last line of working"),
    (
        Command::Exact,
        ":exact",
        "long fractions in full, or as decimals again",
    ),
    (Command::Skip, ":skip", "in an exam, leave the step blank"),
    (
        Command::Practice,
        ":practice",
        "after a lesson, a fresh problem",
    ),
    (Command::Help, ":help", "this list"),
    (Command::Menu, ":menu", "the menu; your work is saved"),
    (Command::Quit, ":quit", "leave; your work is saved"),
];

impl Command {
    /// The command that a whole line is.
    pub fn parse(line: &str) -> Option<Self> {
        match line.trim() {
            "?" => Some(Self::Hint),
            ":q" => Some(Self::Quit),
            line => {
                let found = COMMANDS.iter().find(|(_, word, _)| *word == line);
                found.map(|(command, ..)| *command)
            }
        }
    }

    pub fn word(self) -> &'static str {
        let found = COMMANDS.iter().find(|(command, ..)| *command == self);
        found.map_or("", |(_, word, _)| word)
    }

    /// Each command, and what it does.
    pub fn table() -> Document {
        let mut rows = vec![vec!["command".into(), "what it does".into()]];
        for (_, word, what) in COMMANDS {
            rows.push(vec![word.into(), what.into()]);
        }
        let mut document = Document::default();
        document.push(Block::Table(rows));
        document
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.word())
    }
}
