//! The line that answers are typed on.

use tui_input::{Input, InputRequest};

use super::keys::Action;
use crate::document::printable;
use crate::lesson::Direction;

#[derive(Default)]
pub(super) struct Editor(Input);

impl Editor {
    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn before_cursor(&self) -> String {
        self.text().chars().take(self.0.cursor()).collect()
    }

    pub fn set(&mut self, text: &str) {
        self.0 = Input::new(printable(text));
    }

    /// Whether `action` was one of editing.
    pub fn edit(&mut self, action: &Action) -> bool {
        match action {
            Action::Edit(InputRequest::InsertChar(character)) if character.is_control() => {}
            Action::Edit(request) => _ = self.0.handle(*request),
            Action::Arrow(Direction::Left) => _ = self.0.handle(InputRequest::GoToPrevChar),
            Action::Arrow(Direction::Right) => _ = self.0.handle(InputRequest::GoToNextChar),
            Action::Paste(text) => {
                // Pasted lines are the rows of a matrix or a table.
                let rows: Vec<&str> = text
                    .split(['\n', '\r'])
                    .map(str::trim)
                    .filter(|row| !row.is_empty())
                    .collect();
                let before = self.before_cursor();
                let after = self.text()[before.len()..].to_owned();
                let before = before + &printable(&rows.join("; ").replace('\t', "  "));
                self.0 = Input::new(format!("{before}{after}")).with_cursor(before.chars().count());
            }
            _ => return false,
        }
        true
    }
}
