//! The full QR factorisation, whose Q is square. It is marked by its part that the thin one has.

use crate::math::{Matrix, Number, dot};
use crate::notation::{self, Closeness, Shape, Typed};
use crate::problem::Problem;
use crate::recipe::{Quantity, Work};

/// The thin part of `text`, if it has the full shape and the rest of it is right.
pub(super) fn thin_part(
    problem: &Problem,
    quantity: &Quantity,
    text: &str,
) -> Option<Matrix<Typed>> {
    let rows = problem.rows.len();
    let unknowns = problem.unknowns();
    let full_shape = match quantity {
        _ if rows <= unknowns => return None,
        Quantity::Q => Shape::of_size(rows, rows),
        Quantity::R => Shape::of_size(rows, unknowns),
        Quantity::Qtb => Shape::of_size(rows, 1),
        _ => return None,
    };
    let full = notation::read_values(text, full_shape).ok()?;
    if full.size() != full_shape.size() {
        return None;
    }
    if *quantity == Quantity::Q {
        let completes = (unknowns..rows).all(|column| completes_basis(&full, column));
        return if completes {
            Some(full.select_columns(0..unknowns))
        } else {
            None
        };
    }
    let rest = full.select_rows(unknowns..rows);
    let is_right = match quantity {
        Quantity::R => rest.entries().iter().all(|typed| typed.value.is_zero()),
        // What is left of Qᵀb is the residual, turned.
        _ => dot_is(
            rest.entries(),
            rest.entries(),
            &Work::new(problem).number(&Quantity::Sse)?,
        ),
    };
    if is_right {
        Some(full.select_rows(0..unknowns))
    } else {
        None
    }
}

/// Whether a column has length 1, and is perpendicular to those before it.
fn completes_basis(full: &Matrix<Typed>, column: usize) -> bool {
    let columns = full.transpose();
    let own = columns.row(column);
    dot_is(own, own, &Number::ONE)
        && (0..column).all(|other| dot_is(own, columns.row(other), &Number::ZERO))
}

/// Whether u·v is `expected`, if each decimal may be off by its rounding.
fn dot_is(first: &[Typed], second: &[Typed], expected: &Number) -> bool {
    let mut slack = Number::ZERO;
    for (u, v) in first.iter().zip(second) {
        slack += (u.value.abs() + u.leeway()) * (v.value.abs() + v.leeway())
            - (&u.value * &v.value).abs();
    }
    let product = dot(
        first.iter().map(|u| &u.value),
        second.iter().map(|v| &v.value),
    );
    (&product - expected).abs() <= slack || Closeness::of(&product.into(), expected).agrees()
}
