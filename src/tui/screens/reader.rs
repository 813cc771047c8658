//! A document to read and scroll.

use crate::document::{Document, Fault};
use crate::lesson::Direction;
use crate::tui::app::{Next, Screen, Shared};
use crate::tui::canvas::{Canvas, Keys, indented, take_left, take_top};
use crate::tui::keys::Action;
use crate::tui::page::WIDEST_TEXT;

/// Decides what a key that does not scroll leads to.
type Leave = Box<dyn FnMut(&Action, &mut Shared) -> Next>;

pub(super) struct Reader {
    title: String,
    document: Document,
    keys: Keys,
    leave: Leave,
    /// Whether Enter turns the pages before it leaves.
    paged: bool,
    first: usize,
    /// How many lines were shown, and how many there are.
    shown: (usize, usize),
}

impl Reader {
    /// Enter or Esc closes it.
    pub fn overlay(title: &str, document: Document) -> Box<dyn Screen> {
        let close = |action: &Action, _: &mut Shared| {
            if matches!(action, Action::Enter | Action::Escape | Action::Help) {
                Next::Back
            } else {
                Next::Stay
            }
        };
        Box::new(Self {
            paged: false,
            ..Self::new(title, document, vec![("Esc", "close")], Box::new(close))
        })
    }

    pub fn new(title: &str, document: Document, keys: Keys, leave: Leave) -> Self {
        Self {
            title: title.to_owned(),
            document,
            keys,
            leave,
            paged: true,
            first: 0,
            shown: (0, 0),
        }
    }

    fn has_more(&self) -> bool {
        self.first + self.shown.0 < self.shown.1
    }
}

impl Screen for Reader {
    fn draw(&mut self, canvas: &mut Canvas) {
        let area = canvas.frame.area();
        let width = usize::from(area.width).saturating_sub(2).min(WIDEST_TEXT);
        let lines = canvas.lines(&self.document, width);
        self.shown = (usize::from(area.height).saturating_sub(3), lines.len());
        let mut keys = self.keys.clone();
        if let Some(enter) = keys.first_mut().filter(|_| self.paged && self.has_more()) {
            enter.1 = "read on";
        }
        keys.extend((self.shown.0 < self.shown.1).then_some(("Up Down", "scroll")));
        let body = take_top(canvas.bars(&self.title, &[], &keys), 1).1;
        canvas.scrolled(
            take_left(indented(body), width).0,
            &lines,
            &mut self.first,
            ["PgUp", "PgDn"],
        );
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Result<Next, Fault> {
        let page = self.shown.0.saturating_sub(3).max(1) as isize;
        let lines = match action {
            Action::Arrow(Direction::Up) => -1,
            Action::Arrow(Direction::Down) => 1,
            Action::Page(pages) => pages * page,
            Action::Enter if self.paged && self.has_more() => page,
            _ if action.character() == Some(' ') => page,
            _ => return Ok((self.leave)(&action, shared)),
        };
        self.first = self.first.saturating_add_signed(lines);
        Ok(Next::Stay)
    }
}
