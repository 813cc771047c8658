//! Bayesian knowledge tracing, with the parameters that OATutor uses.

use serde::{Deserialize, Serialize};

const KNOWN_AT_FIRST: f64 = 0.1;
const LEARN: f64 = 0.1;
const SLIP: f64 = 0.1;
const GUESS: f64 = 0.1;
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
        let (if_known, if_not) = if right {
            (1.0 - SLIP, GUESS)
        } else {
            (SLIP, 1.0 - GUESS)
        };
        let known = self.known * if_known / (self.known * if_known + (1.0 - self.known) * if_not);
        self.known = (known + (1.0 - known) * LEARN).min(MOST_KNOWN);
        self.tries = self.tries.saturating_add(1);
    }

    pub fn is_mastered(&self) -> bool {
        self.known >= MASTERED
    }
}
