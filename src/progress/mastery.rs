//! Bayesian knowledge tracing, with the parameters that OATutor uses.

use serde::{Deserialize, Serialize};

/// The chance that a skill is known before any try.
const KNOWN_AT_FIRST: f64 = 0.1;
/// The chance of learning it from one try.
const LEARN: f64 = 0.1;
/// The chance of a wrong answer from someone who knows it.
const SLIP: f64 = 0.1;
/// The chance of a right answer from someone who does not.
const GUESS: f64 = 0.1;
/// Three right answers in a row reach this from the start.
const MASTERED: f64 = 0.95;
/// Certainty could never be revised, and floats reach it after a long run of right answers.
const MOST_KNOWN: f64 = 0.999;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    /// The chance that the skill is known.
    pub known: f64,
    pub tries: u32,
}

impl Default for Skill {
    fn default() -> Self {
        Self {
            known: KNOWN_AT_FIRST,
            tries: 0,
        }
    }
}

impl Skill {
    pub fn observe(&mut self, right: bool) {
        let if_known = if right { 1.0 - SLIP } else { SLIP };
        let if_not = if right { GUESS } else { 1.0 - GUESS };
        let known = self.known * if_known / (self.known * if_known + (1.0 - self.known) * if_not);
        self.known = (known + (1.0 - known) * LEARN).min(MOST_KNOWN);
        self.tries = self.tries.saturating_add(1);
    }

    pub fn is_mastered(&self) -> bool {
        self.known >= MASTERED
    }
}
