//! A lesson, once its file has been read.

use super::need::Need;
use super::step::Step;
use super::text::Text;
use crate::files::Folder;
use crate::generate::Request;
use crate::notation::Span;
use crate::problem::Spec;
use crate::recipe::Method;

pub struct Lesson {
    /// What it is opened by: an id, or a full path.
    pub key: String,
    pub title: String,
    pub summary: String,
    /// The TOML that it was read from.
    pub source: String,
    /// Its place in the course.
    pub order: u32,
    pub steps: Vec<Step>,
    /// How to make fresh problems for it, if that can be done.
    pub generator: Option<Request>,
    /// The model and conventions for a problem that states none.
    pub(super) defaults: Spec,
    pub(super) needs: Vec<Need>,
    pub(super) practice: bool,
    pub(super) intro: Text,
    pub(super) closing: Text,
    pub(super) example: Option<StatedProblem>,
    pub(super) problems: Vec<StatedProblem>,
    /// The problems that steps turn to: one for each part after the first.
    pub(super) later_problems: Vec<StatedProblem>,
    /// Where its data files are looked for.
    pub(super) folder: Folder,
}

/// A problem, and where the lesson's file states it.
pub(super) struct StatedProblem {
    pub spec: Spec,
    pub span: Span,
}

impl Lesson {
    /// Whether all of its steps work on one problem.
    pub fn has_one_problem(&self) -> bool {
        self.later_problems.is_empty()
    }

    /// Whether it is a plain recipe for solving one problem, and so serves practice and homework.
    pub fn is_recipe(&self) -> bool {
        self.practice && self.has_one_problem() && self.steps.iter().all(Step::is_written)
    }

    pub(super) fn steps_of(&self, part: usize) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.part == part)
    }

    pub(super) fn method_of(&self, part: usize) -> Method {
        match self.steps_of(part).next() {
            Some(step) => step.scope.method,
            None => Method::NormalEquations,
        }
    }
}
