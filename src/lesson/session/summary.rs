//! The end of a lesson: what was found, and what went wrong on the way.

use super::{Outcome, Session};
use crate::diagnosis::{Verdict, mistake_title};
use crate::document::{Document, Tone};
use crate::lesson::{Credit, Event, Scorecard};
use crate::notation::print;

impl Session {
    fn scorecard(&self) -> Scorecard {
        let answers = self
            .lesson
            .steps
            .iter()
            .zip(&self.states)
            .filter_map(|(step, state)| Some((step.id.clone(), vec![state.answer.clone()?])));
        Scorecard::new(&self.lesson, &self.problems[0], &answers.collect())
    }

    /// An exam counts towards the skills only now.
    pub(super) fn finish(&mut self) {
        for credit in self
            .is_exam()
            .then(|| self.scorecard().credits)
            .into_iter()
            .flatten()
        {
            let right = credit.verdict.is_some_and(Verdict::is_accepted);
            self.events.extend(
                credit
                    .skill
                    .map(|skill| Event::Tried { skill, right })
                    .into_iter()
                    .chain(credit.mistake.map(Event::Mistake)),
            );
        }
        if self.is_exam() {
            self.result = Document::default();
        }
        self.events.push(Event::Finished);
    }

    pub fn summary(&self) -> Document {
        let mut document = Document::default();
        document.heading("Lesson complete");
        if self.is_exam() {
            let (card, truth) = (self.scorecard(), self.marking.truth());
            let missed = card
                .credits
                .iter()
                .filter(|credit| !credit.verdict.is_some_and(Verdict::is_right));
            let right = |credit: &Credit| {
                Some(format!(
                    "{}: {}",
                    credit.label,
                    self.lesson
                        .steps
                        .iter()
                        .find(|step| step.id == credit.step)?
                        .answer(&truth, false)?
                ))
            };
            let answers: Vec<String> = missed.filter_map(right).collect();
            document
                .append(card.document())
                .gap()
                .say(if answers.is_empty() {
                    ""
                } else {
                    "The right answers:"
                });
            answers
                .into_iter()
                .for_each(|answer| _ = document.working(answer));
            return document;
        }
        // The closing words are about the fit, which a matrix with no b does not have.
        if let Some(last) = self.lesson.steps.last()
            && self.problem().has_target
        {
            document
                .append(
                    self.lesson
                        .closing
                        .document(&last.context(&self.marking.truth())),
                )
                .gap();
        }
        let mut smooth = true;
        for (step, state) in self.lesson.steps.iter().zip(&self.states) {
            let counts = [
                (state.misses, "slip"),
                (state.hints + state.route_hints, "hint"),
            ]
            .into_iter()
            .filter(|(count, _)| *count > 0);
            let mut events: Vec<String> = counts
                .map(|(count, noun)| print::count(count, noun))
                .collect();
            events.extend((state.outcome == Some(Outcome::Shown)).then(|| "shown".into()));
            if !events.is_empty() {
                document.say(if std::mem::take(&mut smooth) {
                    "Worth another look:"
                } else {
                    ""
                });
                let mistakes: String = state
                    .mistakes
                    .iter()
                    .map(|id| format!(" {}.", mistake_title(id)))
                    .collect();
                document.note(
                    Tone::Hint,
                    "›",
                    format!(
                        "{}: {}.{mistakes}",
                        step.label(&self.problems[step.part]),
                        print::list(events)
                    ),
                );
            }
        }
        document.note(
            Tone::Right,
            "✓",
            if smooth {
                "Every step was right the first time."
            } else {
                ""
            },
        );
        document
    }
}
