//! Whether a lesson can be taken on a problem.

use std::fmt::Display;

use super::context::Scope;
use super::definition::Lesson;
use super::step::Step;
use crate::document::Fault;
use crate::notation::Error;
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

/// How much of a lesson is tried on the problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scrutiny {
    Values,
    /// The placeholders too, which takes longer.
    ValuesAndWording,
}

impl Lesson {
    /// Refuses a problem that the first part cannot be taken on.
    pub fn check_fit(&self, problem: &Problem) -> Result<(), Fault> {
        self.check_problem(problem, Scrutiny::ValuesAndWording)
    }

    pub(super) fn check_problem(&self, problem: &Problem, scrutiny: Scrutiny) -> Result<(), Fault> {
        if let Some(reason) = self.unmet_need(problem) {
            return Err(self.refusal(reason));
        }
        match self
            .faults_on(Lesson::FIRST_PART, &problem.clone().abridged(), scrutiny)
            .first()
        {
            Some(fault) => Err(self.refusal(fault)),
            None => Ok(()),
        }
    }

    pub(super) fn refusal(&self, reason: impl Display) -> Fault {
        Fault::new(format!(
            "The lesson “{}” does not suit this problem. {reason}",
            self.title
        ))
    }

    pub(super) fn unmet_need(&self, problem: &Problem) -> Option<String> {
        // Gram–Schmidt is a whole task without b. Any other lesson would lose its point.
        if !problem.has_target && !self.method_of(Lesson::FIRST_PART).uses_gram_schmidt() {
            let mut asked = self.steps.iter().filter_map(Step::quantity);
            if asked.any(Quantity::needs_target) {
                return Some("It needs b as well as A.".into());
            }
        }
        let need = self.needs.iter().find(|need| !need.is_met_by(problem))?;
        Some(format!("It needs {}.", need.description()))
    }

    /// Everything in one part that has no value on `problem`.
    pub(super) fn faults_on(
        &self,
        part: usize,
        problem: &Problem,
        scrutiny: Scrutiny,
    ) -> Vec<Error> {
        let work = Work::new(problem);
        let mut faults: Vec<Error> = self
            .steps_of(part)
            .flat_map(|step| step_faults(step, &work, scrutiny))
            .collect();
        if scrutiny == Scrutiny::Values {
            return faults;
        }
        if let Some(last) = self.steps.last()
            && last.part == part
            && problem.has_target
        {
            faults.extend(self.closing.fault(&last.scope.on(&work)));
        }
        if part == Lesson::FIRST_PART {
            faults.extend(self.intro.fault(&Scope::default().on(&work)));
        }
        faults
    }
}

fn step_faults(step: &Step, work: &Work, scrutiny: Scrutiny) -> Vec<Error> {
    if !step.applies(work) {
        return Vec::from_iter(step.when.as_ref().and_then(|when| when.fault(work)));
    }
    let context = step.scope.on(work);
    let mut faults = step.task.faults(&context);
    if scrutiny == Scrutiny::ValuesAndWording {
        let texts = step.wording.texts().chain(step.task.texts());
        faults.extend(texts.filter_map(|text| text.fault(&context)));
    }
    faults
}
