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
    let not_linear = || {
        Error::other(
            "Each unknown may only be multiplied by a number here.",
            span.clone(),
        )
    };
    let (factors, rest) = sum
        .linear_in(&problem.model.unknowns)
        .map_err(|_| not_linear())?;
    factors
        .iter()
        .chain([&rest])
        .map(|part| part.as_constant().ok_or_else(not_linear))
        .collect()
}

fn read<T>(
    problem: &Problem,
    text: &str,
    interpret: impl Fn(&mut Evaluator, &Expression) -> Result<T, Error>,
) -> Result<T, Error> {
    let unknowns = &problem.model.unknowns;
    let interpret =
        |expression: &Expression| interpret(&mut Evaluator::new(text, unknowns), expression);
    notation::read_with(text, &Vocabulary::of(unknowns), true, interpret, |_| true)
        .map_err(|error| with_model_advice(problem, error))
}

/// Any number of equations, in letters, as matrices, or as the augmented matrix alone.
pub(super) fn read_system(problem: &Problem, text: &str) -> Result<Matrix<Typed>, Error> {
    let unknowns = problem.unknowns();
    if !text.contains(['=', '≈', '＝']) {
        let augmented = notation::read_values(
            &text.replace('|', " "),
            notation::Shape::of_size(unknowns, unknowns + 1),
        );
        return augmented
            .ok()
            .filter(|rows| rows.columns() == unknowns + 1)
            .ok_or_else(|| needs_equals(problem, 0..text.len()));
    }
    let system = |evaluator: &mut Evaluator, list: &Expression| {
        let mut rows = Vec::new();
        for equation in list.entries() {
            let [left, right @ ..] = equation.as_chain().unwrap_or_default() else {
                return Err(needs_equals(problem, equation.span.clone()));
            };
            let here = |kind: ErrorKind| kind.at(equation.span.clone());
            let sides = evaluator
                .value(left)?
                .upright()
                .zip_with(&evaluator.chain(right)?.upright(), |left, right| {
                    left.clone().minus(right)
                });
            for difference in sides.ok_or(here(ErrorKind::SizeMismatch))?.entries() {
                let mut row =
                    coefficients(problem, &difference.clone().map_err(here)?, &equation.span)?;
                row[unknowns].value = -&row[unknowns].value;
                rows.push(row);
            }
        }
        Matrix::from_rows(rows).ok_or(ErrorKind::SizeMismatch.at(0..text.len()))
    };
    read(problem, text, system)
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
    let text = text[start..].split('=').next().unwrap_or_default();
    let row = read(problem, text, |evaluator, sum| {
        coefficients(problem, &evaluator.scalar(sum)?, &sum.span)
    });
    Ok(Matrix::vector(row.map_err(|error| error.shifted(start))?).transpose())
}
