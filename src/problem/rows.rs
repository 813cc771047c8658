//! Rows of data, with the entries of A and b that each one gives.

use super::Model;
use crate::math::{Matrix, Number};

/// A plot gains nothing from more points.
pub(super) const MAX_PLOTTED: usize = 2_000;

#[derive(Clone, Debug)]
pub struct Rows {
    /// A column for each of the model's variables.
    pub data: Matrix,
    pub design: Matrix,
    pub target: Matrix,
    /// What multiplies each squared residual.
    pub weights: Option<Matrix>,
    /// The weights as they were given, which differ if they scale the rows.
    pub given_weights: Option<Matrix>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.design.rows()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        let select = |matrix: &Matrix| matrix.select_rows(rows.clone());
        Self {
            data: select(&self.data),
            design: select(&self.design),
            target: select(&self.target),
            weights: self.weights.as_ref().map(select),
            given_weights: self.given_weights.as_ref().map(select),
        }
    }

    /// At most `most` rows, evenly spread.
    pub(super) fn spread(&self, most: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.len()).step_by(self.len().div_ceil(most).max(1))
    }

    /// The rows to draw.
    pub fn plotted(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.spread(MAX_PLOTTED)
    }

    /// The rows that `model` makes of other data, with the same weights.
    pub fn with_data(&self, model: &Model, data: Matrix) -> Option<Self> {
        let columns: Vec<Vec<Number>> = (0..data.columns())
            .map(|j| data.column(j).cloned().collect())
            .collect();
        let values = model.evaluate(&columns).ok()?;
        let (target, design) = values.split_last()?;
        Some(Self {
            design: Matrix::from_fn(data.rows(), design.len(), |i, j| design[j][i].clone()),
            target: Matrix::vector(target.iter().cloned()),
            data,
            weights: self.weights.clone(),
            given_weights: self.given_weights.clone(),
        })
    }
}
