//! Linear equations in the unknowns, as rows of an augmented matrix.

use crate::math::Matrix;
use crate::notation::{
    self, Error, ErrorKind, Evaluator, Expression, Polynomial, Span, Typed, Vocabulary, print,
};
use crate::problem::Problem;

/// A name that is not an unknown points to a model that is not this one.
pub(super) fn with_model_advice(problem: &Problem, error: Error) -> Error {
    let ErrorKind::UnknownName(name) = &error.kind else {
        return error;
    };
    let kind = ErrorKind::NameNotInModel {
        model: problem.model.text.clone(),
        name: name.clone(),
        unknowns: print::list(&problem.model.unknowns),
    };
    kind.at(error.span)
}

/// The coefficients of the unknowns, and then the constant.
fn coefficients(problem: &Problem, sum: &Polynomial, span: &Span) -> Result<Vec<Typed>, Error> {
    let Ok((factors, rest)) = sum.linear_in(&problem.model.unknowns) else {
        return Err(not_linear(span));
    };
    factors
        .iter()
        .chain([&rest])
        .map(|part| part.as_constant().ok_or_else(|| not_linear(span)))
        .collect()
}

fn not_linear(span: &Span) -> Error {
    Error::other(
        "Each unknown may only be multiplied by a number here.",
        span.clone(),
    )
}

fn read<T>(
    problem: &Problem,
    text: &str,
    interpret: impl Fn(&mut Evaluator, &Expression) -> Result<T, Error>,
) -> Result<T, Error> {
    let unknowns = &problem.model.unknowns;
    notation::read_with(
        text,
        &Vocabulary::of(unknowns),
        true,
        |expression| interpret(&mut Evaluator::new(text, unknowns), expression),
        |_| true,
    )
    .map_err(|error| with_model_advice(problem, error))
}

/// Any number of equations, in letters, as matrices, or as the augmented matrix alone.
pub(super) fn read_system(problem: &Problem, text: &str) -> Result<Matrix<Typed>, Error> {
    if !text.contains(['=', '≈', '＝']) {
        return read_augmented(problem, text);
    }
    read(problem, text, |evaluator, list| {
        let mut rows = Vec::new();
        for equation in list.entries() {
            rows.extend(rows_of(problem, evaluator, equation)?);
        }
        Matrix::from_rows(rows).ok_or(ErrorKind::SizeMismatch.at(0..text.len()))
    })
}

fn read_augmented(problem: &Problem, text: &str) -> Result<Matrix<Typed>, Error> {
    let unknowns = problem.unknowns();
    let shape = notation::Shape::of_size(unknowns, unknowns + 1);
    match notation::read_values(&text.replace('|', " "), shape) {
        Ok(rows) if rows.columns() == unknowns + 1 => Ok(rows),
        _ => Err(needs_equals(problem, 0..text.len())),
    }
}

/// An equation between vectors gives a row for each of their entries.
fn rows_of(
    problem: &Problem,
    evaluator: &mut Evaluator,
    equation: &Expression,
) -> Result<Vec<Vec<Typed>>, Error> {
    let span = &equation.span;
    let Some([left, right @ ..]) = equation.as_chain() else {
        return Err(needs_equals(problem, span.clone()));
    };
    let left = evaluator.value(left)?.upright();
    let right = evaluator.chain(right)?.upright();
    if left.size() != right.size() {
        return Err(ErrorKind::SizeMismatch.at(span.clone()));
    }
    let mut rows = Vec::new();
    for (left, right) in left.entries().iter().zip(right.entries()) {
        let difference = left
            .clone()
            .minus(right)
            .map_err(|kind| kind.at(span.clone()))?;
        let mut row = coefficients(problem, &difference, span)?;
        // The constant belongs on the right side.
        let constant = &mut row[problem.unknowns()];
        constant.value = -&constant.value;
        rows.push(row);
    }
    Ok(rows)
}

fn needs_equals(problem: &Problem, span: Span) -> Error {
    let terms = problem
        .model
        .unknowns
        .iter()
        .take(2)
        .zip([2, 5])
        .map(|(name, factor)| (factor.into(), name.clone()));
    Error::other(
        format!(
            "An equation needs an = sign, as in {} = 7.",
            print::combination(terms, print::exact)
        ),
        span,
    )
}

/// One equation.
pub fn read_equation(problem: &Problem, text: &str) -> Result<Vec<Typed>, Error> {
    let rows = read_system(problem, text)?;
    if rows.rows() == 1 {
        Ok(rows.row(0).to_vec())
    } else {
        Err(Error::other("Type one equation at a time.", 0..text.len()))
    }
}

/// An expression in the unknowns, as one row. It may be set equal to 0.
pub(super) fn read_expression(problem: &Problem, text: &str) -> Result<Matrix<Typed>, Error> {
    let start = text
        .rfind('=')
        .filter(|&at| text[at + 1..].trim() != "0")
        .map_or(0, |at| at + 1);
    let rest = &text[start..];
    let text = rest.split_once('=').map_or(rest, |(left, _)| left);
    let row = read(problem, text, |evaluator, sum| {
        coefficients(problem, &evaluator.scalar(sum)?, &sum.span)
    });
    Ok(Matrix::vector(row.map_err(|error| error.shifted(start))?).transpose())
}
