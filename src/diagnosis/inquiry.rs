//! Finding the first wrong step of some homework, by asking for as few values as possible.

use super::Marking;
use crate::math::Matrix;
use crate::problem::{LONG_DATA, ModelKind};
use crate::recipe::Quantity::{self, Ata, Atb, Design, Fitted, Residual, Solution, Target};

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    NothingWrong,
    /// The value that best separates the possibilities.
    Ask(Quantity),
    FirstWrongStep(Quantity),
}

/// `declined` are the steps that the learner does not have.
pub fn inquire(marking: &Marking, declined: &[Quantity]) -> Finding {
    let Some(wrong) = marking.first_error() else {
        return Finding::NothingWrong;
    };
    let problem = &marking.problem;
    let upstream = wrong.quantity.upstream();
    let vouched_for = |step: &Quantity| {
        marking.marks.iter().any(|mark| {
            mark.quantity == *step
                || mark.verdict.is_right() && mark.quantity.upstream().contains(step)
        })
    };
    let can_type = |step: &Quantity| {
        !step.is_per_row()
            || problem.count <= LONG_DATA
                && (problem.model.kind != ModelKind::Matrix || ![Design, Target].contains(step))
    };
    // The quickest to type comes first.
    let mut open = vec![Solution, Atb, Ata, Residual, Fitted, Target, Design];
    open.retain(|step| {
        upstream.contains(step) && !vouched_for(step) && can_type(step) && !declined.contains(step)
    });
    let likeliest = wrong
        .causes
        .first()
        .map_or(&wrong.quantity, |cause| &cause.origin);
    let is_clear = !wrong.causes.is_empty()
        && (*likeliest == wrong.quantity
            || wrong.causes.iter().all(|cause| cause.origin == *likeliest));
    let truth = marking.truth();
    let outcomes = |step: &Quantity| {
        let mut values: Vec<Option<Matrix>> = Vec::new();
        for patches in wrong
            .causes
            .iter()
            .filter_map(|cause| cause.patches.first())
        {
            let value = truth.with(patches.iter().cloned()).value(step);
            values.extend((!values.contains(&value)).then_some(value));
        }
        values.len()
    };
    match open
        .iter()
        .cloned()
        .min_by_key(|step| std::cmp::Reverse(outcomes(step)))
    {
        Some(step) if !is_clear => Finding::Ask(step),
        // A slip in a step that has not been seen is only a guess until it has.
        _ if open.contains(likeliest) => Finding::Ask(likeliest.clone()),
        _ => Finding::FirstWrongStep(likeliest.clone()),
    }
}
