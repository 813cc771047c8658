//! Fraction-free (Bareiss) elimination, and everything read from it.

use rayon::prelude::*;

use super::number::{cross_quotient, whole_quotient};
use super::{Matrix, Number, dot};

/// A step that handles more digits than this is shared among the cores.
const DIGITS_WORTH_SHARING: u64 = 30_000;

/// Every solution of a linear system.
#[derive(Clone, Debug)]
pub struct Solutions {
    /// One solution for each right side, with the free unknowns at 0.
    pub particular: Matrix,
    /// The unknowns whose columns depend on earlier columns.
    pub free: Vec<usize>,
    /// A basis of the null space: a column for each free unknown.
    pub null_space: Matrix,
}

/// An echelon form with whole entries, wherever the input was exact.
struct Echelon {
    rows: Matrix,
    pivots: Vec<usize>,
    /// The last pivot is the determinant times this.
    scale: Number,
}

impl Echelon {
    /// Looks for pivots in the first `unknowns` columns.
    fn new(matrix: &Matrix, unknowns: usize) -> Self {
        let square = |i: usize| (0..unknowns).all(|j| j <= i || matrix[(i, j)] == matrix[(j, i)]);
        let mut symmetric = matrix.rows() == unknowns && (0..unknowns).all(square);
        let factors = (0..matrix.rows()).map(|i| Number::common_denominator(matrix.row(i)));
        let factors: Vec<Number> = factors.collect();
        let mut rows =
            Matrix::from_fn(matrix.rows(), matrix.columns(), |i, j| (&matrix[(i, j)] * &factors[i]).simplified());
        let mut scale = factors.iter().fold(Number::ONE, |product, factor| product * factor);
        let (mut pivots, mut previous) = (Vec::new(), Number::ONE);
        for column in 0..unknowns {
            let top = pivots.len();
            // Symmetry survives elimination, apart from each row's factor, and halves the work. While it
            // lasts, entries below the diagonal are copied from above only when they are needed.
            if symmetric {
                symmetric = !rows[(top, column)].is_zero();
                for (i, j) in (column..if symmetric { column + 1 } else { unknowns })
                    .flat_map(|j| (j + 1..unknowns).map(move |i| (i, j)))
                {
                    rows[(i, j)] = whole_quotient(&(&rows[(j, i)] * &factors[i]), &factors[j]).unwrap_or_default();
                }
            }
            let Some(found) = (top..rows.rows()).find(|&i| !rows[(i, column)].is_zero()) else { continue };
            if found != top {
                rows.swap_rows(top, found);
                scale = -scale;
            }
            let (pivot_row, below) = rows.row_and_below(top);
            let pivot = pivot_row[column].clone();
            let eliminate = |(offset, row): (usize, &mut [Number])| {
                let lead = std::mem::take(&mut row[column]);
                for j in if symmetric { top + 1 + offset } else { column + 1 }..row.len() {
                    row[j] = cross_quotient([&row[j], &pivot, &lead, &pivot_row[j]], &previous).unwrap_or_default();
                }
            };
            if below.len() as u64 * pivot.digits() > DIGITS_WORTH_SHARING {
                below.par_chunks_mut(pivot_row.len()).enumerate().for_each(eliminate);
            } else {
                below.chunks_mut(pivot_row.len()).enumerate().for_each(eliminate);
            }
            previous = pivot;
            pivots.push(column);
        }
        Self { rows, pivots, scale }
    }

    fn last_pivot(&self) -> Number {
        self.pivots.last().map_or(Number::ONE, |&column| self.rows[(self.pivots.len() - 1, column)].clone())
    }

    /// The combination of the pivot columns that gives column `right`.
    fn back_substitute(&self, right: usize, unknowns: usize) -> Option<Vec<Number>> {
        let scale = self.last_pivot();
        let mut scaled = vec![Number::ZERO; unknowns];
        for (row, &column) in self.pivots.iter().enumerate().rev() {
            let known = dot(&self.rows.row(row)[column + 1..], &scaled[column + 1..]);
            scaled[column] = whole_quotient(&(&self.rows[(row, right)] * &scale - known), &self.rows[(row, column)])?;
        }
        scaled.iter().map(|value| Some(value.over(&scale)?.simplified())).collect()
    }
}

/// Solves `matrix` · x = each column of `right`. `None` if the sizes differ or there is no solution.
pub fn solve(matrix: &Matrix, right: &Matrix) -> Option<Solutions> {
    let unknowns = matrix.columns();
    let echelon = Echelon::new(&matrix.beside(right)?, unknowns);
    if (echelon.pivots.len()..matrix.rows()).any(|i| !echelon.rows.row(i).iter().all(Number::is_zero)) {
        return None;
    }
    let combinations = |columns: &[usize]| -> Option<Matrix> {
        let found = columns.iter().map(|&column| echelon.back_substitute(column, unknowns));
        let found: Vec<Vec<Number>> = found.collect::<Option<_>>()?;
        Some(Matrix::from_fn(unknowns, columns.len(), |i, j| found[j][i].clone()))
    };
    let free: Vec<usize> = (0..unknowns).filter(|column| !echelon.pivots.contains(column)).collect();
    let mut null_space = combinations(&free)?.map(|entry| -entry);
    for (index, &unknown) in free.iter().enumerate() {
        null_space[(unknown, index)] = Number::ONE;
    }
    let particular = combinations(&Vec::from_iter(unknowns..unknowns + right.columns()))?;
    Some(Solutions { particular, free, null_space })
}

pub fn rank(matrix: &Matrix) -> usize {
    Echelon::new(matrix, matrix.columns()).pivots.len()
}

/// `None` unless the matrix is square.
pub fn determinant(matrix: &Matrix) -> Option<Number> {
    let echelon = (matrix.rows() == matrix.columns()).then(|| Echelon::new(matrix, matrix.columns()))?;
    if echelon.pivots.len() < matrix.rows() { Some(Number::ZERO) } else { echelon.last_pivot().over(&echelon.scale) }
}

/// `None` if the matrix is singular or not square.
pub fn inverse(matrix: &Matrix) -> Option<Matrix> {
    Some(solve(matrix, &Matrix::identity(matrix.columns()))?.particular)
}
