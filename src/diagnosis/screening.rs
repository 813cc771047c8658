//! Which mistakes a problem would show up, and which it would hide.

use super::Mistake;
use super::mistakes::Reach;
use crate::math::Matrix;
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

#[derive(Debug, Default)]
pub struct Screening {
    /// Wrong methods that give the right value at their own step.
    pub hidden: Vec<(&'static str, Quantity)>,
    /// Those that apply and always give a wrong value.
    pub exposed: Vec<&'static str>,
    /// How many pairs of different mistakes give the same wrong value.
    pub clashes: usize,
}

/// The value that a mistake gives at its own step.
struct Outcome {
    mistake: &'static str,
    step: Quantity,
    value: Matrix,
}

impl Outcome {
    fn clashes_with(&self, other: &Self) -> bool {
        self.mistake != other.mistake && self.step == other.step && self.value == other.value
    }
}

/// Tries each of `mistakes` that is a wrong method, and can arise in `steps`.
pub fn screen(
    problem: &Problem,
    steps: &[Quantity],
    mistakes: impl Iterator<Item = &'static Mistake>,
) -> Screening {
    let truth = Work::new(problem);
    let mut screening = Screening::default();
    let mut seen: Vec<Outcome> = Vec::new();
    for mistake in mistakes {
        if mistake.reach() == Reach::Term || !mistake.arises_in(steps) {
            continue;
        }
        let mut applies = false;
        let mut hidden_at = None;
        for variant in mistake.variants(&truth) {
            let step = variant.origin;
            if !steps.contains(&step) {
                continue;
            }
            let work = truth.with(variant.patches);
            let Some(value) = work.value(&step) else {
                continue;
            };
            applies = true;
            let is_set_up = step == Quantity::Design && mistake.reach() == Reach::Whole;
            if truth.value(&step).as_ref() == Some(&value)
                || is_set_up && has_right_fit(&work, &truth)
            {
                hidden_at = Some(step.clone());
            }
            let outcome = Outcome {
                mistake: mistake.id,
                step,
                value,
            };
            screening.clashes += seen.iter().filter(|own| own.clashes_with(&outcome)).count();
            seen.push(outcome);
        }
        match hidden_at {
            Some(step) => screening.hidden.push((mistake.id, step)),
            None if applies => screening.exposed.push(mistake.id),
            None => {}
        }
    }
    screening
}

/// A wrong A is hidden too if it leads to the right fit.
fn has_right_fit(work: &Work, truth: &Work) -> bool {
    truth.problem.has_unique_fit()
        && truth.problem.has_target
        && work.value(&Quantity::Solution) == truth.value(&Quantity::Solution)
}
