//! x̂, by each of the ways that people solve for it.

use super::complete;
use super::elimination::{Clearing, Elimination};
use super::inverse::expanded;
use crate::math::{self, Matrix, Number, RowOperation, Solutions};
use crate::notation::print::{Math, Operator, row};
use crate::problem::solve_gram;
use crate::recipe::Quantity::{
    self, Ata, Atb, Count, Determinant, Equations, Inverse, MeanX, MeanY, Qtb, R, Sxx, Sxy, Syy,
};
use crate::recipe::descriptor::{Descriptor, Extent, Label};
use crate::recipe::equations::{equation, row_name, row_operation};
use crate::recipe::work::{Inputs, Way, constant};
use crate::recipe::{Equivalence, Method, Note, Trace, Work};

pub static SOLUTION: Descriptor = Descriptor {
    id: "solution",
    meaning: "the solution",
    label: Label::Computed(|_, _| Math::Hat('x')),
    spellings: "x b xhat hatx betahat hatbeta beta thetahat coefficients fit line answer",
    symbols: "x",
    shape: (Extent::Unknowns, Extent::One),
    equivalence: Equivalence::AnySolution,
    ways: &[
        by_equations(by_elimination).written(elimination_lines),
        Way::new(&[Inverse, Atb], by_inverse)
            .taken_by(&[Method::Inverse])
            .written(named_lines),
        Way::new(&[Sxx, Sxy, MeanX, MeanY], by_spreads)
            .taken_by(Method::BY_SPREADS)
            .written(slope_first_lines),
        Way::new(&[R, Qtb], by_elimination)
            .taken_by(Method::BY_GRAM_SCHMIDT)
            .shortcut(exact_from_qr, &[])
            .written(elimination_lines),
        by_equations(|inputs| cross_multiplied(inputs, false)),
        by_equations(|inputs| cross_multiplied(inputs, true)),
        by_equations(|inputs| into_second_equation(inputs, 0)),
        by_equations(|inputs| into_second_equation(inputs, 1)),
        Way::new(&[Ata, Atb, Determinant], by_cramers_rule),
        Way::new(&[Sxx, Sxy, Syy, Count, MeanX, MeanY], by_correlation),
    ],
    ..Descriptor::NUMBER
};

const fn by_equations(trace: fn(&Inputs) -> Option<Matrix<Trace>>) -> Way {
    Way::new(&[Equations], trace).shortcut(exact_from_equations, &[])
}

/// A wrong system with many solutions leads nowhere, if the right one has just one.
fn particular(work: &Work, solutions: Solutions) -> Option<Matrix> {
    if !solutions.free.is_empty() && work.problem.has_unique_fit() {
        return None;
    }
    Some(solutions.particular)
}

fn exact_from_equations(inputs: &Inputs) -> Option<Matrix> {
    let work = inputs.work;
    if work.is_unpatched() {
        return Some(work.problem.fit()?.particular.clone());
    }
    let Some(equations) = work.given(&Equations) else {
        return particular(work, solve_gram(work.gram()?)?);
    };
    let unknowns = equations.columns().checked_sub(1)?;
    let left = equations.select_columns(0..unknowns);
    particular(
        work,
        math::solve(&left, &equations.select_columns([unknowns]))?,
    )
}

fn exact_from_qr(inputs: &Inputs) -> Option<Matrix> {
    let work = inputs.work;
    if work.is_unpatched() {
        return exact_from_equations(inputs);
    }
    particular(work, math::solve(&work.value(&R)?, &work.value(&Qtb)?)?)
}

/// The augmented matrix that the way in hand starts from.
fn system(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let system = if inputs.work.sources(inputs.quantity).contains(&R) {
        inputs.entries(&R)?.beside(&inputs.entries(&Qtb)?)?
    } else {
        inputs.entries(&Equations)?
    };
    if system.columns() != inputs.problem().unknowns() + 1 {
        return None;
    }
    Some(system)
}

fn usual_elimination(inputs: &Inputs) -> Option<Elimination> {
    let order: Vec<usize> = (0..inputs.problem().unknowns()).collect();
    Elimination::new(system(inputs)?, Clearing::ByMultiplier, &order)
}

fn by_elimination(inputs: &Inputs) -> Option<Matrix<Trace>> {
    Some(Matrix::vector(usual_elimination(inputs)?.solution()))
}

fn elimination_lines(inputs: &Inputs, _: &Matrix<Trace>) -> Option<Vec<Math>> {
    let problem = inputs.problem();
    let start = system(inputs)?.map(|entry| entry.value().clone());
    let mut lines: Vec<Math> = (0..start.rows())
        .map(|i| row![row_name(i), ":  ", equation(problem, start.row(i))])
        .collect();
    for (operation, row) in usual_elimination(inputs)?.moves {
        lines.push(match &operation {
            RowOperation::Swap(..) => row_operation(&operation),
            // A root as a factor is harder to read than the equation that it gives.
            RowOperation::Combine { factors, .. } if !factors.iter().all(Number::is_exact) => {
                row!["so ", equation(problem, &row)]
            }
            RowOperation::Combine { .. } => {
                row![
                    row_operation(&operation),
                    " gives ",
                    equation(problem, &row)
                ]
            }
        });
    }
    Some(lines)
}

/// With `last_first`, the last unknown is the first to be eliminated.
fn cross_multiplied(inputs: &Inputs, last_first: bool) -> Option<Matrix<Trace>> {
    let mut system = system(inputs)?;
    let count = system.columns() - 1;
    let mut order: Vec<usize> = (0..count).collect();
    if last_first {
        order.reverse();
        system = system.select_rows((0..system.rows()).rev());
    }
    let system = system.select_columns(order.iter().copied().chain([count]));
    let solution = Elimination::new(system, Clearing::ByCrossMultiplying, &order)?.solution();
    // Reversing is its own inverse.
    Some(Matrix::vector(solution).select_rows(order))
}

/// Of two unknowns, `last` is found by putting the other into the other's own equation.
fn into_second_equation(inputs: &Inputs, last: usize) -> Option<Matrix<Trace>> {
    let system = system(inputs)?;
    if system.size() != (2, 3) {
        return None;
    }
    let first = 1 - last;
    let solution = cross_multiplied(inputs, last == 1)?;
    let known = system[(first, first)].times(&solution[(first, 0)]);
    let value = system[(first, 2)]
        .minus(&known)
        .over(&system[(first, last)])?;
    Some(solution.with_entry((last, 0), value))
}

fn by_inverse(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let inverse = inputs.entries(&Inverse)?;
    let right_side = inputs.entries(&Atb)?;
    if right_side.size() != (inverse.columns(), 1) {
        return None;
    }
    let rows = 0..inverse.rows();
    Some(Matrix::vector(
        rows.map(|i| Trace::dot(inverse.row(i), right_side.entries())),
    ))
}

fn by_cramers_rule(inputs: &Inputs) -> Option<Matrix<Trace>> {
    let system = inputs.entries(&Ata)?.beside(&inputs.entries(&Atb)?)?;
    let determinant = inputs.number(&Determinant)?;
    let count = system.columns().checked_sub(1)?;
    complete(&Matrix::from_fn(count, 1, |unknown, _| {
        let columns = (0..count).map(|j| if j == unknown { count } else { j });
        let numerator = expanded(&system.select_columns(columns))?;
        numerator.noted(Note::Numerator(unknown)).over(&determinant)
    }))
}

fn by_spreads(inputs: &Inputs) -> Option<Matrix<Trace>> {
    through_the_means(inputs, inputs.number(&Sxy)?.over(&inputs.number(&Sxx)?)?)
}

/// The slope is r·sy/sx.
fn by_correlation(inputs: &Inputs) -> Option<Matrix<Trace>> {
    inputs.problem().model.line()?;
    let spreads = inputs.number(&Sxx)?.times(&inputs.number(&Syy)?);
    let correlation = inputs
        .number(&Sxy)?
        .over(&spreads.root()?)?
        .noted(Note::Plain);
    let ratio = standard_deviation(inputs, &Syy)?.over(&standard_deviation(inputs, &Sxx)?)?;
    through_the_means(inputs, correlation.times(&ratio))
}

fn standard_deviation(inputs: &Inputs, spread: &Quantity) -> Option<Trace> {
    let freedom = inputs.number(&Count)?.minus(&constant(1));
    Some(
        inputs
            .number(spread)?
            .over(&freedom)?
            .root()?
            .noted(Note::Plain),
    )
}

fn through_the_means(inputs: &Inputs, slope: Trace) -> Option<Matrix<Trace>> {
    let problem = inputs.problem();
    let (constant_at, slope_at) = problem.model.line()?;
    let rise = slope.noted(Note::Plain).times(&inputs.number(&MeanX)?);
    let mut intercept = inputs.number(&MeanY)?.minus(&rise);
    let constant_entry = &problem.rows.design[(0, constant_at)];
    if *constant_entry != Number::ONE {
        intercept = intercept.over(&Trace::given(constant_entry))?;
    }
    Some(Matrix::vector([intercept.clone(), intercept]).with_entry((slope_at, 0), slope))
}

fn named_lines(inputs: &Inputs, traces: &Matrix<Trace>) -> Option<Vec<Math>> {
    let named = inputs.problem().model.unknowns.iter().zip(traces.entries());
    Some(
        named
            .map(|(name, trace)| row![Math::name(name), Operator::Equals, trace.line()])
            .collect(),
    )
}

fn slope_first_lines(inputs: &Inputs, traces: &Matrix<Trace>) -> Option<Vec<Math>> {
    let mut lines = named_lines(inputs, traces)?;
    let (_, slope_at) = inputs.problem().model.line()?;
    lines.swap(0, slope_at);
    Some(lines)
}
