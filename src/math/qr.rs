//! Gram–Schmidt, with squared lengths kept exact.

use super::{Matrix, Number, dot};

/// Perpendicular columns that span the same space as a matrix's own.
pub struct GramSchmidt {
    pub orthogonal: Matrix,
}

impl GramSchmidt {
    /// `None` if the columns are dependent.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        Self::with_rule(matrix, |column, _, earlier| project(column, earlier))
    }

    /// Takes a projection off each column for each earlier one. `projection` is given the column,
    /// the earlier column as it was, and the earlier column made perpendicular.
    pub fn with_rule(
        matrix: &Matrix,
        projection: impl Fn(&Matrix, &Matrix, &Matrix) -> Option<Matrix>,
    ) -> Option<Self> {
        let mut done: Vec<Matrix> = Vec::new();
        for j in 0..matrix.columns() {
            let column = matrix.select_columns([j]);
            let mut rest = column.clone();
            for (k, earlier) in done.iter().enumerate() {
                rest = rest.minus(&projection(&column, &matrix.select_columns([k]), earlier)?)?;
            }
            if rest.is_zero() {
                return None; // The column depends on the earlier ones.
            }
            done.push(rest.map(Number::simplified));
        }
        let orthogonal = Matrix::from_fn(matrix.rows(), done.len(), |i, j| done[j][(i, 0)].clone());
        Some(Self { orthogonal })
    }

    /// One over each column's length.
    fn scales(&self) -> Option<Matrix> {
        let mut scales = Vec::new();
        for j in 0..self.orthogonal.columns() {
            let column = self.orthogonal.column(j);
            let length = dot(column.clone(), column).sqrt().ok()?;
            scales.push(length.reciprocal()?);
        }
        Some(Matrix::vector(scales))
    }

    /// Qᵀ times `other`. Scaling last keeps each entry a plain root.
    pub fn q_transposed_times(&self, other: &Matrix) -> Option<Matrix> {
        self.orthogonal
            .transpose()
            .times(other)?
            .rows_scaled(&self.scales()?)
    }
}

/// The part of `vector` that lies along `direction`.
fn project(vector: &Matrix, direction: &Matrix) -> Option<Matrix> {
    let overlap = dot(vector.entries(), direction.entries());
    let squared_length = dot(direction.entries(), direction.entries());
    Some(direction.scaled(&overlap.over(&squared_length)?))
}
