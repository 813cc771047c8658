//! Mistakes in making the columns perpendicular and of length 1.

use super::Reach::Whole;
use super::{Mistake, Variant, only};
use crate::math::{GramSchmidt, Matrix, Number, dot};
use crate::recipe::Quantity::{self, Orthogonal, Q, Qtb, R};
use crate::recipe::Work;

pub(super) static STEPS: [Quantity; 4] = [Orthogonal, Q, R, Qtb];

pub(super) static MISTAKES: [Mistake; 4] = [
    Mistake::new("projection-not-scaled", &[Orthogonal], Whole, 1.0, |work| {
        projecting(work, false, |_| Some(Number::ONE))
    }),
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
    Mistake::new("not-normalised", &[Q], Whole, 1.0, |work| {
        only(Q, work.value(&Orthogonal)?)
    }),
];

/// Gram–Schmidt on the given or the perpendicular earlier columns, with each projection divided by `divisor(u·u)`.
fn projecting(
    work: &Work,
    on_given: bool,
    divisor: impl Fn(Number) -> Option<Number>,
) -> Option<Vec<Variant>> {
    let design = Some(work.design()).filter(|design| design.columns() > 1)?;
    let projection = |column: &Matrix, given: &Matrix, perpendicular: &Matrix| {
        let onto = if on_given { given } else { perpendicular };
        Some(
            onto.scaled(
                &dot(column.entries(), onto.entries())
                    .over(&divisor(dot(onto.entries(), onto.entries()))?)?,
            ),
        )
    };
    only(
        Orthogonal,
        GramSchmidt::with_rule(design, projection)?.orthogonal,
    )
}

/// With two columns, the only earlier one is both given and perpendicular.
fn original_vector_used(work: &Work) -> Option<Vec<Variant>> {
    projecting(work, true, Some).filter(|_| work.design().columns() > 2)
}

fn length_for_square(work: &Work) -> Option<Vec<Variant>> {
    let columns = work.value(&Orthogonal)?;
    let scales = (0..columns.columns())
        .map(|j| dot(columns.column(j), columns.column(j)).reciprocal())
        .collect::<Option<Vec<_>>>()?;
    let over_squares = Variant::of(
        Q,
        columns
            .transpose()
            .rows_scaled(&Matrix::vector(scales))?
            .transpose(),
    )
    .worded("square");
    Some(
        projecting(work, false, |square| square.sqrt().ok())
            .into_iter()
            .flatten()
            .chain([over_squares])
            .collect(),
    )
}
