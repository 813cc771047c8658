//! The moves of elimination by hand.

use super::{Matrix, Number, dot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowOperation {
    Swap(usize, usize),
    /// Row `row` becomes the sum of every row times its factor.
    Combine {
        row: usize,
        factors: Vec<Number>,
    },
}

impl RowOperation {
    pub fn apply(&self, matrix: &Matrix) -> Matrix {
        let mut result = matrix.clone();
        match self {
            Self::Swap(first, second) => result.swap_rows(*first, *second),
            Self::Combine { row, factors } => {
                for j in 0..matrix.columns() {
                    result[(*row, j)] = dot(factors, matrix.column(j)).simplified();
                }
            }
        }
        result
    }

    /// A move that brings an augmented matrix nearer to reduced form, or `None` if it is there.
    pub fn suggest(augmented: &Matrix) -> Option<Self> {
        let rows = augmented.rows();
        let unknowns = augmented.columns().checked_sub(1)?;

        // Downwards, to an echelon form.
        let mut pivots = Vec::new();
        for column in 0..unknowns {
            let top = pivots.len();
            let Some(first) = augmented.first_nonzero(top..rows, column) else {
                continue;
            };
            if first != top {
                return Some(Self::Swap(top, first));
            }
            if let Some(below) = augmented.first_nonzero(top + 1..rows, column) {
                return Self::clearing(augmented, below, (top, column));
            }
            pivots.push((top, column));
        }

        // Upwards, making each pivot 1 and clearing above it.
        for (top, column) in pivots.into_iter().rev() {
            let pivot = &augmented[(top, column)];
            if *pivot != Number::ONE {
                let mut factors = vec![Number::ZERO; rows];
                factors[top] = pivot.reciprocal()?;
                return Some(Self::Combine { row: top, factors });
            }
            if let Some(above) = augmented.first_nonzero(0..top, column) {
                return Self::clearing(augmented, above, (top, column));
            }
        }
        None
    }

    /// The move that puts a zero in `row`, in the column of the pivot.
    fn clearing(matrix: &Matrix, row: usize, pivot: (usize, usize)) -> Option<Self> {
        let (pivot_row, column) = pivot;
        let mut factors = vec![Number::ZERO; matrix.rows()];
        factors[row] = Number::ONE;
        factors[pivot_row] = -matrix[(row, column)].over(&matrix[pivot])?;
        Some(Self::Combine { row, factors })
    }
}
