//! Data that is typed, and not read from a file.

use crate::document::{Fault, Key};
use crate::math::{Matrix, Number};
use crate::notation::{self, Error, ErrorKind, Evaluator, Expression, Kind, NoNames, Vocabulary};

fn evaluate(evaluator: &mut Evaluator, expression: &Expression) -> Result<Matrix, Error> {
    Ok(evaluator
        .numbers(expression)?
        .map(|typed| typed.value.clone()))
}

fn read(
    key: Key,
    text: &str,
    interpret: impl Fn(&mut Evaluator, &Expression) -> Result<Matrix, Error>,
    fits: impl Fn(&Matrix) -> bool,
) -> Result<Matrix, Fault> {
    let result = notation::read_with(
        text,
        &Vocabulary::default(),
        false,
        |expression| interpret(&mut Evaluator::new(text, &NoNames), expression),
        fits,
    );
    result.map_err(|error| match error.kind {
        ErrorKind::Blank => Fault::new("This is empty. Give its numbers.").in_value_of(key),
        _ => Fault::in_text(text, error).in_value_of(key),
    })
}

/// A list or a matrix, read in a way that `fits` if there is one.
pub(super) fn numbers(
    key: Key,
    text: &str,
    fits: impl Fn(&Matrix) -> bool,
) -> Result<Matrix, Fault> {
    read(key, text, evaluate, fits)
}

/// A row for each point. Each pair of brackets is one point, even in `(1,5; 2) (2,5; 3)`.
pub(super) fn points(text: &str) -> Result<Matrix, Fault> {
    read(
        Key::Points,
        text,
        |evaluator, list| evaluate_points(evaluator, list, text),
        |points| points.columns() > 1 && points.rows() > 1,
    )
}

fn evaluate_points(
    evaluator: &mut Evaluator,
    list: &Expression,
    text: &str,
) -> Result<Matrix, Error> {
    let entries = list.entries();
    if !entries
        .iter()
        .all(|entry| matches!(entry.kind, Kind::Grid(_)))
    {
        return evaluate(evaluator, list);
    }
    let mut rows = Vec::new();
    for entry in &entries {
        rows.push(coordinates(evaluator, entry, text)?);
    }
    for (row, entry) in rows.iter().zip(&entries) {
        if row.len() != rows[0].len() {
            let ragged = ErrorKind::RaggedRows {
                first: rows[0].len(),
                found: row.len(),
            };
            return Err(ragged.at(entry.span.clone()));
        }
    }
    Matrix::from_rows(rows).ok_or_else(|| ErrorKind::SizeMismatch.at(list.span.clone()))
}

fn coordinates(
    evaluator: &mut Evaluator,
    point: &Expression,
    text: &str,
) -> Result<Vec<Number>, Error> {
    let span = point.span.clone();
    if text.get(span.clone()).is_some_and(may_hold_thousands) {
        return Err(ErrorKind::Ambiguous("thousands".into(), "two coordinates".into()).at(span));
    }
    let coordinates = evaluate(evaluator, point)?.upright();
    if coordinates.columns() != 1 {
        return Err(ErrorKind::SizeMismatch.at(span));
    }
    Ok(coordinates.entries().to_vec())
}

/// As in `(1,200, 3)`, where one comma has a space after it and another has three digits.
fn may_hold_thousands(point: &str) -> bool {
    let mut after_commas = point.split(',').skip(1);
    point.contains(", ")
        && after_commas.any(|part| part.bytes().take_while(u8::is_ascii_digit).count() == 3)
}
