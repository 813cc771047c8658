//! A list to choose from, with a panel beside it.

use ratatui::layout::Rect;

use super::canvas::{Canvas, indented, take_left, take_top};
use super::keys::Action;
use crate::dialog::{Input, Menu, Side};
use crate::document::{Document, Tone};
use crate::lesson::{Command, Direction};

/// In a narrower window, the choices need all the room.
const NARROWEST_WITH_SIDE: usize = 60;

#[derive(Default)]
pub(super) struct MenuScreen {
    /// Of the menu that `selected` is in.
    title: String,
    selected: usize,
}

impl MenuScreen {
    pub fn follow(&mut self, menu: &Menu) {
        if self.title != menu.title {
            self.title.clone_from(&menu.title);
            self.selected = menu.suggested;
        }
    }

    pub fn act(&mut self, action: &Action, menu: &Menu) -> Option<Input<'static>> {
        let count = menu.choices.len().max(1);
        match (action, action.character()) {
            (Action::Arrow(Direction::Up), _) | (_, Some('k')) => {
                self.selected = (self.selected + count - 1) % count;
                None
            }
            (Action::Arrow(Direction::Down) | Action::Tab, _) | (_, Some('j')) => {
                self.selected = (self.selected + 1) % count;
                None
            }
            (Action::Enter, _) => Some(Input::Choice(self.selected)),
            (Action::Command(Command::Help), _) | (_, Some('?')) => {
                Some(Input::Command(Command::Help))
            }
            (_, Some('q')) if menu.is_home => Some(Input::Command(Command::Quit)),
            (Action::Escape, _) | (_, Some('q')) => Some(Input::Leave("")),
            _ => None,
        }
    }

    pub fn draw(&self, menu: &Menu, canvas: &mut Canvas) {
        let way_out = if menu.is_home {
            ("q", "quit")
        } else {
            ("Esc", "back")
        };
        let keys = vec![("Enter", "choose"), ("Up Down", "move"), way_out];
        let body = canvas.bars(&menu.title, &[], &keys);
        let width = usize::from(indented(body).width);
        let height = usize::from(body.height);

        let lead = canvas.lines(&menu.lead, width);
        let lead_rows = match lead.len() {
            0 => 0,
            rows => (rows + 1).min(height / 2),
        };
        let (top, rest) = take_top(take_top(body, 1).1, lead_rows);
        canvas.put(indented(top), &lead);

        let side = match &menu.side {
            Some(side) if width >= NARROWEST_WITH_SIDE => Some(side),
            _ => None,
        };
        let (rows, columns) = match side {
            Some(_) => (menu.choices.len().max(height * 2 / 3), width / 2),
            None => (menu.choices.len(), width + 2),
        };
        let room = usize::from(rest.height).saturating_sub(2);
        let (middle, bottom) = take_top(rest, (rows + 2).min(room));
        let (left, right) = take_left(middle, columns);
        self.draw_choices(menu, canvas, left);
        if let Some(side) = side {
            draw_side(side, canvas, right);
        }

        if let Some(choice) = menu.choices.get(self.selected) {
            let detail = canvas.lines(&Document::of(Tone::Plain, "", &choice.detail), width);
            canvas.put(indented(bottom), &detail);
        }
    }

    fn draw_choices(&self, menu: &Menu, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.framed(area, "Choose");
        let mut lines = Vec::new();
        for (index, choice) in menu.choices.iter().enumerate() {
            lines.push(if index == self.selected {
                canvas.line(&[(Tone::Focus, &format!("▸ {} ", choice.label))])
            } else {
                canvas.line(&[(Tone::Plain, &format!("  {}", choice.label))])
            });
        }
        // The last row may say how many more there are, so the selection stays above it.
        let mut first = (self.selected + 2).saturating_sub(inside.height.into());
        canvas.scrolled(inside, &lines, &mut first, ["Up", "Down"]);
    }
}

fn draw_side(side: &Side, canvas: &mut Canvas, area: Rect) {
    match side {
        Side::Text(title, document) => {
            let inside = canvas.framed(area, title);
            let lines = canvas.lines(document, inside.width.into());
            canvas.put(inside, &lines);
        }
        Side::Plot(plot) => canvas.plot(area, "Fit", plot),
    }
}
