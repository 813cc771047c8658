//! One step of a lesson.

use std::sync::Arc;

use super::condition::Condition;
use super::text::{Context, Text};
use crate::diagnosis::{Cause, Confidence, Form, Mark, Verdict};
use crate::document::Document;
use crate::notation::{Shape, Span, print};
use crate::problem::{Problem, Spec};
use crate::recipe::{Formula, Method, Quantity, Work};

#[derive(Clone)]
pub struct Step {
    pub id: String,
    pub task: Task,
    pub marks: u16,
    pub skill: Option<String>,
    pub(super) label: Option<String>,
    pub(super) prompt: Text,
    pub(super) hints: Vec<Text>,
    pub(super) why: Text,
    pub(super) after: Text,
    pub(super) show: Vec<Text>,
    pub(super) shows_working: bool,
    /// The author's own working.
    pub(super) worked: Text,
    /// How its part of the lesson solves.
    pub(super) method: Method,
    pub(super) when: Option<Condition>,
    pub(super) precision: Precision,
    pub(super) wrong: Vec<Expected>,
    /// The problem that this step turns to, and where the file states it.
    pub(super) problem: Option<(Spec, Span)>,
    /// How many steps up to this one have turned to another problem.
    pub(super) part: usize,
    /// The formula steps of this part, up to this one.
    pub(super) formulas: Vec<Arc<Formula>>,
    pub(super) span: Span,
}

#[derive(Clone)]
pub enum Task {
    Value(Quantity),
    Choice(Vec<Choice>),
    /// Move a line until it is nearly the best.
    MoveLine,
    /// Move the last point until the goal holds.
    MovePoint(Box<Goal>),
}

#[derive(Clone)]
pub struct Goal(pub(super) Condition);

#[derive(Clone)]
pub struct Choice {
    pub(super) text: Text,
    pub(super) feedback: Text,
    pub(super) right: bool,
    pub(super) when: Option<Condition>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precision {
    Any,
    Exact,
    Decimals(u8),
    /// Every solution, and not just one.
    Family,
}

/// A wrong answer that the author expects.
#[derive(Clone)]
pub(super) struct Expected {
    pub name: String,
    pub formula: Formula,
    pub feedback: Text,
    pub span: Span,
}

impl Choice {
    pub(super) fn is_right(&self, work: &Work) -> bool {
        self.when
            .as_ref()
            .map_or(self.right, |when| when.holds(work) == Ok(true))
    }
}

/// The letter that an option is chosen by.
pub(super) fn letter(index: usize) -> char {
    char::from(b'a' + (index % 26) as u8)
}

impl Step {
    pub fn quantity(&self) -> Option<&Quantity> {
        if let Task::Value(quantity) = &self.task {
            Some(quantity)
        } else {
            None
        }
    }

    pub fn label(&self, problem: &Problem) -> String {
        match (&self.label, self.quantity()) {
            (Some(label), _) => problem.model.with_own_names(label),
            (None, Some(quantity)) => quantity.label(problem),
            (None, None) => self.id.clone(),
        }
    }

    pub(super) fn context<'a>(&'a self, work: &Work<'a>) -> Context<'a> {
        Context {
            formulas: &self.formulas,
            label: self.label(work.problem),
            ..Context::of(work)
        }
    }

    pub fn applies(&self, work: &Work) -> bool {
        if !work.problem.has_target && self.quantity().is_some_and(Quantity::needs_target) {
            return false;
        }
        self.when
            .as_ref()
            .is_none_or(|when| when.holds(work) == Ok(true))
    }

    /// Whether the step can be put on a sheet.
    pub fn is_written(&self) -> bool {
        matches!(self.task, Task::Value(_) | Task::Choice(_))
    }

    /// Whether the tutor gives the value, because finding it would take a pass over long data.
    pub fn is_given(&self, problem: &Problem) -> bool {
        !problem.is_complete() && self.quantity().is_some_and(Quantity::needs_every_row)
    }

    /// What is asked, with any options.
    pub fn question(&self, work: &Work) -> Document {
        self.question_in(self.context(work))
    }

    /// Whether the question shows a result, which on a sheet could give an answer away.
    pub fn shows_results(&self, work: &Work) -> bool {
        self.question_in(Context {
            masked: true,
            ..self.context(work)
        }) != self.question(work)
    }

    fn question_in(&self, context: Context) -> Document {
        let (work, mut document) = (&context.work, self.prompt.document(&context));
        if let Task::Choice(choices) = &self.task {
            for (index, choice) in choices.iter().enumerate() {
                document.working(format!("{}) {}", letter(index), choice.text.line(&context)));
            }
        }
        if !work.problem.is_complete() && self.quantity().is_some_and(Quantity::is_per_row) {
            document.say(format!(
                "The data is long, so give the first {} only.",
                print::count(work.problem.rows.len(), "row")
            ));
        }
        document.say(self.demand().unwrap_or_default());
        document
    }

    fn demand(&self) -> Option<String> {
        match self.precision {
            Precision::Any => None,
            Precision::Family => {
                Some("Give all the solutions, with a letter for each free unknown.".into())
            }
            Precision::Exact => Some("Give exact values, such as fractions.".into()),
            Precision::Decimals(places) => Some(format!(
                "Give exact values, or at least {}.",
                print::count(places.into(), "decimal")
            )),
        }
    }

    /// An example of this kind of answer, which says nothing of its size.
    pub fn how_to_type(&self, problem: &Problem) -> String {
        let unknowns = &problem.model.unknowns;
        let sample = || {
            print::combination(
                unknowns
                    .iter()
                    .take(2)
                    .zip([2, -5])
                    .map(|(name, factor)| (factor.into(), name.clone())),
                print::exact,
            )
        };
        match &self.task {
            Task::Choice(_) => "the letter of your choice".into(),
            Task::MoveLine | Task::Value(Quantity::Solution) => unknowns
                .iter()
                .take(4)
                .map(|name| format!("{name} = …"))
                .collect::<Vec<_>>()
                .join(", "),
            Task::Value(Quantity::Equations) => {
                format!("equations with ; between: {} = 7; …", sample())
            }
            Task::Value(Quantity::Formula(formula)) if formula.symbolic => {
                format!("an expression, such as {} + 7", sample())
            }
            Task::Value(Quantity::Inverse) if !problem.has_unique_fit() => {
                "rows such as 4 7; 9 -2, or: singular".into()
            }
            _ => self
                .quantity()
                .map_or(Shape::Number, |quantity| quantity.shape(problem))
                .example()
                .into(),
        }
    }

    /// The right answer, as it could be typed.
    pub fn answer(&self, work: &Work, in_full: bool) -> Option<String> {
        match &self.task {
            Task::Value(quantity) => quantity.answer_text(work, in_full),
            Task::Choice(choices) => choices
                .iter()
                .position(|choice| choice.is_right(work))
                .map(|index| letter(index).into()),
            Task::MoveLine => Quantity::Solution.answer_text(work, in_full),
            Task::MovePoint(goal) => super::explore::point_that_meets(work.problem, &goal.0)
                .map(|height| print::full(&height)),
        }
    }

    /// The option that `text` picks, by its letter, its number or its words.
    pub(super) fn chosen(&self, text: &str, work: &Work) -> Option<&Choice> {
        let Task::Choice(choices) = &self.task else {
            return None;
        };
        let text = text.trim().trim_matches(['(', ')', '.']).to_lowercase();
        let by_letter = (0..choices.len()).find(|&index| text == letter(index).to_string());
        let by_words = || {
            choices.iter().position(|choice| {
                choice
                    .text
                    .line(&self.context(work))
                    .trim_end_matches('.')
                    .to_lowercase()
                    == text
            })
        };
        choices.get(
            by_letter
                .or_else(by_words)
                .or_else(|| text.parse::<usize>().ok()?.checked_sub(1))?,
        )
    }

    /// Why an answer that is right as rounded is not enough here.
    pub(super) fn unmet_demand(&self, mark: &Mark, work: &Work) -> Option<String> {
        let (answer, value) = (mark.answer.as_ref().ok()?, work.value(&mark.quantity)?);
        let exact = answer
            .values
            .zip_with(&value, |typed, entry| typed.value == *entry);
        let precise = |position: (usize, usize), places: u8| {
            answer.values[position]
                .last_digit
                .is_none_or(|last| last <= -i32::from(places))
                || exact.as_ref().is_some_and(|exact| exact[position])
        };
        let met = match self.precision {
            Precision::Any => true,
            Precision::Family => {
                work.problem.has_unique_fit() || matches!(answer.form, Form::Family(_))
            }
            _ if mark.verdict == Verdict::Correct || mark.tainted => true,
            Precision::Exact => value
                .entries()
                .iter()
                .any(|entry| entry.exact_square().is_none()),
            Precision::Decimals(places) => answer
                .values
                .positions()
                .all(|position| precise(position, places)),
        };
        self.demand().filter(|_| !met)
    }

    /// Puts the author's own feedback in place of the causes, if the wrong answer is one that they
    /// expect. What the learner's own working shows is surer than that.
    pub(super) fn add_expected(&self, mark: &mut Mark, works: [&Work; 2]) {
        let Ok(answer) = &mark.answer else { return };
        if mark.verdict != Verdict::Wrong || mark.causes.iter().any(|cause| cause.span.is_some()) {
            return;
        }
        let found = self.wrong.iter().find(|expected| {
            let mut values = works
                .iter()
                .filter_map(|work| expected.formula.evaluate(work).ok());
            values.any(|value| answer.matches(works[0].problem, &mark.quantity, &value))
        });
        if let Some(expected) = found {
            let feedback = expected.feedback.line(&self.context(works[0]));
            mark.causes = vec![Cause::new(
                &expected.name,
                &mark.quantity,
                Confidence::Likely,
                feedback,
            )];
        }
    }
}
