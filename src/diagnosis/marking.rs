//! Marking a set of answers together. Rightness is tested first, then carrying, then mistakes.

use super::agreement::{Agreement, best, disagreements, worst};
use super::carrying::{self, Carried};
use super::{Answer, Cause, Closeness, Form, Mark, Verdict, causes, feedback, order, wording};
use crate::notation::{Error, print};
use crate::problem::{ModelKind, Problem};
use crate::recipe::{Patch, Quantity, Work};

#[derive(Clone, Debug)]
pub struct Response {
    pub quantity: Quantity,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The learner may have chosen any order for the unknowns.
    Homework,
    /// The order is on screen, so only the learner's own A can change it.
    Lesson,
}

impl Setting {
    /// An assigned sheet on long data, which is abridged, shows the sums and so their order.
    pub fn of_sheet(problem: &Problem) -> Self {
        if problem.is_complete() {
            Self::Homework
        } else {
            Self::Lesson
        }
    }
}

#[derive(Clone)]
pub struct Marking {
    /// With its rows and unknowns in the learner's order.
    pub problem: Problem,
    /// Each after those that it is worked from.
    pub marks: Vec<Mark>,
    signs: Option<Patch>,
}

/// One answer, and all that bears on it.
pub(super) struct Case<'a> {
    pub truth: &'a Work<'a>,
    pub quantity: &'a Quantity,
    pub answer: &'a Answer,
    pub earlier: &'a [Mark],
    /// Only their rightness is known yet.
    pub later: &'a [Mark],
}

impl Marking {
    pub fn new(problem: &Problem, responses: &[Response], setting: Setting) -> Self {
        let answer_on = |problem: &Problem, quantity: &Quantity| {
            Answer::read(
                problem,
                quantity,
                &responses
                    .iter()
                    .find(|response| response.quantity == *quantity)?
                    .text,
            )
            .ok()
        };
        // A given matrix has an order of its own, which it takes both products to overrule.
        let has_both = [Quantity::Ata, Quantity::Atb].iter().all(|product| {
            responses
                .iter()
                .any(|response| response.quantity == *product)
        });
        let settled =
            setting == Setting::Lesson || problem.model.kind == ModelKind::Matrix && !has_both;
        let problem =
            order::in_learners_order(problem, &|quantity| answer_on(problem, quantity), settled);
        let signs = order::signs(&problem, &|quantity| answer_on(&problem, quantity));
        let truth = Work::new(&problem).with(signs.clone());
        let mut marks: Vec<Mark> = responses
            .iter()
            .map(|response| first_look(&truth, response, responses, setting))
            .collect();
        marks.sort_by_key(|mark| mark.quantity.position());
        for index in 0..marks.len() {
            let (earlier, [mark, later @ ..]) = marks.split_at_mut(index) else {
                break;
            };
            let (quantity, Ok(answer)) = (mark.quantity.clone(), mark.answer.clone()) else {
                continue;
            };
            Case {
                truth: &truth,
                quantity: &quantity,
                answer: &answer,
                earlier,
                later,
            }
            .judge(mark, setting);
        }
        Self {
            problem,
            marks,
            signs,
        }
    }

    /// The right answers, in the learner's order and signs.
    pub fn truth(&self) -> Work<'_> {
        Work::new(&self.problem).with(self.signs.clone())
    }

    /// The work as the learner has it, up to `quantity`.
    pub fn own_work(&self, quantity: &Quantity) -> Work<'_> {
        carrying::own_work(&self.truth(), quantity, &self.marks)
    }

    pub fn mark(&self, quantity: &Quantity) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.quantity == *quantity)
    }

    pub fn first_error(&self) -> Option<&Mark> {
        self.marks
            .iter()
            .find(|mark| mark.verdict == Verdict::Wrong)
    }
}

/// Reads the answer, and sees whether it is simply right.
fn first_look(truth: &Work, response: &Response, all: &[Response], setting: Setting) -> Mark {
    let (problem, Response { quantity, text }) = (truth.problem, response);
    let refuse = |reason: String| Err(Error::other(reason, 0..text.len()));
    let answer = if all
        .iter()
        .filter(|other| other.quantity == *quantity)
        .count()
        > 1
    {
        refuse("This step is answered twice. Keep one of the answers.".into())
    } else if quantity.is_per_row() && !problem.is_complete() && setting == Setting::Homework {
        refuse(format!(
            "With {} rows, this step is too long to check. Check the sums or the solution.",
            problem.count
        ))
    } else if *quantity != Quantity::Inverse && truth.value(quantity).is_none() {
        refuse(format!(
            "{} has no value for this model and data, so it cannot be checked.",
            quantity.label(problem)
        ))
    } else {
        Answer::read(problem, quantity, text)
    };
    let verdict = match answer
        .as_ref()
        .map(|answer| answer.against(quantity, truth).as_ref().map(worst))
    {
        Err(_) => Verdict::Invalid,
        Ok(Some(Closeness::Exact)) => Verdict::Correct,
        Ok(Some(closeness)) if closeness.agrees() => Verdict::Rounded,
        Ok(_) => Verdict::Wrong,
    };
    let message = answer
        .as_ref()
        .err()
        .map(Error::to_string)
        .unwrap_or_default();
    let (wrong_entries, failed_equations, causes) = Default::default();
    let (quantity, text) = (quantity.clone(), text.clone());
    Mark {
        quantity,
        text,
        answer,
        verdict,
        message,
        wrong_entries,
        failed_equations,
        causes,
        tainted: false,
        trivial: false,
    }
}

impl Case<'_> {
    fn special(&self, id: &str) -> Cause {
        Cause::new(id, self.quantity, wording::message(id, None, &[]))
    }

    fn judge(&self, mark: &mut Mark, setting: Setting) {
        let agreement = self.answer.against(self.quantity, self.truth);
        if mark.verdict.is_right() && self.assumes_the_check() {
            (mark.verdict, mark.tainted) = (Verdict::Wrong, true);
            mark.message = "The right residuals give 0 here, but yours do not.".into();
            mark.causes.push(self.special("check-assumed"));
        } else if mark.verdict.is_right() {
            mark.message = feedback::right(self, mark.verdict, setting);
            mark.causes.extend(
                (agreement.as_ref().map(worst) == Some(Closeness::Truncated))
                    .then(|| self.special("truncated")),
            );
        } else if let Some(Carried {
            from,
            tainted,
            cause,
        }) = carrying::carried(self)
        {
            (mark.verdict, mark.tainted, mark.trivial) = (
                Verdict::Carried,
                tainted,
                tainted && carrying::is_trivial(self),
            );
            mark.message = feedback::carried(self, &from, tainted);
            mark.causes.extend(cause.map(|id| self.special(id)));
        } else if setting == Setting::Homework && self.is_in_an_unknown_order() {
            let names = self
                .truth
                .problem
                .model
                .unknowns
                .iter()
                .map(|name| format!("{name} = …"));
            mark.message = format!(
                "I cannot tell which value is which. Name them: {}.",
                print::list(names)
            );
            (mark.verdict, mark.answer) = (
                Verdict::Invalid,
                Err(Error::other(&mark.message, 0..mark.text.len())),
            );
        } else {
            self.explain_wrong(mark, agreement);
        }
    }

    fn explain_wrong(&self, mark: &mut Mark, by_truth: Option<Agreement>) {
        let own_work = carrying::own_work(self.truth, self.quantity, self.earlier);
        let agreement = best(
            [by_truth, self.answer.against(self.quantity, &own_work)]
                .into_iter()
                .flatten(),
        );
        mark.tainted = true;
        mark.wrong_entries = agreement.as_ref().map(disagreements).unwrap_or_default();
        mark.failed_equations = feedback::failed_equations(self);
        // Whole numbers are more likely meant as exact than as rounded.
        let has_decimals = self
            .answer
            .values
            .entries()
            .iter()
            .any(|typed| typed.last_digit.is_some_and(|last| last < 0));
        let ids: &[&str] = match agreement.as_ref().map(worst).filter(|_| has_decimals) {
            Some(Closeness::Coarse) => &["too-few-digits"],
            Some(Closeness::CutShort) => &["truncated", "too-few-digits"],
            _ => {
                mark.causes = causes::find(self, &own_work, &mark.wrong_entries);
                mark.message = feedback::wrong(self, mark, agreement.is_some());
                return;
            }
        };
        mark.causes = ids
            .iter()
            .map(|id| Cause {
                separate: true,
                ..self.special(id)
            })
            .collect();
        mark.message = "This is close, but it has too few digits to count as right.".into();
    }

    /// Aᵀr = 0 beside a wrong r that does not give it.
    fn assumes_the_check(&self) -> bool {
        let residual = self
            .earlier
            .iter()
            .find(|mark| mark.quantity == Quantity::Residual && mark.tainted);
        let Some(Ok(residual)) = residual
            .filter(|_| *self.quantity == Quantity::Orthogonality)
            .map(|mark| &mark.answer)
        else {
            return false;
        };
        let own_work = carrying::own_work(self.truth, self.quantity, self.earlier);
        let gives_zero = |work: &Work| {
            let columns = work
                .weighted(work.design())
                .map(|columns| columns.transpose());
            columns
                .filter(|columns| columns.columns() == residual.values.entries().len())
                .is_some_and(|columns| {
                    (0..columns.rows()).all(|j| {
                        feedback::holds_within_rounding(
                            columns.row(j),
                            residual.values.entries(),
                            &Default::default(),
                        )
                    })
                })
        };
        self.truth.problem.is_complete() && !gives_zero(self.truth) && !gives_zero(&own_work)
    }

    /// The right values in another order, where nothing has fixed one.
    fn is_in_an_unknown_order(&self) -> bool {
        let problem = self.truth.problem;
        let shows_order = |mark: &Mark| {
            mark.answer.is_ok()
                && !matches!(
                    mark.quantity,
                    Quantity::Target | Quantity::Weights | Quantity::Centred
                )
                && mark.quantity.shape(problem).size() != (1, 1)
        };
        let is_open = *self.quantity == Quantity::Solution
            && self.answer.form == Form::Bare
            && problem.model.kind == ModelKind::Preset;
        let Some(solution) = self
            .truth
            .value(self.quantity)
            .filter(|_| is_open && !self.earlier.iter().any(shows_order))
        else {
            return false;
        };
        order::permutations(problem.unknowns())
            .into_iter()
            .any(|order| {
                self.answer
                    .matches(self.quantity, &solution.select_rows(order))
            })
    }
}
