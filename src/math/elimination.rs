//! Fraction-free (Bareiss) elimination, and everything read from it.

use super::number::{cross_quotient, whole_quotient};
use super::{Matrix, Number, dot, lifting};

/// With fewer unknowns, elimination is as quick as lifting.
const FEWEST_LIFTED: usize = 24;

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

/// Each row times the least factor that makes its exact entries whole, and those factors.
fn made_whole(matrix: &Matrix) -> (Matrix, Vec<Number>) {
    let factors: Vec<Number> = (0..matrix.rows())
        .map(|i| Number::common_denominator(matrix.row(i)))
        .collect();
    (
        Matrix::from_fn(matrix.rows(), matrix.columns(), |i, j| {
            (&matrix[(i, j)] * &factors[i]).simplified()
        }),
        factors,
    )
}

impl Echelon {
    /// Looks for pivots in the first `unknowns` columns.
    fn new(matrix: &Matrix, unknowns: usize) -> Self {
        let square = |i: usize| (0..unknowns).all(|j| j <= i || matrix[(i, j)] == matrix[(j, i)]);
        let mut symmetric = matrix.rows() == unknowns && (0..unknowns).all(square);
        let (mut rows, factors) = made_whole(matrix);
        let mut scale = factors
            .iter()
            .fold(Number::ONE, |product, factor| product * factor);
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
                    rows[(i, j)] = whole_quotient(&(&rows[(j, i)] * &factors[i]), &factors[j])
                        .unwrap_or_default();
                }
            }
            let Some(found) = (top..rows.rows()).find(|&i| !rows[(i, column)].is_zero()) else {
                continue;
            };
            if found != top {
                rows.swap_rows(top, found);
                scale = -scale;
            }
            let pivot = rows[(top, column)].clone();
            for i in top + 1..rows.rows() {
                let lead = std::mem::take(&mut rows[(i, column)]);
                for j in if symmetric { i } else { column + 1 }..rows.columns() {
                    rows[(i, j)] =
                        cross_quotient([&rows[(i, j)], &pivot, &lead, &rows[(top, j)]], &previous)
                            .unwrap_or_default();
                }
            }
            previous = pivot;
            pivots.push(column);
        }
        Self {
            rows,
            pivots,
            scale,
        }
    }

    fn last_pivot(&self) -> Number {
        self.pivots.last().map_or(Number::ONE, |&column| {
            self.rows[(self.pivots.len() - 1, column)].clone()
        })
    }

    /// The combination of the pivot columns that gives column `right`.
    fn back_substitute(&self, right: usize, unknowns: usize) -> Option<Vec<Number>> {
        let scale = self.last_pivot();
        let mut scaled = vec![Number::ZERO; unknowns];
        for (row, &column) in self.pivots.iter().enumerate().rev() {
            let known = dot(&self.rows.row(row)[column + 1..], &scaled[column + 1..]);
            scaled[column] = whole_quotient(
                &(&self.rows[(row, right)] * &scale - known),
                &self.rows[(row, column)],
            )?;
        }
        scaled
            .iter()
            .map(|value| Some(value.over(&scale)?.simplified()))
            .collect()
    }
}

/// Solves `matrix` · x = each column of `right`. `None` if the sizes differ or there is no solution.
pub fn solve(matrix: &Matrix, right: &Matrix) -> Option<Solutions> {
    let unknowns = matrix.columns();
    let augmented = matrix.beside(right)?;
    let is_large = unknowns >= FEWEST_LIFTED
        && augmented.size() == (unknowns, unknowns + 1)
        && augmented.is_exact();
    if let Some(particular) = is_large
        .then(|| lifting::solve(&made_whole(&augmented).0))
        .flatten()
    {
        return Some(Solutions {
            particular,
            free: Vec::new(),
            null_space: matrix.select_columns([]),
        });
    }
    let echelon = Echelon::new(&augmented, unknowns);
    if (echelon.pivots.len()..matrix.rows())
        .any(|i| !echelon.rows.row(i).iter().all(Number::is_zero))
    {
        return None;
    }
    let combinations = |columns: &[usize]| -> Option<Matrix> {
        let found = columns
            .iter()
            .map(|&column| echelon.back_substitute(column, unknowns));
        let found: Vec<Vec<Number>> = found.collect::<Option<_>>()?;
        Some(Matrix::from_fn(unknowns, columns.len(), |i, j| {
            found[j][i].clone()
        }))
    };
    let free: Vec<usize> = (0..unknowns)
        .filter(|column| !echelon.pivots.contains(column))
        .collect();
    let mut null_space = combinations(&free)?.map(|entry| -entry);
    for (index, &unknown) in free.iter().enumerate() {
        null_space[(unknown, index)] = Number::ONE;
    }
    let particular = combinations(&Vec::from_iter(unknowns..unknowns + right.columns()))?;
    Some(Solutions {
        particular,
        free,
        null_space,
    })
}

pub fn rank(matrix: &Matrix) -> usize {
    Echelon::new(matrix, matrix.columns()).pivots.len()
}

/// `None` unless the matrix is square.
pub fn determinant(matrix: &Matrix) -> Option<Number> {
    let echelon =
        (matrix.rows() == matrix.columns()).then(|| Echelon::new(matrix, matrix.columns()))?;
    if echelon.pivots.len() < matrix.rows() {
        Some(Number::ZERO)
    } else {
        echelon.last_pivot().over(&echelon.scale)
    }
}

/// `None` if the matrix is singular or not square.
pub fn inverse(matrix: &Matrix) -> Option<Matrix> {
    Some(solve(matrix, &Matrix::identity(matrix.columns()))?.particular)
}
