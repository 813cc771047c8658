//! A least-squares problem: a model, its rows, and the Gram matrix that they fold into.

mod accumulator;
mod batches;
mod columns;
mod formula;
mod load;
mod model;
mod preset;
mod rows;
mod spec;
mod typed;

use std::sync::{Arc, OnceLock};

pub use load::OnProgress;
pub use model::{MAX_UNKNOWNS, Model, ModelKind, Variable};
pub use rows::Rows;
pub use spec::{ResidualSign, Spec, Weighting};

use crate::math::{self, Matrix, Number, Solutions};
use crate::table::LeftOut;

/// With more rows than this, nobody works through them all by hand.
pub const LONG_DATA: usize = 12;
/// How many rows of long data are worked by hand.
const ROWS_BY_HAND: usize = 3;

#[derive(Clone, Debug)]
pub struct Problem {
    pub model: Arc<Model>,
    /// The rows that A, b, ŷ and r are worked for: all of them, or the first few.
    pub rows: Arc<Rows>,
    /// All the rows, or an even sample of a huge file.
    pub sample: Arc<Rows>,
    pub count: usize,
    pub left_out: LeftOut,
    /// False for a matrix that was given alone. Its b is then held as zeros.
    pub has_target: bool,
    /// The weighted Gram matrix of [A b], over every row.
    pub gram: Matrix,
    pub residual: ResidualSign,
    pub weighting: Weighting,
    /// Shared between clones.
    fit: Arc<OnceLock<Option<Solutions>>>,
}

/// Solves the normal equations in the first rows of a Gram matrix.
pub fn solve_gram(gram: &Matrix) -> Option<Solutions> {
    let unknowns = gram.rows().checked_sub(1)?;
    let equations = gram.select_rows(0..unknowns);
    math::solve(
        &equations.select_columns(0..unknowns),
        &equations.select_columns([unknowns]),
    )
}

impl Problem {
    pub fn unknowns(&self) -> usize {
        self.model.unknowns.len()
    }

    pub fn fit(&self) -> Option<&Solutions> {
        self.fit.get_or_init(|| solve_gram(&self.gram)).as_ref()
    }

    pub fn rank(&self) -> usize {
        self.unknowns() - self.fit().map_or(0, |fit| fit.free.len())
    }

    pub fn has_unique_fit(&self) -> bool {
        self.rank() == self.unknowns()
    }

    /// Whether [`Self::rows`] holds every row.
    pub fn has_all_rows(&self) -> bool {
        self.rows.len() == self.count
    }

    pub fn is_weighted(&self) -> bool {
        self.rows.weights.is_some()
    }

    /// For each row, what the fit adds to Ax̂, if anything: the 1 of y = 1 + kx.
    pub fn offsets(&self) -> Option<Matrix> {
        self.model.offsets(&self.rows.data)
    }

    /// Every cell of the Gram matrix with the same sum as `cell`: Σx² is 1·x² as well as x·x.
    pub fn same_sums(&self, cell: (usize, usize)) -> Vec<(usize, usize)> {
        let term = self.model.term(cell);
        let mirror = (cell.1, cell.0);
        let mut cells = Vec::new();
        for other in self.gram.positions() {
            if other == cell
                || other == mirror
                || self.gram[other] == self.gram[cell] && self.model.term(other) == term
            {
                cells.push(other);
            }
        }
        cells
    }

    /// The problem as it is worked by hand: on long data, only the first few rows are.
    pub fn abridged(self) -> Self {
        if self.count <= LONG_DATA {
            return self;
        }
        let first_rows = self.rows.select(0..ROWS_BY_HAND.min(self.rows.len()));
        Self {
            rows: Arc::new(first_rows),
            ..self
        }
    }

    /// The same problem with its rows and its unknowns in another order.
    pub fn reordered(&self, rows: &[usize], columns: &[usize]) -> Self {
        let rows = self.rows.select(rows.iter().copied());
        let sample = self.sample.select(self.sample.plotted());
        let with_target = columns.iter().copied().chain([columns.len()]);
        Self {
            model: Arc::new(self.model.reordered(columns)),
            rows: Arc::new(rows.with_column_order(columns)),
            sample: Arc::new(sample.with_column_order(columns)),
            gram: self
                .gram
                .select_rows(with_target.clone())
                .select_columns(with_target),
            fit: Arc::default(),
            ..self.clone()
        }
    }

    /// The same model on data with one value changed.
    pub fn with_value(&self, position: (usize, usize), value: Number) -> Option<Self> {
        let data = self.rows.data.with_entry(position, value);
        let rows = Arc::new(self.rows.with_data(&self.model, data)?);
        let gram = self.gram_with(&rows.design, &rows.target, rows.weights.as_ref())?;
        let sample = if self.has_all_rows() {
            rows.clone()
        } else {
            self.sample.clone()
        };
        Some(Self {
            rows,
            sample,
            gram,
            fit: Arc::default(),
            ..self.clone()
        })
    }

    /// The Gram matrix if these stood in place of [`Self::rows`].
    pub fn gram_with(
        &self,
        design: &Matrix,
        target: &Matrix,
        weights: Option<&Matrix>,
    ) -> Option<Matrix> {
        let changed = weighted_gram(design, target, weights)?;
        if self.has_all_rows() {
            return Some(changed);
        }
        let rows = &self.rows;
        let unchanged = weighted_gram(&rows.design, &rows.target, rows.weights.as_ref())?;
        self.gram.minus(&unchanged.minus(&changed)?)
    }
}

/// The Gram matrix of [A b]. `None` if the sizes do not agree.
fn weighted_gram(design: &Matrix, target: &Matrix, weights: Option<&Matrix>) -> Option<Matrix> {
    if target.columns() != 1 {
        return None;
    }
    let both = design.beside(target)?;
    match weights {
        Some(weights) => both.rows_scaled(weights)?.transpose().times(&both),
        None => both.transpose().times(&both),
    }
}
