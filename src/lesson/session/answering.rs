//! What a line does to the current step.

use super::{Effect, Outcome, Session};
use crate::diagnosis::{Response, Verdict};
use crate::document::{Document, Fault, Neutral, Tone, shorten};
use crate::lesson::route::{Turn, is_operation};
use crate::lesson::{Command, Event, Step, Task};
use crate::recipe::Quantity;

/// After this many misses, smaller pieces are offered.
const MISSES_BEFORE_OFFER: usize = 2;

impl Session {
    pub(super) fn take(&mut self, line: &str) -> Effect {
        let lesson = self.lesson.clone();
        let step = &lesson.steps[self.states.len() - 1];
        match Command::parse(line) {
            // The row operations take this one themselves.
            Some(Command::Auto) => {}
            Some(command) => return self.obey(step, command),
            None if line.starts_with(':') => {
                let text = format!(
                    "There is no command {}. Type :help for the list.",
                    shorten(line)
                );
                return self.reply(Document::hint(text), Effect::Unread);
            }
            None => {}
        }

        if self.state().route.is_none()
            && step.quantity() == Some(&Quantity::Solution)
            && is_operation(self.problem(), line)
            && !self.is_exam()
        {
            self.obey(step, Command::Eliminate);
        }
        let mut route = self.state().route.take();
        let turn = route.as_mut().zip(self.place()).map_or_else(
            || Turn::Answer(line.to_owned()),
            |(route, place)| route.take(&place, line),
        );
        self.state().route = route;
        match turn {
            Turn::Answer(text) => self.answer(step, &text),
            Turn::Accepted(document) => self.reply(document, Effect::Taken),
            Turn::Unreadable(document) => self.reply(document, Effect::Unread),
            Turn::Missed(document, mistake) => self.miss(step, document, mistake),
        }
    }

    pub(super) fn reply(&mut self, document: Document, effect: Effect) -> Effect {
        self.feedback = document;
        effect
    }

    /// Counts the first try at a step towards its skill.
    pub(super) fn count_try(&mut self, step: &Step, right: bool) {
        if !std::mem::replace(&mut self.state().tried, true) {
            self.events.extend(
                step.skill
                    .clone()
                    .map(|skill| Event::Tried { skill, right }),
            );
        }
    }

    fn miss(&mut self, step: &Step, document: Document, mistake: Option<String>) -> Effect {
        self.count_try(step, false);
        self.state().misses += 1;
        if let Some(id) = mistake.filter(|id| !self.state().mistakes.contains(id)) {
            self.events.push(Event::Mistake(id.clone()));
            self.state().mistakes.push(id);
        }
        self.reply(document, Effect::Missed)
    }

    /// Ends the step. `verdict` is what is said of the answer.
    pub(super) fn complete(
        &mut self,
        step: &Step,
        outcome: Outcome,
        answer: Option<String>,
        verdict: Document,
    ) -> Effect {
        (self.result, self.feedback) = (verdict, Document::default());
        let state = self.state();
        (state.outcome, state.answer, state.route, state.last_wrong) =
            (Some(outcome), answer, None, None);
        if !self.is_exam() {
            self.mark_so_far(step.part);
            self.count_try(step, outcome == Outcome::Answered);
            let truth = self.marking.truth();
            self.result
                .append(if step.shows_working && outcome == Outcome::Answered {
                    step.working(&truth)
                } else {
                    Document::default()
                });
            self.result
                .append(step.after.document(&step.context(&truth)));
        }
        Effect::Taken
    }

    pub(super) fn supply(&mut self, step: &Step) {
        let answer = step.answer(&self.marking.truth(), true);
        if step.shows_working {
            self.result.append(step.working(&self.marking.truth()));
        }
        (self.state().outcome, self.state().answer) = (Some(Outcome::Supplied), answer);
    }

    fn accept(&mut self, step: &Step, text: &str, verdict: Document) -> Effect {
        let noted = || {
            Document::of(
                Tone::Quiet,
                "·",
                "Noted. You will see the marks at the end.",
            )
        };
        self.complete(
            step,
            Outcome::Answered,
            Some(text.to_owned()),
            if self.is_exam() { noted() } else { verdict },
        )
    }

    fn answer(&mut self, step: &Step, text: &str) -> Effect {
        let truth = self.marking.truth();
        match &step.task {
            Task::Value(quantity) => self.answer_value(step, quantity, text),
            Task::Choice(_) => match step.chosen(text, &truth).map(|choice| {
                (
                    choice.is_right(&truth),
                    choice.feedback.line(&step.context(&truth)),
                )
            }) {
                None => self.reply(
                    Document::of(Tone::Hint, "?", "Type the letter of one of the options."),
                    Effect::Unread,
                ),
                Some((right, feedback)) if right || self.is_exam() => self.accept(
                    step,
                    text,
                    Document::of(Tone::Right, "✓", format!("Right. {feedback}")),
                ),
                Some((_, feedback)) => {
                    self.miss(
                        step,
                        Document::of(Tone::Wrong, "✗", format!("Not this one. {feedback}")),
                        None,
                    );
                    Effect::Taken
                }
            },
            Task::MoveLine | Task::MovePoint(_) => match step.position(self.problem(), text) {
                Ok(position) if position.is_goal => self.accept(
                    step,
                    text,
                    Document::of(
                        Tone::Right,
                        "✓",
                        format!("That does it: {}.", position.readout),
                    ),
                ),
                Ok(position) => self.reply(
                    Document::hint(format!(
                        "Now {}. Not there yet: keep moving.",
                        position.readout
                    )),
                    Effect::Missed,
                ),
                Err(error) => self.reply(
                    Fault::in_text(text, error).question(&Neutral),
                    Effect::Unread,
                ),
            },
        }
    }

    fn answer_value(&mut self, step: &Step, quantity: &Quantity, text: &str) -> Effect {
        let Some(place) = self.place() else {
            return Effect::Unread;
        };
        let (marking, offers) = (
            place.marked(&[Response {
                quantity: quantity.clone(),
                text: text.to_owned(),
            }]),
            place.offers(),
        );
        let Some(mut mark) = marking.mark(quantity).cloned() else {
            return Effect::Unread;
        };
        let lead = format!("{}: ", step.label(&marking.problem));
        if mark.verdict == Verdict::Invalid {
            return self.reply(mark.document("", &Neutral), Effect::Unread);
        }
        if self.is_exam() {
            return self.accept(step, text, Document::default());
        }
        if mark.verdict.is_accepted() {
            if let Some(demand) = step.unmet_demand(&mark, &marking.truth()) {
                return self.reply(
                    Document::hint(format!("That is right as far as it goes. {demand}")),
                    Effect::Unread,
                );
            }
            let mut verdict = mark.document(&lead, &Neutral);
            if marking.problem.model.unknowns != self.problem().model.unknowns {
                verdict.detail(format!(
                    "Your columns are in the order {}, so we will keep to that.",
                    marking.problem.model.unknowns.join(", ")
                ));
            }
            return self.accept(step, text, verdict);
        }
        step.add_expected(&mut mark, [&marking.truth(), &marking.own_work(quantity)]);
        // The tutor has checked every earlier step, so the screen needs no more than two causes.
        mark.causes
            .truncate(if mark.causes.iter().any(|cause| cause.separate) {
                3
            } else {
                2
            });
        let mut document = mark.document("", &Neutral);
        let mistake = mark.mistake();
        if let Some((command, what)) = offers.first().filter(|_| {
            self.state().misses + 1 >= MISSES_BEFORE_OFFER && self.state().route.is_none()
        }) {
            document.note(
                Tone::Hint,
                "›",
                format!("Would smaller pieces help? Type {command} to go {what}."),
            );
        }
        self.state().last_wrong = Some(mark);
        self.miss(step, document, mistake)
    }
}
