//! The moves of elimination by hand.

use super::{Matrix, Number};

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
                    result[(*row, j)] = super::dot(factors, matrix.column(j)).simplified();
                }
            }
        }
        result
    }

    /// A move that brings an augmented matrix nearer to reduced form, or `None` if it is there.
    pub fn suggest(augmented: &Matrix) -> Option<Self> {
        let (rows, unknowns) = (augmented.rows(), augmented.columns().checked_sub(1)?);
        let combine = |row: usize, parts: &[(usize, Number)]| {
            let mut factors = vec![Number::ZERO; rows];
            parts
                .iter()
                .for_each(|(index, factor)| factors[*index] = factor.clone());
            Some(Self::Combine { row, factors })
        };
        let clear = |row: usize, (top, column): (usize, usize)| {
            let factor = augmented[(row, column)].over(&augmented[(top, column)])?;
            combine(row, &[(row, Number::ONE), (top, -factor)])
        };
        let filled = |row: &usize, column: usize| !augmented[(*row, column)].is_zero();
        let mut pivots = Vec::new();
        for column in 0..unknowns {
            let top = pivots.len();
            match (
                (top..rows).find(|i| filled(i, column)),
                (top + 1..rows).find(|i| filled(i, column)),
            ) {
                (None, _) => {}
                (Some(first), _) if first != top => return Some(Self::Swap(top, first)),
                (_, Some(below)) => return clear(below, (top, column)),
                _ => pivots.push((top, column)),
            }
        }
        pivots
            .into_iter()
            .rev()
            .find_map(|(top, column)| match &augmented[(top, column)] {
                pivot if *pivot != Number::ONE => combine(top, &[(top, pivot.reciprocal()?)]),
                _ => clear((0..top).find(|i| filled(i, column))?, (top, column)),
            })
    }
}
