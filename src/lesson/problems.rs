//! A lesson's own problems: stated, generated, and turned to on the way.

use super::definition::{Lesson, StatedProblem};
use super::suitability::Scrutiny;
use crate::document::{ByKeys, Fault};
use crate::generate::{Dice, Request};
use crate::notation::Error;
use crate::problem::{Problem, Spec};

/// A lesson that refuses this many generated problems will refuse them all.
const MOST_TRIES: usize = 20;

impl Lesson {
    /// `spec` with the lesson's model and conventions where it states none.
    pub fn adopt(&self, spec: Spec) -> Spec {
        spec.or(&self.defaults)
    }

    /// The lesson's own problem for someone who has done it `round` times.
    pub fn own_problem(&self, round: usize) -> Result<Spec, Fault> {
        let stated = self.problems.len();
        if round < stated || stated > 0 && self.generator.is_none() {
            return Ok(self.spec_of(&self.problems[round % stated]));
        }
        let request = self.generator.clone().unwrap_or_default();
        let (spec, _) = self.generated(&request, &mut Dice::new(round as u64, &self.key))?;
        Ok(spec)
    }

    /// A fresh problem that the lesson can be taken on.
    pub fn generated(&self, request: &Request, dice: &mut Dice) -> Result<(Spec, Problem), Fault> {
        for _ in 1..MOST_TRIES {
            if let Ok(found) = self.generate_once(request, dice) {
                return Ok(found);
            }
        }
        self.generate_once(request, dice)
    }

    fn generate_once(&self, request: &Request, dice: &mut Dice) -> Result<(Spec, Problem), Fault> {
        let (plain, mut problem) = request.generate(dice)?;
        let spec = self.adopt(plain.clone());
        if spec != plain {
            problem = self.load(&spec)?;
        }
        self.check_problem(&problem, Scrutiny::Values)?;
        Ok((spec, problem))
    }

    pub(super) fn spec_of(&self, stated: &StatedProblem) -> Spec {
        self.adopt(stated.spec.clone().relative_to(&self.folder.path))
    }

    pub(super) fn load(&self, spec: &Spec) -> Result<Problem, Fault> {
        spec.load_from(&*self.folder.files, &|_| {})
    }

    /// The problem for each part of the lesson. `first` is `spec`, loaded. A part with no data of
    /// its own has the first part's.
    pub(super) fn parts(&self, spec: &Spec, first: Problem) -> Result<Vec<Problem>, Error> {
        let mut parts = Vec::new();
        for stated in &self.later_problems {
            let own = if stated.spec.has_data() {
                self.spec_of(stated)
            } else {
                let data = spec.self_contained(&first, &*self.folder.files);
                stated.spec.clone().or(&data)
            };
            let problem = self.load(&own).map_err(|fault| {
                Error::other(fault.worded(&ByKeys::LESSON), stated.span.clone())
            })?;
            parts.push(problem.abridged());
        }
        parts.insert(0, first.abridged());
        Ok(parts)
    }
}
