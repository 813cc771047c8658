//! The commands: hints, reasons, the answer, and ways of working.

use super::{Effect, Outcome, Session};
use crate::document::{Block, Document, Tone};
use crate::lesson::{Command, Step};
use crate::recipe::Quantity;

impl Session {
    pub(super) fn obey(&mut self, step: &Step, command: Command) -> Effect {
        let truth = self.marking.truth();
        let (document, effect) = match command {
            Command::Exact => {
                self.in_full = !self.in_full;
                (
                    Document::hint(if self.in_full {
                        "Long fractions are now shown in full."
                    } else {
                        "Long fractions are now shown as decimals."
                    }),
                    Effect::Shown,
                )
            }
            Command::Help => (Command::table(), Effect::Shown),
            Command::Skip if self.is_exam() => {
                return self.complete(
                    step,
                    Outcome::LeftOut,
                    None,
                    Document::of(Tone::Quiet, "·", "Left blank. Type :back to return to it."),
                );
            }
            _ if self.is_exam() => (
                Document::hint("There is no help in an exam. Type :skip to leave this step blank."),
                Effect::Shown,
            ),
            Command::Why => {
                let reasons = [
                    step.why.document(&step.context(&truth)),
                    self.lesson.introduction(&self.problems[0]),
                ];
                let reason = reasons.into_iter().find(|reason| !reason.is_empty());
                (
                    reason.unwrap_or_else(|| {
                        Document::hint("The lesson says no more about this step. Try :hint.")
                    }),
                    Effect::Shown,
                )
            }
            Command::Example => (
                self.example
                    .clone()
                    .unwrap_or_else(|| Document::hint("This lesson has no worked example.")),
                Effect::Shown,
            ),
            Command::Show => {
                let mut worked = Document::hint("Here is that step, worked out:");
                worked.append(step.solution(&truth));
                return self.complete(step, Outcome::Shown, step.answer(&truth, true), worked);
            }
            Command::Hint => (self.hint(step), Effect::Taken),
            Command::Back => {
                self.state().route = None;
                (Document::default(), Effect::Taken)
            }
            Command::Undo
                if self
                    .state()
                    .route
                    .as_mut()
                    .is_some_and(|route| route.undo()) =>
            {
                (Document::hint("Taken back."), Effect::Taken)
            }
            Command::Undo => (
                Document::hint(
                    "There is nothing to take back here. :back goes to the step before.",
                ),
                Effect::Shown,
            ),
            _ => match self.place().and_then(|place| place.start(command)) {
                Some(route) => {
                    (self.state().route, self.state().last_wrong, self.result) =
                        (Some(route), None, Document::default());
                    (Document::default(), Effect::Taken)
                }
                None => (
                    Document::hint(format!("{command} does not apply to this step.")),
                    Effect::Shown,
                ),
            },
        };
        self.reply(document, effect)
    }

    /// The idea, the formula, one entry worked on this data, then the whole step.
    fn ladder(&self, step: &Step) -> Vec<Document> {
        let truth = self.marking.truth();
        let mut rungs: Vec<Document> = step
            .hints
            .iter()
            .map(|hint| hint.document(&step.context(&truth)))
            .collect();
        let working = step.working(&truth).blocks;
        // For a solution, the first new line comes after the equations themselves.
        let index = if step.quantity() == Some(&Quantity::Solution) {
            self.problem().unknowns()
        } else {
            self.worked_entry(step)
        };
        if let Some(line) = working.get(index).filter(|_| working.len() > 1) {
            rungs.push(Document {
                blocks: vec![
                    Block::Paragraph {
                        tone: Tone::Plain,
                        marker: "",
                        text: "Here is one piece, on your data.".into(),
                    },
                    line.clone(),
                ],
            });
        }
        let mut whole = Document::of(
            Tone::Plain,
            "",
            "Here is the whole step. Type the answer to go on.",
        );
        whole.append(step.solution(&truth));
        rungs.push(whole);
        rungs
    }

    /// The line of working that a hint shows: the second, since the first is often only a count.
    pub(super) fn worked_entry(&self, step: &Step) -> usize {
        usize::from(
            step.quantity()
                .is_some_and(|quantity| !quantity.is_per_row()),
        )
    }

    fn hint(&mut self, step: &Step) -> Document {
        if let Some(hint) = self
            .states
            .last()
            .and_then(|state| state.route.as_ref())
            .zip(self.place())
            .map(|(route, place)| route.hint(&place))
        {
            // A hint on one entry is its value.
            if step.quantity() != Some(&Quantity::Solution) {
                self.count_try(step, false);
            }
            self.state().route_hints += 1;
            return hint;
        }
        let mut rungs = self.ladder(step);
        let (count, rung) = (rungs.len(), (self.state().hints + 1).min(rungs.len()));
        self.state().hints = rung;
        if rung == count {
            self.count_try(step, false);
        }
        let mut hint = rungs.swap_remove(rung - 1);
        match hint.blocks.first_mut() {
            Some(Block::Paragraph { tone, marker, text }) => {
                (*tone, *marker, *text) =
                    (Tone::Hint, "›", format!("Hint {rung} of {count}. {text}"))
            }
            _ => hint
                .blocks
                .splice(
                    0..0,
                    Document::hint(format!("Hint {rung} of {count}.")).blocks,
                )
                .for_each(drop),
        }
        hint
    }
}
