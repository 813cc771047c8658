//! Mistakes in the fitted values, the residuals and the measures of fit.

use super::Reach::Whole;
use super::{MOST_ROWS_REWORKED, Mistake, Variant, only};
use crate::document::Remedy;
use crate::math::{Matrix, Number};
use crate::problem::ResidualSign;
use crate::recipe::Quantity::{
    self, Correlation, Fitted, Norm, RSquared, Residual, Solution, Sse, SumYy, Syy,
};
use crate::recipe::Work;

pub(super) static MISTAKES: &[Mistake] = &[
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
    Mistake::new("mean-for-sum", &[Sse], Whole, 1.0, mean_for_sum),
    Mistake::new("root-sign-lost", &[Correlation], Whole, 6.0, root_sign_lost),
    Mistake::new(
        "correlation-for-r-squared",
        &[RSquared],
        Whole,
        3.0,
        |work| only(RSquared, work.value(&Correlation)?),
    ),
    Mistake::new(
        "unexplained-share",
        &[RSquared],
        Whole,
        2.0,
        unexplained_share,
    ),
    Mistake::new(
        "r-squared-other-centring",
        &[RSquared],
        Whole,
        2.0,
        other_centring,
    ),
];

/// A value with a row for each point, unless there are too many to search.
pub(super) fn rows(work: &Work, quantity: &Quantity) -> Option<Matrix> {
    if work.design().rows() > MOST_ROWS_REWORKED {
        return None;
    }
    work.value(quantity)
}

fn residual_sign(work: &Work) -> Option<Vec<Variant>> {
    let variant = Variant::of(Residual, rows(work, &Residual)?.map(|entry| -entry));
    Some(vec![match work.problem.residual {
        ResidualSign::Usual => variant.mended_by(Remedy::UseReversedResidual),
        ResidualSign::Reversed => variant
            .worded("reversed")
            .mended_by(Remedy::UseUsualResidual),
    }])
}

fn intercept_dropped(work: &Work) -> Option<Vec<Variant>> {
    let solution = work.value(&Solution)?;
    let constant = work.problem.model.constant?;
    if solution.rows() <= constant.max(1) {
        return None;
    }
    let without = work.with_value(Solution, solution.with_entry((constant, 0), Number::ZERO));
    only(Fitted, rows(&without, &Fitted)?)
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

fn mean_for_sum(work: &Work) -> Option<Vec<Variant>> {
    let mean = work.number(&Sse)?.over(&work.problem.count.into())?;
    only(Sse, Matrix::scalar(mean))
}

fn root_sign_lost(work: &Work) -> Option<Vec<Variant>> {
    let correlation = work.number(&Correlation).filter(Number::is_negative)?;
    only(Correlation, Matrix::scalar(-correlation))
}

fn unexplained_share(work: &Work) -> Option<Vec<Variant>> {
    only(
        RSquared,
        Matrix::scalar(Number::ONE - work.number(&RSquared)?),
    )
}

fn other_centring(work: &Work) -> Option<Vec<Variant>> {
    let has_constant = work.problem.model.constant.is_some();
    let total = work.number(if has_constant { &SumYy } else { &Syy })?;
    let value = Number::ONE - work.number(&Sse)?.over(&total)?;
    let variant = Variant::of(RSquared, Matrix::scalar(value));
    Some(vec![if has_constant {
        variant.worded("uncentred")
    } else {
        variant
    }])
}
