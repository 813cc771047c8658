//! A document to read and scroll.

use super::canvas::{Canvas, indented, take_left, take_top};
use super::keys::{self, Action};
use super::question::WIDEST_TEXT;
use crate::dialog::{Control, Input, Offer, Reading};
use crate::lesson::{Command, Direction};

/// The two bars, and a blank row under the title.
const ROWS_AROUND_TEXT: usize = 3;
/// A turned page repeats this many lines, so that the reader finds their place.
const OVERLAP: usize = 3;

#[derive(Default)]
pub(super) struct ReadingScreen {
    first_line: usize,
    /// These two are as last drawn.
    rows: usize,
    line_count: usize,
}

impl ReadingScreen {
    pub fn act(&mut self, action: &Action, reading: &Reading) -> Option<Input<'static>> {
        let page = self.rows.saturating_sub(OVERLAP).max(1) as isize;
        let lines = match action {
            Action::Arrow(Direction::Up) => -1,
            Action::Arrow(Direction::Down) => 1,
            Action::Page(pages) => pages * page,
            Action::Enter if self.enter_reads_on(reading) => page,
            _ if action.character() == Some(' ') => page,
            Action::Enter => return Some(Input::Pass),
            Action::Escape => return Some(Input::Leave("")),
            Action::Command(Command::Help) if !leads_on(reading) => return Some(Input::Leave("")),
            Action::Command(Command::Help) => return Some(Input::Command(Command::Help)),
            _ => return action.offered_command(&reading.offers).map(Input::Command),
        };
        self.first_line = self.first_line.saturating_add_signed(lines);
        None
    }

    pub fn draw(&mut self, reading: &Reading, canvas: &mut Canvas) {
        let area = canvas.frame.area();
        let width = usize::from(area.width).saturating_sub(2).min(WIDEST_TEXT);
        let lines = canvas.lines(&reading.text, width);
        self.rows = usize::from(area.height).saturating_sub(ROWS_AROUND_TEXT);
        self.line_count = lines.len();
        let mut keys = keys::named(&reading.offers, false);
        if self.enter_reads_on(reading) {
            keys[0].1 = "read on";
        }
        if self.rows < self.line_count {
            keys.push(("Up Down", "scroll"));
        }
        let (_, body) = take_top(canvas.bars(&reading.title, &[], &keys), 1);
        let (column, _) = take_left(indented(body), width);
        canvas.scrolled(column, &lines, &mut self.first_line, ["PgUp", "PgDn"]);
    }

    /// Enter does not lead on past text that has not been seen.
    fn enter_reads_on(&self, reading: &Reading) -> bool {
        leads_on(reading) && self.first_line + self.rows < self.line_count
    }
}

/// Whether it is a page on the way to something, and not one to look up and close.
fn leads_on(reading: &Reading) -> bool {
    Offer::is_among(Control::Enter, &reading.offers)
}
