//! Which mistakes a problem would show up, and which it would hide.

use super::{Mistake, Reach};
use crate::math::Matrix;
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

#[derive(Debug, Default)]
pub struct Screening {
    /// Whole-step mistakes that give the right value at their own step.
    pub hidden: Vec<(&'static str, Quantity)>,
    /// Those that apply and always give a wrong value.
    pub exposed: Vec<&'static str>,
    /// How many pairs of different mistakes give the same wrong value.
    pub clashes: usize,
}

/// Tries each of `mistakes` that is a wrong method, and can arise in `steps`.
pub fn screen(
    problem: &Problem,
    steps: &[Quantity],
    mistakes: impl Iterator<Item = &'static Mistake>,
) -> Screening {
    let truth = Work::new(problem);
    let right: Vec<Option<Matrix>> = steps.iter().map(|step| truth.value(step)).collect();
    let (mut screening, mut seen) = (Screening::default(), Vec::<(&str, usize, Matrix)>::new());

    for mistake in mistakes.filter(|mistake| {
        mistake.reach != Reach::Term && mistake.steps.iter().any(|step| steps.contains(step))
    }) {
        let (mut applies, mut hidden) = (false, None);
        for variant in mistake.variants(&truth) {
            let Some(step) = steps.iter().position(|step| *step == variant.origin) else {
                continue;
            };
            let work = truth.with(variant.patches);
            let Some(value) = work.value(&steps[step]) else {
                continue;
            };
            applies = true;
            // A wrong A is hidden too if it leads to the right fit.
            let set_up = variant.origin == Quantity::Design
                && mistake.reach == Reach::Whole
                && problem.has_unique_fit();
            if Some(&value) == right[step].as_ref()
                || set_up && work.value(&Quantity::Solution) == truth.value(&Quantity::Solution)
            {
                hidden = Some((mistake.id, variant.origin));
            }
            screening.clashes += seen
                .iter()
                .filter(|(id, own, other)| *own == step && *id != mistake.id && *other == value)
                .count();
            seen.push((mistake.id, step, value));
        }
        screening
            .exposed
            .extend((applies && hidden.is_none()).then_some(mistake.id));
        screening.hidden.extend(hidden);
    }
    screening
}
