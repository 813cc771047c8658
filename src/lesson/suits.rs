//! A lesson's problems, and whether another problem suits it.

use super::compile::locate;
use super::format::Need;
use super::text::{Context, Text};
use super::{Lesson, Step, Task};
use crate::document::{ByKeys, Fault};
use crate::generate::{Dice, Request};
use crate::math::Function;
use crate::notation::{Error, Span};
use crate::problem::{LONG_DATA, ModelKind, Problem, Spec};
use crate::recipe::{Method, Quantity, Work};

impl Need {
    /// What the problem would have to be, if it is not.
    fn unmet(self, problem: &Problem) -> Option<&'static str> {
        let model = &problem.model;
        let (met, wanted) = match self {
            Self::Points => (model.kind != ModelKind::Matrix, "points, not a bare matrix"),
            Self::Line => (
                model
                    .line()
                    .is_some_and(|(_, slope)| model.columns[slope].as_name().is_some()),
                "a straight line, with an intercept and a slope",
            ),
            Self::PlainIntercept => (
                model.plain_intercept().is_some(),
                "an intercept that stands alone, with no factor",
            ),
            Self::PlainTarget => (
                model.target.as_name().is_some(),
                "a model with plain y on its left",
            ),
            Self::Logarithm => (
                model.target.as_function() == Some(Function::Ln),
                "a model with ln(y) on its left",
            ),
            Self::UniqueFit => (
                problem.has_unique_fit(),
                "independent columns, so that there is one best fit",
            ),
            Self::DependentColumns => {
                (!problem.has_unique_fit(), "a matrix with dependent columns")
            }
            Self::Weights => (problem.is_weighted(), "weights"),
            Self::NoWeights => (!problem.is_weighted(), "data without weights"),
            Self::Short => (
                problem.count <= LONG_DATA,
                "few enough rows to work by hand",
            ),
        };
        (!met).then_some(wanted)
    }
}

impl Lesson {
    /// `spec` with the lesson's model and conventions where it states none.
    pub fn adopt(&self, spec: Spec) -> Spec {
        spec.or(&self.defaults)
    }

    /// The lesson's own problem for someone who has done it `round` times.
    pub fn own_problem(&self, round: usize) -> Result<Spec, Fault> {
        match (
            self.problems
                .get(round.checked_rem(self.problems.len()).unwrap_or(0)),
            &self.generator,
        ) {
            (Some(spec), generator) if round < self.problems.len() || generator.is_none() => {
                Ok(self.adopt(spec.clone().relative_to(&self.folder.path)))
            }
            (_, generator) => Ok(self
                .generated(
                    &generator.clone().unwrap_or_default(),
                    &mut Dice::new(round as u64, &self.key),
                )?
                .0),
        }
    }

    pub(super) fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        spec.load_from(&*self.folder.files, &|_| {})
    }

    /// A fresh problem that suits the lesson.
    pub fn generated(&self, request: &Request, dice: &mut Dice) -> Result<(Spec, Problem), Fault> {
        const MOST_TRIES: usize = 20;
        let mut attempt = || {
            let (plain, problem) = request.generate(dice)?;
            let spec = self.adopt(plain.clone());
            let problem = if spec == plain {
                problem
            } else {
                self.load(&spec)?
            };
            self.check_fit(&problem, false).map(|()| (spec, problem))
        };
        (1..MOST_TRIES).fold(attempt(), |found, _| found.or_else(|_| attempt()))
    }

    pub(super) fn example_spec(&self) -> Option<Spec> {
        Some(self.adopt(self.example.clone()?.relative_to(&self.folder.path)))
    }

    pub(super) fn method_of(&self, part: usize) -> Method {
        let step = self.steps.iter().find(|step| step.part == part);
        step.map_or(Method::NormalEquations, |step| step.method)
    }

    /// Whether all of its steps work on one problem.
    pub fn has_one_problem(&self) -> bool {
        self.steps.iter().all(|step| step.part == 0)
    }

    /// Whether it is a plain recipe for solving one problem, and so suits practice and homework.
    pub fn is_recipe(&self) -> bool {
        self.practice && self.has_one_problem() && self.steps.iter().all(Step::is_written)
    }

    /// The problem for each part of the lesson. A part with no data of its own has the first part's.
    pub(super) fn parts(&self, spec: &Spec, first: Problem) -> Result<Vec<Problem>, Error> {
        let load = |(own, span): &(Spec, Span)| {
            let own = own.clone().relative_to(&self.folder.path);
            let own = if own.has_data() {
                self.adopt(own)
            } else {
                own.or(&spec.self_contained(&first, &*self.folder.files))
            };
            self.load(&own)
                .map(Problem::abridged)
                .map_err(|fault| Error::other(fault.worded(&ByKeys::LESSON), span.clone()))
        };
        let later: Vec<_> = self
            .steps
            .iter()
            .filter_map(|step| step.problem.as_ref())
            .map(load)
            .collect();
        std::iter::once(Ok(first.abridged())).chain(later).collect()
    }

    /// Refuses a problem that the first part does not suit. Checking the wording too takes longer.
    pub fn check_fit(&self, problem: &Problem, with_wording: bool) -> Result<(), Fault> {
        let reason = self.unmet_need(problem).or_else(|| {
            Some(
                self.faults_on(0, &problem.clone().abridged(), with_wording)
                    .into_iter()
                    .next()?
                    .to_string(),
            )
        });
        reason.map_or(Ok(()), |reason| {
            Err(Fault::new(format!(
                "The lesson “{}” does not suit this problem. {reason}",
                self.title
            )))
        })
    }

    pub(super) fn unmet_need(&self, problem: &Problem) -> Option<String> {
        // Gram–Schmidt is a whole task without b. Any other lesson would lose its point.
        if !problem.has_target && !self.method_of(0).uses_gram_schmidt() {
            let mut asked = self.steps.iter().filter_map(Step::quantity);
            if asked.any(Quantity::needs_target) {
                return Some("It needs b as well as A.".into());
            }
        }
        self.needs
            .iter()
            .find_map(|need| need.unmet(problem))
            .map(|wanted| format!("It needs {wanted}."))
    }

    /// Everything in one part that has no value on `problem`.
    pub(super) fn faults_on(
        &self,
        part: usize,
        problem: &Problem,
        with_wording: bool,
    ) -> Vec<Error> {
        let work = Work::new(problem);
        let wording = |text: &Text, context: &Context| {
            text.try_document(context)
                .err()
                .map(|(piece, error)| locate(&self.source, &text.span, &piece, error))
        };
        let mut faults = Vec::new();
        for step in self.steps.iter().filter(|step| step.part == part) {
            faults.extend(
                step.when
                    .iter()
                    .filter_map(|when| Some(when.holds(&work).err()?.kind.at(when.span.clone()))),
            );
            if step.applies(&work) {
                faults.extend(self.value_faults(step, &work));
                faults.extend(
                    texts(step)
                        .filter(|_| with_wording)
                        .filter_map(|text| wording(text, &step.context(&work))),
                );
            }
        }
        let last = self
            .steps
            .last()
            .filter(|last| last.part == part && with_wording && problem.has_target);
        faults.extend(last.and_then(|last| wording(&self.closing, &last.context(&work))));
        faults.extend(
            (part == 0 && with_wording)
                .then(|| wording(&self.intro, &Context::of(&work)))
                .flatten(),
        );
        faults
    }

    fn value_faults(&self, step: &Step, work: &Work) -> Vec<Error> {
        let in_formula = |formula: &crate::recipe::Formula, span: &Span| {
            formula
                .evaluate(work)
                .err()
                .map(|error| locate(&self.source, span, &formula.text, error))
        };
        let mut faults: Vec<Error> = step
            .wrong
            .iter()
            .filter_map(|wrong| in_formula(&wrong.formula, &wrong.span))
            .collect();
        let no_answer = || {
            step.answer(work, false).is_none().then(|| {
                Error::other(
                    format!("The step {} has no right answer here.", step.id),
                    step.span.clone(),
                )
            })
        };
        match &step.task {
            Task::Value(Quantity::Formula(formula)) => {
                faults.extend(in_formula(formula, &step.span))
            }
            Task::Choice(choices) => {
                let conditions = choices.iter().filter_map(|choice| choice.when.as_ref());
                faults.extend(
                    conditions
                        .filter_map(|when| Some(when.holds(work).err()?.kind.at(when.span.clone())))
                        .chain(no_answer()),
                );
            }
            Task::MoveLine if work.problem.model.line().is_none() => {
                faults.push(Error::other("Only a line can be moved.", step.span.clone()))
            }
            _ => faults.extend(no_answer()),
        }
        faults
    }
}

fn texts(step: &Step) -> impl Iterator<Item = &Text> {
    let choices = if let Task::Choice(choices) = &step.task {
        choices.as_slice()
    } else {
        &[]
    };
    let own = [&step.prompt, &step.why, &step.after, &step.worked]
        .into_iter()
        .chain(&step.hints)
        .chain(&step.show);
    own.chain(step.wrong.iter().map(|wrong| &wrong.feedback))
        .chain(
            choices
                .iter()
                .flat_map(|choice| [&choice.text, &choice.feedback]),
        )
}
