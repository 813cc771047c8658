//! Ways of working a step in small pieces, each checked as it comes.

mod elimination;
mod entries;
mod inverse;
mod lines;

pub(super) use elimination::is_operation;

use super::{Command, Step};
use crate::diagnosis::{Marking, Response, Setting};
use crate::document::{Document, Fault, Figure, Neutral, Tone};
use crate::math::Matrix;
use crate::notation::Error;
use crate::problem::Problem;
use crate::recipe::Quantity;

/// The step being worked, and the work before it.
pub(super) struct Place<'a> {
    pub step: &'a Step,
    pub quantity: &'a Quantity,
    pub problem: &'a Problem,
    pub earlier: &'a [Response],
    /// Of the earlier answers.
    pub marking: &'a Marking,
}

pub(super) enum Turn {
    Accepted(Document),
    /// With the id of the mistake, if that is sure.
    Missed(Document, Option<String>),
    Unreadable(Document),
    /// The step's answer, to be marked like a typed one.
    Answer(String),
}

pub(super) trait Route {
    /// What to do next.
    fn prompt(&self, place: &Place) -> Document;
    /// What stands before the editor, and an example of what to type.
    fn entry(&self, place: &Place) -> (String, String);
    fn hint(&self, place: &Place) -> Document;
    fn take(&mut self, place: &Place, line: &str) -> Turn;
    /// Whether there was anything to take back.
    fn undo(&mut self) -> bool;
    /// The pieces so far.
    fn figures(&self, place: &Place) -> Vec<Figure>;
    /// How `text` would be read.
    fn preview(&self, place: &Place, text: &str) -> Option<Figure>;
}

impl Place<'_> {
    /// The marking with `more` answers after the earlier ones.
    pub fn marked(&self, more: &[Response]) -> Marking {
        Marking::new(
            self.problem,
            &[self.earlier, more].concat(),
            Setting::Lesson(self.step.method),
        )
    }

    /// The commands that start a route here, each with what it does.
    pub fn offers(&self) -> Vec<(Command, &'static str)> {
        const MOST_UNKNOWNS: usize = 6;
        let has_equations = !self.step.method.uses_spreads();
        let solving = *self.quantity == Quantity::Solution
            && has_equations
            && self.problem.unknowns() <= MOST_UNKNOWNS;
        let by_inverse = solving
            && self.problem.has_unique_fit()
            && self.marking.mark(&Quantity::Inverse).is_none()
            && !self.step.method.uses_gram_schmidt();
        let routes = [
            (solving, Command::Lines, "line by line"),
            (solving, Command::Eliminate, "by row operations"),
            (by_inverse, Command::Inverse, "with the inverse"),
        ];
        let routes =
            routes
                .into_iter()
                .chain([(entries::suits(self), Command::Entries, "entry by entry")]);
        routes
            .filter(|route| route.0)
            .map(|(_, command, what)| (command, what))
            .collect()
    }

    pub fn start(&self, command: Command) -> Option<Box<dyn Route>> {
        self.offers()
            .iter()
            .find(|(offered, _)| *offered == command)?;
        Some(match command {
            Command::Lines => Box::new(lines::Lines::default()),
            Command::Eliminate => Box::new(elimination::Elimination::new(self.system()?)),
            Command::Inverse => Box::new(inverse::Inverse::default()),
            _ => Box::new(entries::Entries::default()),
        })
    }

    /// The equations to solve, as the learner has them.
    fn system(&self) -> Option<Matrix> {
        let work = self.marking.own_work(&Quantity::Solution);
        if work.method().uses_gram_schmidt() {
            work.value(&Quantity::R)?
                .beside(&work.value(&Quantity::Qtb)?)
        } else {
            work.value(&Quantity::Equations)
        }
    }
}

fn unreadable(text: &str, error: Error) -> Turn {
    Turn::Unreadable(Fault::in_text(text, error).question(&Neutral))
}

fn right(text: impl Into<String>) -> Turn {
    Turn::Accepted(Document::of(Tone::Right, "✓", text))
}

fn prose(text: impl Into<String>) -> Document {
    Document::of(Tone::Plain, "", text)
}
