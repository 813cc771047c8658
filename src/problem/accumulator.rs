//! Rows folded into the Gram matrix as they arrive, with a sample of them kept.

use std::sync::Arc;

use super::model::{Model, NoValue};
use super::{LONG_DATA, Problem, Rows, Spec, Weighting};
use crate::document::Fault;
use crate::math::{GramSums, Matrix, Number};
use crate::notation::ErrorKind;
use crate::table::LeftOut;

/// Past this many numbers, the rows kept in memory are thinned out.
const MOST_KEPT_CELLS: usize = 120_000;
/// However wide the rows are, there is room for the first few and a spread of the rest.
const LEAST_ROOM_IN_ROWS: usize = 4 * LONG_DATA;
/// Once rows are lost, what is kept only serves for plots and samples.
const MOST_THINNED_ROWS: usize = 4_000;
/// The length of a column's numbers is judged from one row in this many, to save time.
const DIGITS_STRIDE: usize = 64;
/// Elimination takes about unknowns³ × digits² steps. This allows 200 unknowns with 25-digit sums.
const MAX_SOLVING_WORK: f64 = 2e14;

pub(super) struct Accumulator<'a> {
    spec: &'a Spec,
    model: Model,
    /// What a row is called in a message.
    row_noun: &'static str,
    sums: GramSums,
    count: usize,
    /// Every `stride`th row, and the first few.
    kept: Vec<KeptRow>,
    /// A power of 2.
    stride: usize,
}

struct KeptRow {
    index: usize,
    /// The data, any weight, and then the row of [A b].
    cells: Vec<Number>,
}

impl<'a> Accumulator<'a> {
    pub fn new(spec: &'a Spec, model: Model, row_noun: &'static str) -> Self {
        Self {
            spec,
            sums: GramSums::new(model.unknowns.len() + 1),
            model,
            row_noun,
            count: 0,
            kept: Vec::new(),
            stride: 1,
        }
    }

    /// `columns` are the variables and then any weights. `lines` number the rows.
    pub fn add(&mut self, columns: &[Vec<Number>], lines: &[usize]) -> Result<(), Fault> {
        let values = self
            .model
            .evaluate(columns)
            .map_err(|missing| self.no_value(&missing, lines))?;
        let values: Vec<&[Number]> = values.iter().map(AsRef::as_ref).collect();
        let weights = match columns.get(self.model.variables.len()) {
            Some(given) => Some(self.checked_weights(given, lines)?),
            None => None,
        };
        check_size(lines.len(), values.iter().copied().map(digits_of_squares))?;
        self.sums.add(&values, weights.as_deref());

        let all: Vec<&[Number]> = columns.iter().map(Vec::as_slice).chain(values).collect();
        self.keep_sample(&all, lines.len());
        self.count += lines.len();
        Ok(())
    }

    fn no_value(&self, missing: &NoValue, lines: &[usize]) -> Fault {
        let noun = self.row_noun;
        Fault::new(format!(
            "At {noun} {}, {} has no value. {} Remove that {noun}, or change the model.",
            lines[missing.row],
            missing.term,
            ErrorKind::Undefined(missing.why)
        ))
    }

    fn checked_weights(&self, given: &[Number], lines: &[usize]) -> Result<Vec<Number>, Fault> {
        if let Some(row) = given.iter().position(Number::is_negative) {
            return Err(Fault::new(format!(
                "The weight at {} {} is negative. A weight is 0 or more.",
                self.row_noun, lines[row]
            )));
        }
        Ok(given.iter().map(|weight| self.weigh(weight)).collect())
    }

    /// What multiplies the squared residual.
    fn weigh(&self, given: &Number) -> Number {
        if self.spec.weighting == Some(Weighting::Rows) {
            given * given
        } else {
            given.clone()
        }
    }

    fn keep_sample(&mut self, columns: &[&[Number]], rows: usize) {
        let room = (MOST_KEPT_CELLS / columns.len()).max(LEAST_ROOM_IN_ROWS);
        for row in 0..rows {
            let index = self.count + row;
            if is_kept(index, self.stride) {
                let cells = columns.iter().map(|column| column[row].clone()).collect();
                self.kept.push(KeptRow { index, cells });
            }
            while self.keeps_too_many(room) {
                self.stride *= 2;
                self.kept.retain(|row| is_kept(row.index, self.stride));
            }
        }
    }

    fn keeps_too_many(&self, room: usize) -> bool {
        let is_thinned = self.stride > 1;
        self.kept.len() > room || is_thinned && self.kept.len() > MOST_THINNED_ROWS
    }

    pub fn finish(self, left_out: LeftOut) -> Result<Problem, Fault> {
        if self.count == 0 {
            let reason = left_out.sentence().unwrap_or_default();
            return Err(Fault::new(format!(
                "There are no rows of data to fit. {reason}"
            )));
        }
        let rows = Arc::new(self.kept_rows());
        let gram = self.sums.finish();
        check_size(
            self.count,
            (0..gram.rows()).map(|j| exact_digits(&gram[(j, j)])),
        )?;
        if rows.weights.as_ref().is_some_and(Matrix::is_zero) && gram.is_zero() {
            return Err(Fault::new(
                "Every weight is 0, so there is nothing to fit. Give at least one point a weight.",
            ));
        }
        let problem = Problem {
            model: Arc::new(self.model),
            sample: rows.clone(),
            rows,
            count: self.count,
            left_out,
            has_target: self.spec.matrix.is_none() || self.spec.target.is_some(),
            gram,
            residual: self.spec.residual.unwrap_or_default(),
            weighting: self.spec.weighting.unwrap_or_default(),
            fit: Arc::default(),
        };
        if problem.has_all_rows() {
            Ok(problem)
        } else {
            Ok(problem.abridged())
        }
    }

    fn kept_rows(&self) -> Rows {
        let variables = self.model.variables.len();
        let unknowns = self.model.unknowns.len();
        let mut design_start = variables;
        let mut given_weights = None;
        if self.spec.weights.is_some() {
            given_weights = Some(self.kept_columns(variables, 1));
            design_start += 1;
        }
        Rows {
            data: self.kept_columns(0, variables),
            design: self.kept_columns(design_start, unknowns),
            target: self.kept_columns(design_start + unknowns, 1),
            weights: given_weights
                .as_ref()
                .map(|given| given.map(|weight| self.weigh(weight))),
            given_weights,
        }
    }

    fn kept_columns(&self, start: usize, width: usize) -> Matrix {
        Matrix::from_fn(self.kept.len(), width, |i, j| {
            self.kept[i].cells[start + j].clone()
        })
    }
}

fn is_kept(index: usize, stride: usize) -> bool {
    // The stride is a power of 2, so a mask saves a division on every row.
    index < LONG_DATA || index & (stride - 1) == 0
}

fn digits_of_squares(column: &[Number]) -> u64 {
    let longest = column
        .iter()
        .step_by(DIGITS_STRIDE)
        .map(Number::digits)
        .max();
    2 * longest.unwrap_or(0)
}

/// A number that is not exact does not grow in elimination.
fn exact_digits(number: &Number) -> u64 {
    if number.is_exact() {
        number.digits()
    } else {
        0
    }
}

/// Refuses a problem whose exact solution would take minutes.
/// `digits` are those of each column's sum of squares.
fn check_size(rows: usize, digits: impl ExactSizeIterator<Item = u64>) -> Result<(), Fault> {
    let columns = digits.len() as f64;
    let rank = columns.min(rows as f64);
    let answer_digits = digits.sum::<u64>() as f64 * rank / columns;
    if rank * columns.powi(2) * answer_digits.powi(2) <= MAX_SOLVING_WORK {
        return Ok(());
    }
    Err(Fault::new(format!(
        "This is past the limit for exact solving: {} unknowns, with answers of about \
         {answer_digits:.0} digits. Use fewer unknowns, or shorter numbers.",
        columns - 1.0
    )))
}
