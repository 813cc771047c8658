//! Why the new row of a row operation is wrong.

use super::odds::{self, Hypothesis};
use crate::diagnosis::mistakes::row_operations::RowStep;
use crate::diagnosis::mistakes::{Variant, catalogue, seen};
use crate::diagnosis::wording::{Framing, explain};
use crate::diagnosis::{Cause, Confidence};
use crate::math::{Matrix, Number, RowOperation};
use crate::notation::{Closeness, Typed};
use crate::problem::Problem;
use crate::recipe::{Patch, Quantity};

/// The mistake in an operation that throws an equation away.
pub fn operation_cause(problem: &Problem, operation: &RowOperation) -> Option<Cause> {
    match operation {
        RowOperation::Combine { row, factors } if factors[*row].is_zero() => {
            let framing = Framing::at(problem, &Quantity::Solution, Confidence::Certain);
            Some(explain(
                &seen::SCALED_BY_ZERO,
                &Variant::at(&Quantity::Solution),
                &framing,
            ))
        }
        _ => None,
    }
}

/// The likeliest mistake that gives `typed` as the new row.
pub fn row_cause(
    problem: &Problem,
    matrix: &Matrix,
    operation: &RowOperation,
    typed: &[Typed],
) -> Option<Cause> {
    let RowOperation::Combine { row, factors } = operation else {
        return None;
    };
    let result = operation.apply(matrix);
    let step = RowStep {
        old: matrix.row(*row),
        new: result.row(*row),
        own_factor: &factors[*row],
        subtracts: factors
            .iter()
            .enumerate()
            .any(|(i, factor)| i != *row && factor.is_negative()),
    };
    let mut hypotheses = Vec::new();
    for mistake in catalogue() {
        let variants = mistake.row_variants(&step);
        let score = mistake.weight / variants.len() as f64;
        for variant in variants.into_iter().filter(|variant| gives(variant, typed)) {
            hypotheses.push(Hypothesis {
                mistake,
                variant,
                origin: Quantity::Solution,
                score,
                is_seen: false,
            });
        }
    }
    let finalists = odds::finalists(hypotheses, of_a_slip(typed, step.new));
    let first = finalists.first()?;
    let best = &first.hypotheses[0];
    let framing = Framing::at(problem, &Quantity::Solution, first.confidence);
    Some(explain(best.mistake, &best.variant, &framing))
}

fn gives(variant: &Variant, typed: &[Typed]) -> bool {
    let [Patch::Value(_, row)] = variant.patches.as_slice() else {
        return false;
    };
    row.rows() == typed.len()
        && typed
            .iter()
            .zip(row.entries())
            .all(|(typed, entry)| Closeness::of(typed, entry).agrees())
}

fn of_a_slip(typed: &[Typed], right: &[Number]) -> f64 {
    let wrong = typed
        .iter()
        .zip(right)
        .filter(|(typed, right)| !Closeness::of(typed, right).agrees());
    odds::UNKNOWN_ERROR
        * wrong
            .map(|(typed, right)| odds::of_hitting(typed, right))
            .product::<f64>()
}
