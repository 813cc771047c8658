//! The descriptor of each quantity, with its formulas.

pub(super) mod data;
mod elimination;
pub(super) mod formula;
pub(super) mod gram_schmidt;
pub(super) mod inverse;
pub(super) mod measures;
pub(super) mod prediction;
pub(super) mod residuals;
pub(super) mod solution;
pub(super) mod spreads;
pub(super) mod sums;

use super::Trace;
use super::inputs::Inputs;
use crate::math::Matrix;
use crate::notation::print::{Math, row};
use crate::problem::LONG_DATA;

/// A line of working for each of the first entries of a list, after the `lead` for its index.
fn line_for_each(traces: &Matrix<Trace>, lead: fn(usize) -> Math) -> Option<Vec<Math>> {
    let shown = traces.entries().iter().take(LONG_DATA).enumerate();
    let lines = shown.map(|(index, trace)| row![lead(index), trace.line()]);
    Some(lines.collect())
}

fn line_for_each_row(_: &Inputs, traces: &Matrix<Trace>) -> Option<Vec<Math>> {
    line_for_each(traces, |index| format!("row {}: ", index + 1).into())
}

/// A matrix with every entry defined, or else `None`.
fn complete<T: Clone>(entries: &Matrix<Option<T>>) -> Option<Matrix<T>> {
    entries.try_map(|entry| entry.clone().ok_or(())).ok()
}
