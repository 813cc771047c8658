//! Tidy problems that hide no mistake. The same seed gives the same problem on every platform.
//!
//! So every use of the dice in these modules, its order and each constant are frozen.

mod design;
mod dice;
mod draft;
mod request;
mod screening;
mod target;

pub use dice::Dice;
pub use request::{Family, Level, Request};

use crate::document::Fault;
use crate::problem::{Problem, Spec};
use draft::Draft;

/// Far more than any family needs. It only makes sure that the search ends.
const MOST_DRAWS: usize = 20_000;
/// How many screened problems are compared, when the first is not ideal.
const MOST_COMPARED: usize = 2;
/// Few problems give a chance to make a particular mistake, so that search goes on longer.
const MOST_COMPARED_FOR_A_MISTAKE: usize = 12;

/// A problem that has passed the screening.
struct Candidate {
    spec: Spec,
    problem: Problem,
    flaws: Flaws,
}

/// Fewer is better, and the first field counts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// Requested mistakes that the problem gives no chance to make.
    unexposed: usize,
    /// Pairs of mistakes that give the same wrong value.
    clashes: usize,
}

impl Flaws {
    const NONE: Self = Self {
        unexposed: 0,
        clashes: 0,
    };
}

impl Request {
    pub fn generate(&self, dice: &mut Dice) -> Result<(Spec, Problem), Fault> {
        let most_compared = if self.expose.is_empty() {
            MOST_COMPARED
        } else {
            MOST_COMPARED_FOR_A_MISTAKE
        };
        let mut candidates = Vec::new();
        for _ in 0..MOST_DRAWS {
            let Some(candidate) = self.draw_candidate(dice) else {
                continue;
            };
            let is_ideal = candidate.flaws == Flaws::NONE;
            candidates.push(candidate);
            if is_ideal || candidates.len() == most_compared {
                break;
            }
        }
        // Of equally good ones, this takes the first.
        match candidates
            .into_iter()
            .min_by_key(|candidate| candidate.flaws)
        {
            Some(best) => Ok((best.spec, best.problem)),
            None => Err(Fault::new("No tidy problem came up. Try another seed.")),
        }
    }

    /// `None` if this draw is not tidy, or a wrong method gives its right answer.
    fn draw_candidate(&self, dice: &mut Dice) -> Option<Candidate> {
        let spec = Draft::draw(self.family, self.level, dice)?.to_spec()?;
        let problem = spec.load().ok()?;
        let screening = screening::VERSION_1.apply(&problem);
        if !screening.hidden.is_empty() {
            return None;
        }
        let unexposed = self
            .expose
            .iter()
            .filter(|id| !screening.exposed.contains(&id.as_str()))
            .count();
        let flaws = Flaws {
            unexposed,
            clashes: screening.clashes,
        };
        Some(Candidate {
            spec,
            problem,
            flaws,
        })
    }
}
