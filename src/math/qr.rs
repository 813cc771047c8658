//! Gram–Schmidt, with squared lengths kept exact.

use super::{Matrix, Number, dot};

/// Perpendicular columns that span the same space as a matrix's own.
pub struct GramSchmidt {
    pub orthogonal: Matrix,
}

impl GramSchmidt {
    /// `None` if the columns are dependent.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        Self::with_rule(matrix, |column, _, earlier| {
            Some(earlier.scaled(&inner(column, earlier).over(&inner(earlier, earlier))?))
        })
    }

    /// Takes `projection(column, earlier column as given, earlier column made perpendicular)` off each column.
    pub fn with_rule(
        matrix: &Matrix,
        projection: impl Fn(&Matrix, &Matrix, &Matrix) -> Option<Matrix>,
    ) -> Option<Self> {
        let mut done: Vec<Matrix> = Vec::new();
        for j in 0..matrix.columns() {
            let column = matrix.select_columns([j]);
            let rest = done
                .iter()
                .enumerate()
                .try_fold(column.clone(), |rest, (k, earlier)| {
                    rest.minus(&projection(&column, &matrix.select_columns([k]), earlier)?)
                })?;
            done.push(Some(rest.map(Number::simplified)).filter(|rest| !rest.is_zero())?);
        }
        Some(Self {
            orthogonal: Matrix::from_fn(matrix.rows(), matrix.columns(), |i, j| {
                done[j][(i, 0)].clone()
            }),
        })
    }

    /// One over each column's length.
    fn scales(&self) -> Option<Matrix> {
        let columns = &self.orthogonal;
        let scale = |j| {
            dot(columns.column(j), columns.column(j))
                .sqrt()
                .ok()?
                .reciprocal()
        };
        Some(Matrix::vector(
            (0..columns.columns())
                .map(scale)
                .collect::<Option<Vec<_>>>()?,
        ))
    }

    /// Qᵀ times `other`. Scaling last keeps each entry a plain root.
    pub fn q_transposed_times(&self, other: &Matrix) -> Option<Matrix> {
        self.orthogonal
            .transpose()
            .times(other)?
            .rows_scaled(&self.scales()?)
    }
}

fn inner(u: &Matrix, v: &Matrix) -> Number {
    dot(u.entries(), v.entries())
}
