//! Mistakes in making the columns perpendicular and of length 1.

use super::Reach::Whole;
use super::{Mistake, Variant, only};
use crate::math::{GramSchmidt, Matrix, Number, dot};
use crate::recipe::Quantity::{Orthogonal, Q};
use crate::recipe::Work;

pub(in crate::diagnosis) const NOT_NORMALISED: Mistake =
    Mistake::new("not-normalised", &[Q], Whole, 1.0, |work| {
        only(Q, work.value(&Orthogonal)?)
    });

pub(super) static MISTAKES: &[Mistake] = &[
    Mistake::new(
        "projection-not-scaled",
        &[Orthogonal],
        Whole,
        1.0,
        projection_not_scaled,
    ),
    Mistake::new(
        "original-vector-used",
        &[Orthogonal],
        Whole,
        1.0,
        original_vector_used,
    ),
    Mistake::new(
        "length-for-square",
        &[Orthogonal, Q],
        Whole,
        1.0,
        length_for_square,
    ),
    NOT_NORMALISED,
];

fn square(column: &Matrix) -> Number {
    dot(column.entries(), column.entries())
}

/// (a·u)/`divisor` times u.
fn projection(column: &Matrix, onto: &Matrix, divisor: &Number) -> Option<Matrix> {
    Some(onto.scaled(&dot(column.entries(), onto.entries()).over(divisor)?))
}

/// Gram–Schmidt with another rule for what is taken off, which needs this many columns to show.
fn with_rule(
    work: &Work,
    fewest_columns: usize,
    rule: fn(column: &Matrix, given: &Matrix, perpendicular: &Matrix) -> Option<Matrix>,
) -> Option<Vec<Variant>> {
    if work.design().columns() < fewest_columns {
        return None;
    }
    only(
        Orthogonal,
        GramSchmidt::with_rule(work.design(), rule)?.orthogonal,
    )
}

fn projection_not_scaled(work: &Work) -> Option<Vec<Variant>> {
    with_rule(work, 2, |column, _, onto| {
        projection(column, onto, &Number::ONE)
    })
}

/// With two columns, the only earlier one is both given and perpendicular.
fn original_vector_used(work: &Work) -> Option<Vec<Variant>> {
    with_rule(work, 3, |column, given, _| {
        projection(column, given, &square(given))
    })
}

fn length_for_square(work: &Work) -> Option<Vec<Variant>> {
    let columns = work.value(&Orthogonal)?;
    let scales = (0..columns.columns()).map(|j| square(&columns.select_columns([j])).reciprocal());
    let scales = Matrix::vector(scales.collect::<Option<Vec<_>>>()?);
    let over_squares = columns.transpose().rows_scaled(&scales)?.transpose();
    let mut variants = vec![Variant::of(Q, over_squares).worded("square")];
    let by_length = with_rule(work, 2, |column, _, onto| {
        projection(column, onto, &square(onto).sqrt().ok()?)
    });
    variants.extend(by_length.into_iter().flatten());
    Some(variants)
}
