//! An attempt is its problem plus what was typed. Replaying that gives the state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ids::{KnownMistake, Titled};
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
        skill: Titled,
        right: bool,
    },
    /// A mistake from the catalogue, by its id.
    Mistake(String),
    /// A mistake that the lesson's author expects.
    AuthoredMistake(Titled),
    Finished,
}

impl From<KnownMistake> for Event {
    fn from(mistake: KnownMistake) -> Self {
        match mistake {
            KnownMistake::BuiltIn(id) => Self::Mistake(id),
            KnownMistake::Authored(mistake) => Self::AuthoredMistake(mistake),
        }
    }
}

impl Attempt {
    /// Whether both are the same piece of work, however far each has come.
    pub fn is_same(&self, other: &Self) -> bool {
        self.lesson == other.lesson
            && self.problem == other.problem
            && self.mode == other.mode
            && self.supplied == other.supplied
    }
}
