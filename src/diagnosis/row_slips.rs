//! Mistakes in one row operation.

use super::{Cause, Closeness, wording};
use crate::math::{Matrix, Number, RowOperation};
use crate::notation::{Typed, print};
use crate::recipe::Quantity;

fn cause(id: &str, form: Option<&str>, column: usize) -> Cause {
    Cause::new(
        id,
        &Quantity::Solution,
        wording::message(id, form, &[("place", print::ordinal(column))]),
    )
}

/// The mistake in an operation that throws an equation away.
pub fn check_operation(operation: &RowOperation) -> Option<Cause> {
    matches!(operation, RowOperation::Combine { row, factors } if factors[*row].is_zero())
        .then(|| cause("scaled-by-zero", None, 0))
}

/// The slip that gives `typed` as the new row.
pub fn row_slip(matrix: &Matrix, operation: &RowOperation, typed: &[Typed]) -> Option<Cause> {
    let RowOperation::Combine { row, factors } = operation else {
        return None;
    };
    let (old, result, last) = (
        matrix.row(*row),
        operation.apply(matrix),
        matrix.columns() - 1,
    );
    let right = result.row(*row);
    let gives = |entry: &dyn Fn(usize) -> Number| {
        typed.len() == right.len()
            && (0..=last).all(|j| Closeness::of(&typed[j], &entry(j)).agrees())
    };
    let only_at = |column: usize, value: Number| {
        gives(&|j| {
            if j == column {
                value.clone()
            } else {
                right[j].clone()
            }
        })
    };
    let own = |j: usize| &factors[*row] * &old[j];
    let subtracts = factors
        .iter()
        .enumerate()
        .any(|(i, factor)| i != *row && factor.is_negative());
    // What the other rows add to an entry. If they are subtracted and it is positive, two minus signs have met.
    let added = |j: usize| &right[j] - own(j);
    let single_minus = |j: usize| own(j) - added(j).abs();
    let column = |test: &dyn Fn(usize) -> bool| (0..=last).find(|&j| test(j));
    if only_at(last, old[last].clone()) || only_at(last, own(last)) {
        Some(cause("right-side-untouched", Some("row"), last))
    } else if subtracts && only_at(last, -&right[last]) {
        Some(cause("right-side-reversed", None, last))
    } else if let Some(j) = column(&|j| {
        subtracts
            && added(j) > Number::ZERO
            && (only_at(j, single_minus(j)) || gives(&single_minus))
    }) {
        Some(cause("minus-a-negative", None, j))
    } else if let Some(j) = column(&|j| only_at(j, old[j].clone())) {
        Some(cause("column-skipped", None, j))
    } else {
        column(&|j| only_at(j, added(j) - own(j))).map(|j| cause("row-miscopied", None, j))
    }
}
