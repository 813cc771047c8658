//! The functions that a lesson's formula may call.

use crate::math::{self, Matrix, dot, floating};
use crate::recipe::{Quantity, Work};

/// `None` if the arguments do not suit the function.
pub(super) fn value(work: &Work, name: &str, arguments: &[Matrix]) -> Option<Matrix> {
    match (name, arguments) {
        ("sum", [list]) => Some(Matrix::scalar(list.entries().iter().sum())),
        ("dot", [first, second]) if first.entries().len() == second.entries().len() => {
            Some(Matrix::scalar(dot(first.entries(), second.entries())))
        }
        ("entry", [list, place]) => {
            let place = index(place, list.entries().len())?;
            Some(Matrix::scalar(list.entries()[place].clone()))
        }
        ("entry", [matrix, row, column]) => {
            let row = index(row, matrix.rows())?;
            let column = index(column, matrix.columns())?;
            Some(Matrix::scalar(matrix[(row, column)].clone()))
        }
        ("row", [matrix, row]) => Some(matrix.select_rows([index(row, matrix.rows())?]).upright()),
        ("column", [matrix, column]) => {
            Some(matrix.select_columns([index(column, matrix.columns())?]))
        }
        ("first", [matrix, count]) => Some(matrix.select_rows(0..=index(count, matrix.rows())?)),
        ("solve", [matrix, right_side]) => math::solve(matrix, right_side)
            .filter(|found| found.free.is_empty())
            .map(|found| found.particular),
        ("float_normal", [design, target]) => floating::by_normal_equations(design, target),
        ("float_qr", [design, target]) => floating::by_qr(design, target),
        ("correct_digits", [computed, exact]) => {
            floating::correct_digits(computed, exact).map(Matrix::scalar)
        }
        ("y" | "predict", at) => {
            let at = at.iter().flat_map(Matrix::entries).cloned().collect();
            work.value(&Quantity::Prediction(at))
        }
        _ => None,
    }
}

/// The index for a position that counts from 1 to `count`.
fn index(position: &Matrix, count: usize) -> Option<usize> {
    let position = usize::try_from(position.as_scalar()?.to_i64()?).ok()?;
    position.checked_sub(1).filter(|&index| index < count)
}
