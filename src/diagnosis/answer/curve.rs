//! A solution that is typed as the fitted curve, such as `y = 1/3 + 3x/2`.

use crate::math::{self, Matrix, Number};
use crate::notation::{Error, ErrorKind, Evaluator, Expression, Kind, Monomial, Polynomial, Typed};
use crate::problem::Model;

/// The values of the unknowns that make the model into `curve`, which is written in `text`.
pub(super) fn unknowns_of(
    model: &Model,
    curve: &Expression,
    text: &str,
) -> Result<Matrix<Typed>, Error> {
    let zero = right_minus_left(model, curve, text)?;
    let scale = scale_to_model(model, &zero).ok_or_else(|| not_of_model(model, curve))?;
    let fitted = zero
        .times(&scale.into())
        .and_then(|zero| zero.plus(&model.target))
        .map_err(|kind| kind.at(curve.span.clone()))?;
    combination_of(&model.columns, &fitted).ok_or_else(|| not_of_model(model, curve))
}

fn not_of_model(model: &Model, curve: &Expression) -> Error {
    ErrorKind::CurveNotOfModel(model.text.clone()).at(curve.span.clone())
}

/// A left side that is missing, or is only a label, is the model's own.
fn right_minus_left(model: &Model, curve: &Expression, text: &str) -> Result<Polynomial, Error> {
    let mut evaluator = Evaluator::new(text, model);
    let mut left = model.response.clone();
    let mut right = std::slice::from_ref(curve);
    if let Some([first, rest @ ..]) = curve.as_chain() {
        right = rest;
        if !is_label(first, text) {
            left = Some(evaluator.scalar(first)?);
        }
    }
    let Some(left) = left else {
        return Err(not_of_model(model, curve));
    };
    let Some(right) = evaluator.chain(right)?.as_scalar().cloned() else {
        return Err(not_of_model(model, curve));
    };
    right
        .minus(&left)
        .map_err(|kind| kind.at(curve.span.clone()))
}

/// `f(x)` and `y(x)` are names for the left side.
fn is_label(side: &Expression, text: &str) -> bool {
    let Kind::Product(parts) = &side.kind else {
        return false;
    };
    parts.len() == 2
        && parts.iter().all(|part| part.as_name().is_some())
        && text[..side.span.end].ends_with(')')
}

/// The equation may be any multiple of the model's. A term that only the target has shows which.
fn scale_to_model(model: &Model, zero: &Polynomial) -> Option<Number> {
    for (monomial, factor) in model.target.terms() {
        let mut columns = model.columns.iter();
        if columns.all(|column| column.coefficient(monomial).value.is_zero()) {
            return (-&factor.value).over(&zero.coefficient(monomial).value);
        }
    }
    Some(Number::ONE)
}

/// The factors by which `columns` add up to `sum`.
fn combination_of(columns: &[Polynomial], sum: &Polynomial) -> Option<Matrix<Typed>> {
    let mut monomials: Vec<&Monomial> = Vec::new();
    for (monomial, _) in columns.iter().chain([sum]).flat_map(Polynomial::terms) {
        if !monomials.contains(&monomial) {
            monomials.push(monomial);
        }
    }
    let left = coefficient_table(&monomials, columns);
    let right = coefficient_table(&monomials, std::slice::from_ref(sum));
    let factors = math::solve(&left, &right)?.particular;
    let pairs = columns.iter().zip(factors.entries());
    Some(Matrix::vector(pairs.map(|(column, factor)| {
        with_typed_digits(factor, column, sum)
    })))
}

fn coefficient_table(monomials: &[&Monomial], sums: &[Polynomial]) -> Matrix {
    Matrix::from_fn(monomials.len(), sums.len(), |i, j| {
        sums[j].coefficient(monomials[i]).value
    })
}

/// Where a column is one plain term, its factor keeps the digits that it has in `sum`.
fn with_typed_digits(factor: &Number, column: &Polynomial, sum: &Polynomial) -> Typed {
    let mut last_digit = None;
    if let Some((monomial, _)) = column.as_term() {
        let written = sum.coefficient(monomial);
        if written.value.abs() == factor.abs() {
            last_digit = written.last_digit;
        }
    }
    Typed {
        value: factor.clone(),
        last_digit,
    }
}
