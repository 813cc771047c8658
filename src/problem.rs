//! A least-squares problem: a model, its rows, and the Gram matrix that they fold into.

mod columns;
mod formula;
mod function_form;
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
    pub fn is_complete(&self) -> bool {
        self.rows.len() == self.count
    }

    pub fn is_weighted(&self) -> bool {
        self.rows.weights.is_some()
    }

    /// For each row, what the fit adds to Ax̂: the 1 of y = 1 + kx. `None` if the model adds nothing.
    pub fn offsets(&self) -> Option<Matrix> {
        self.model.offsets(&self.rows.data)
    }

    /// Every cell of the Gram matrix that holds the same sum as `cell`: Σx² is 1·x² as well as x·x.
    pub fn same_sums(&self, cell: (usize, usize)) -> Vec<(usize, usize)> {
        let term = self.model.term(cell);
        let is_same = |&other: &(usize, usize)| {
            other == cell
                || other == (cell.1, cell.0)
                || self.gram[other] == self.gram[cell] && self.model.term(other) == term
        };
        self.gram.positions().filter(is_same).collect()
    }

    /// The problem as it is worked by hand: on long data, rows are worked for the first few points only.
    pub fn abridged(self) -> Self {
        if self.count <= LONG_DATA {
            self
        } else {
            Self {
                rows: Arc::new(self.rows.select(0..ROWS_BY_HAND.min(self.rows.len()))),
                ..self
            }
        }
    }

    /// The same problem with its rows and its unknowns in another order.
    pub fn reordered(&self, rows: &[usize], columns: &[usize]) -> Self {
        let with_target = || columns.iter().copied().chain([columns.len()]);
        let reorder = |rows: Rows| {
            Arc::new(Rows {
                design: rows.design.select_columns(columns.iter().copied()),
                ..rows
            })
        };
        Self {
            model: Arc::new(self.model.reordered(columns)),
            rows: reorder(self.rows.select(rows.iter().copied())),
            sample: reorder(self.sample.select(self.sample.spread(rows::MAX_PLOTTED))),
            gram: self
                .gram
                .select_rows(with_target())
                .select_columns(with_target()),
            fit: Arc::default(),
            ..self.clone()
        }
    }

    /// The same model on data with one value changed.
    pub fn with_value(&self, position: (usize, usize), value: Number) -> Option<Self> {
        let rows = Arc::new(
            self.rows
                .with_data(&self.model, self.rows.data.with_entry(position, value))?,
        );
        let gram = self.gram_with(&rows.design, &rows.target, rows.weights.as_ref())?;
        let sample = if self.is_complete() {
            &rows
        } else {
            &self.sample
        }
        .clone();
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
        let gram = |design: &Matrix, target: &Matrix, weights: Option<&Matrix>| {
            let both = design.beside(target).filter(|_| target.columns() == 1)?;
            weights
                .map_or(Some(both.clone()), |weights| both.rows_scaled(weights))?
                .transpose()
                .times(&both)
        };
        let changed = gram(design, target, weights)?;
        if self.is_complete() {
            return Some(changed);
        }
        self.gram.minus(
            &gram(
                &self.rows.design,
                &self.rows.target,
                self.rows.weights.as_ref(),
            )?
            .minus(&changed)?,
        )
    }
}
