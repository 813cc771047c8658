//! A solution of normal equations that have many.

use super::{Comparison, in_order};
use crate::diagnosis::{Answer, Form};
use crate::math::{self, Matrix, Solutions};
use crate::notation::Closeness;
use crate::recipe::{Quantity, Work};

/// How many runs of neighbouring entries are tried as the free ones of a solution.
const MOST_RUNS: usize = 8;

pub(super) fn compare(answer: &Answer, work: &Work) -> Option<Comparison> {
    let equations = work.value(&Quantity::Equations)?;
    let unknowns = equations.columns().checked_sub(1)?;
    let left = equations.select_columns(0..unknowns);
    let fit = math::solve(&left, &equations.select_columns([unknowns]))?;
    let links = in_order(&answer.values, &fit.particular)?;
    let comparisons = likely_solutions(&fit, &answer.numbers())?
        .into_iter()
        .filter_map(|solution| Comparison::new(&answer.values, &solution, links.clone()));
    let mut best = Comparison::best(comparisons)?;
    if let Form::Family(directions) = &answer.form
        && !has_same_span(directions, &fit.null_space)
    {
        best.closeness = best.closeness.map(|_| Closeness::Different);
    }
    Some(best)
}

fn has_same_span(directions: &Matrix, basis: &Matrix) -> bool {
    math::rank(directions) == basis.columns()
        && directions
            .beside(basis)
            .is_some_and(|both| math::rank(&both) == basis.columns())
}

/// The solutions that `typed` may round: those that share some of its entries, the shortest, and
/// the nearest.
fn likely_solutions(fit: &Solutions, typed: &Matrix) -> Option<Vec<Matrix>> {
    let null = &fit.null_space;
    let gap = typed.minus(&fit.particular)?;
    let mut shared_rows = vec![fit.free.clone()];
    for start in 0..null.rows().min(MOST_RUNS) {
        shared_rows.push(
            (start..start + null.columns())
                .map(|row| row % null.rows())
                .collect(),
        );
    }
    let mut mixtures = Vec::new();
    for rows in shared_rows {
        mixtures.extend(math::solve(
            &null.select_rows(rows.clone()),
            &gap.select_rows(rows),
        ));
    }
    let null_squares = null.transpose().times(null)?;
    for aim in [fit.particular.map(|entry| -entry), gap] {
        mixtures.extend(math::solve(&null_squares, &null.transpose().times(&aim)?));
    }
    mixtures
        .iter()
        .map(|mixture| {
            fit.particular
                .zip_with(&null.times(&mixture.particular)?, |a, b| a + b)
        })
        .collect()
}
