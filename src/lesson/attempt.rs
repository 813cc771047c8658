//! An attempt is its problem plus what was typed. Replaying that gives the state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::problem::Spec;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The lesson's id or path.
    pub lesson: String,
    pub problem: Spec,
    pub mode: Mode,
    /// Whether the lesson chose the problem.
    pub own_problem: bool,
    /// The ids of the steps that the tutor fills in.
    pub supplied: Vec<String>,
    /// The lines typed at each step, by its id.
    pub inputs: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Lesson,
    Practice,
    /// No feedback until the end.
    Exam,
}

/// What has just happened that is worth keeping.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Typed {
        step: String,
        line: String,
    },
    /// A first try at a step.
    Tried {
        skill: String,
        right: bool,
    },
    Mistake(String),
    Finished,
}

impl Attempt {
    /// Whether both are the same piece of work, however far each has come.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.lesson, &self.problem, self.mode, &self.supplied)
            == (&other.lesson, &other.problem, other.mode, &other.supplied)
    }
}
