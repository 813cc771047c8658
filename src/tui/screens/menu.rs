//! A list to choose from, with a panel beside it.

use crate::document::{Document, Fault, Plot, Tone};
use crate::lesson::Direction;
use crate::tui::app::{Next, Screen, Shared};
use crate::tui::canvas::{Canvas, indented, take_left, take_top};
use crate::tui::keys::Action;

type Choose = Box<dyn Fn(&mut Shared) -> Result<Next, Fault>>;

pub(super) struct Item {
    label: String,
    detail: String,
    choose: Choose,
}

#[derive(Default)]
pub(super) struct Menu {
    pub title: String,
    pub lead: Document,
    pub items: Vec<Item>,
    pub side: Side,
    pub selected: usize,
    /// Whether there is nothing to go back to.
    pub is_home: bool,
}

#[derive(Default)]
pub(super) enum Side {
    #[default]
    Nothing,
    Text(&'static str, Document),
    Plot(Plot),
}

impl Item {
    pub fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        choose: impl Fn(&mut Shared) -> Result<Next, Fault> + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            choose: Box::new(choose),
        }
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas) {
        let keys = vec![
            ("Enter", "choose"),
            ("Up Down", "move"),
            if self.is_home {
                ("q", "quit")
            } else {
                ("Esc", "back")
            },
        ];
        let body = canvas.bars(&self.title, &[], &keys);
        let width = usize::from(indented(body).width);
        let lead = canvas.lines(&self.lead, width);
        let (top, rest) = take_top(
            take_top(body, 1).1,
            if lead.is_empty() {
                0
            } else {
                (lead.len() + 1).min(usize::from(body.height) / 2)
            },
        );
        canvas.put(indented(top), &lead);
        let has_side = !matches!(self.side, Side::Nothing) && width >= 60;
        let tallest = if has_side {
            self.items.len().max(usize::from(body.height) * 2 / 3)
        } else {
            self.items.len()
        };
        let (middle, bottom) = take_top(
            rest,
            (tallest + 2).min(usize::from(rest.height).saturating_sub(2)),
        );
        let (left, right) = take_left(middle, if has_side { width / 2 } else { width + 2 });
        let inside = canvas.framed(left, "Choose");
        let line = |(index, item): (usize, &Item)| match index == self.selected {
            true => canvas.line(&[(Tone::Focus, &format!("▸ {} ", item.label))]),
            false => canvas.line(&[(Tone::Plain, &format!("  {}", item.label))]),
        };
        let lines: Vec<_> = self.items.iter().enumerate().map(line).collect();
        canvas.scrolled(
            inside,
            &lines,
            &mut (self.selected + 2).saturating_sub(inside.height.into()),
            ["Up", "Down"],
        );
        match &self.side {
            Side::Text(title, document) if has_side => {
                let inside = canvas.framed(right, title);
                let lines = canvas.lines(document, inside.width.into());
                canvas.put(inside, &lines);
            }
            Side::Plot(plot) if has_side => canvas.plot(right, "Fit", plot),
            _ => {}
        }
        let detail = Document::of(
            Tone::Plain,
            "",
            self.items
                .get(self.selected)
                .map_or("", |item| &item.detail),
        );
        let lines = canvas.lines(&detail, width);
        canvas.put(indented(bottom), &lines);
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Result<Next, Fault> {
        let count = self.items.len().max(1);
        match (&action, action.character()) {
            (Action::Arrow(Direction::Up), _) | (_, Some('k')) => {
                self.selected = (self.selected + count - 1) % count
            }
            (Action::Arrow(Direction::Down) | Action::Tab, _) | (_, Some('j')) => {
                self.selected = (self.selected + 1) % count
            }
            (Action::Enter, _) => {
                return self
                    .items
                    .get(self.selected)
                    .map_or(Ok(Next::Stay), |item| (item.choose)(shared));
            }
            (Action::Help, _) | (_, Some('?')) => return Ok(Next::Over(super::lesson::help())),
            (_, Some('q')) if self.is_home => return Ok(Next::Quit),
            (Action::Escape, _) | (_, Some('q')) if !self.is_home => return Ok(Next::Back),
            _ => {}
        }
        Ok(Next::Stay)
    }
}
