//! Fraction-free (Bareiss) elimination.
//!
//! Each step divides by the pivot before, which always goes exactly. So entries stay whole, need
//! no gcd, and grow no longer than determinants.

use std::mem;
use std::ops::Range;

use super::number::{cross_quotient, whole_quotient};
use super::{Matrix, Number, dot};

/// An echelon form with whole entries, wherever the input was exact.
pub(super) struct Echelon {
    rows: Matrix,
    /// How many columns may hold pivots. The rest are right sides.
    unknowns: usize,
    /// The column of each row's pivot.
    pivots: Vec<usize>,
    /// The last pivot is the determinant times this.
    scale: Number,
}

/// Each row times the least factor that makes its exact entries whole, and those factors.
pub(super) fn made_whole(matrix: &Matrix) -> (Matrix, Vec<Number>) {
    let factors: Vec<Number> = (0..matrix.rows())
        .map(|i| Number::common_denominator(matrix.row(i)))
        .collect();
    let whole = Matrix::from_fn(matrix.rows(), matrix.columns(), |i, j| {
        (&matrix[(i, j)] * &factors[i]).simplified()
    });
    (whole, factors)
}

impl Echelon {
    /// Looks for pivots in the first `unknowns` columns. It divides only by pivots and by the rows'
    /// factors, which are never zero, so every matrix has a result.
    pub fn new(matrix: &Matrix, unknowns: usize) -> Option<Self> {
        let (rows, factors) = made_whole(matrix);
        let scale = factors
            .iter()
            .fold(Number::ONE, |product, factor| product * factor);
        let mut echelon = Self {
            rows,
            unknowns,
            pivots: Vec::new(),
            scale,
        };

        // Symmetry survives elimination, apart from each row's factor, and halves the work. While
        // it lasts, entries below the diagonal are copied from above only when they are needed.
        let mut symmetric = matrix.starts_symmetric(unknowns);
        for column in 0..unknowns {
            if symmetric && echelon.rows[(column, column)].is_zero() {
                symmetric = false; // A row exchange or a free column will break it.
                echelon.mirror(column..unknowns, &factors)?;
            } else if symmetric {
                echelon.mirror(column..column + 1, &factors)?;
            }
            echelon.eliminate(column, symmetric)?;
        }
        Some(echelon)
    }

    /// Fills in `columns` below the diagonal from the entries above it.
    fn mirror(&mut self, columns: Range<usize>, row_factors: &[Number]) -> Option<()> {
        for j in columns {
            for i in j + 1..self.unknowns {
                let scaled = &self.rows[(j, i)] * &row_factors[i];
                self.rows[(i, j)] = whole_quotient(&scaled, &row_factors[j])?;
            }
        }
        Some(())
    }

    /// Takes the next pivot from `column`, if it has one, and clears below it.
    fn eliminate(&mut self, column: usize, upper_triangle_only: bool) -> Option<()> {
        let top = self.rank();
        let (height, width) = self.rows.size();
        let Some(pivot_row) = self.rows.first_nonzero(top..height, column) else {
            return Some(());
        };
        if pivot_row != top {
            self.rows.swap_rows(top, pivot_row);
            self.scale = -&self.scale;
        }
        let previous_pivot = self.last_pivot();
        let pivot = self.rows[(top, column)].clone();
        for i in top + 1..height {
            let lead = mem::take(&mut self.rows[(i, column)]);
            let first_column = if upper_triangle_only { i } else { column + 1 };
            for j in first_column..width {
                let factors = [&self.rows[(i, j)], &pivot, &lead, &self.rows[(top, j)]];
                self.rows[(i, j)] = cross_quotient(factors, &previous_pivot)?;
            }
        }
        self.pivots.push(column);
        Some(())
    }

    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    /// The unknowns whose columns have no pivot.
    pub fn free_unknowns(&self) -> Vec<usize> {
        (0..self.unknowns)
            .filter(|column| !self.pivots.contains(column))
            .collect()
    }

    /// Whether every row without a pivot says 0 = 0.
    pub fn is_consistent(&self) -> bool {
        (self.rank()..self.rows.rows()).all(|i| self.rows.row(i).iter().all(Number::is_zero))
    }

    /// For a square matrix.
    pub fn determinant(&self) -> Option<Number> {
        if self.rank() < self.unknowns {
            return Some(Number::ZERO);
        }
        self.last_pivot().over(&self.scale)
    }

    fn last_pivot(&self) -> Number {
        match self.pivots.last() {
            Some(&column) => self.rows[(self.rank() - 1, column)].clone(),
            None => Number::ONE,
        }
    }

    /// For each of `columns`, the combination of the pivot columns that gives it.
    pub fn express(&self, columns: &[usize]) -> Option<Matrix> {
        let mut combinations = Vec::new();
        for &column in columns {
            combinations.push(self.back_substitute(column)?);
        }
        Some(Matrix::from_fn(self.unknowns, columns.len(), |i, j| {
            combinations[j][i].clone()
        }))
    }

    fn back_substitute(&self, right: usize) -> Option<Vec<Number>> {
        // By Cramer's rule, every unknown times the last pivot is whole.
        let scale = self.last_pivot();
        let mut scaled = vec![Number::ZERO; self.unknowns];
        for (row, &column) in self.pivots.iter().enumerate().rev() {
            let known = dot(&self.rows.row(row)[column + 1..], &scaled[column + 1..]);
            let rest = &self.rows[(row, right)] * &scale - known;
            scaled[column] = whole_quotient(&rest, &self.rows[(row, column)])?;
        }
        scaled
            .iter()
            .map(|value| Some(value.over(&scale)?.simplified()))
            .collect()
    }
}
