//! Mistakes in the fitted values, the residuals and the measures of fit.

use super::Reach::Whole;
use super::{Mistake, Variant, only};
use crate::math::{Matrix, Number};
use crate::problem::ResidualSign;
use crate::recipe::Quantity::{Correlation, Fitted, Norm, RSquared, Residual, Solution, Sse};
use crate::recipe::Work;

pub(super) static MISTAKES: [Mistake; 11] = [
    Mistake::new("residual-sign", &[Residual], Whole, 4.0, residual_sign),
    Mistake::new("fitted-for-residual", &[Residual], Whole, 1.0, |work| {
        only(Residual, rows(work, &Fitted)?)
    }),
    Mistake::new("residual-for-fitted", &[Fitted], Whole, 1.0, |work| {
        only(Fitted, rows(work, &Residual)?)
    }),
    Mistake::new("solution-for-fitted", &[Fitted], Whole, 1.0, |work| {
        only(Fitted, work.value(&Solution)?)
    }),
    Mistake::new(
        "intercept-dropped",
        &[Fitted],
        Whole,
        1.5,
        intercept_dropped,
    ),
    Mistake::new("norm-for-sse", &[Sse], Whole, 2.0, |work| {
        only(Sse, work.value(&Norm)?)
    }),
    Mistake::new("sse-for-norm", &[Norm], Whole, 2.0, |work| {
        only(Norm, work.value(&Sse)?)
    }),
    Mistake::new("absolute-sum", &[Sse, Norm], Whole, 2.0, absolute_sum),
    Mistake::new("mean-for-sum", &[Sse], Whole, 1.0, |work| {
        only(
            Sse,
            Matrix::scalar(work.number(&Sse)?.over(&work.problem.count.into())?),
        )
    }),
    Mistake::new(
        "correlation-for-r-squared",
        &[RSquared],
        Whole,
        1.0,
        |work| only(RSquared, work.value(&Correlation)?),
    ),
    Mistake::new("unexplained-share", &[RSquared], Whole, 1.0, |work| {
        only(
            RSquared,
            Matrix::scalar(Number::ONE - work.number(&RSquared)?),
        )
    }),
];

/// A value with a row for each point, unless there are too many to search.
fn rows(work: &Work, quantity: &crate::recipe::Quantity) -> Option<Matrix> {
    (work.design().rows() <= super::MOST_ROWS_REWORKED).then(|| work.value(quantity))?
}

fn residual_sign(work: &Work) -> Option<Vec<Variant>> {
    let variant = Variant::of(Residual, rows(work, &Residual)?.map(|entry| -entry));
    Some(vec![if work.problem.residual == ResidualSign::Reversed {
        variant.worded("reversed")
    } else {
        variant
    }])
}

fn intercept_dropped(work: &Work) -> Option<Vec<Variant>> {
    let solution = work.value(&Solution)?;
    let constant = work
        .problem
        .model
        .constant
        .filter(|&constant| constant < solution.rows() && solution.rows() > 1)?;
    only(
        Fitted,
        rows(
            &work.with_value(Solution, solution.with_entry((constant, 0), Number::ZERO)),
            &Fitted,
        )?,
    )
}

fn absolute_sum(work: &Work) -> Option<Vec<Variant>> {
    let total = Matrix::scalar(
        rows(work, &Residual)?
            .entries()
            .iter()
            .map(Number::abs)
            .sum(),
    );
    Some(vec![
        Variant::of(Sse, total.clone()),
        Variant::of(Norm, total),
    ])
}
