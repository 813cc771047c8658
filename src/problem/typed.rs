//! Data that is typed, and not read from a file.

use crate::document::{Fault, Key};
use crate::math::Matrix;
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
    let interpret =
        |expression: &Expression| interpret(&mut Evaluator::new(text, &NoNames), expression);
    notation::read_with(text, &Vocabulary::default(), false, interpret, fits).map_err(|error| {
        match error.kind {
            ErrorKind::Blank => Fault::new("This is empty. Give its numbers.").in_value_of(key),
            _ => Fault::in_text(text, error).in_value_of(key),
        }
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
    let point = |evaluator: &mut Evaluator, entry: &Expression| {
        let written = text.get(entry.span.clone()).unwrap_or_default();
        let has_group = written
            .split(',')
            .skip(1)
            .any(|part| part.bytes().take_while(u8::is_ascii_digit).count() == 3);
        if has_group && written.contains(", ") {
            return Err(
                ErrorKind::Ambiguous("thousands".into(), "two coordinates".into())
                    .at(entry.span.clone()),
            );
        }
        let coordinates = Some(evaluate(evaluator, entry)?.upright())
            .filter(|coordinates| coordinates.columns() == 1);
        Ok(coordinates
            .ok_or(ErrorKind::SizeMismatch.at(entry.span.clone()))?
            .entries()
            .to_vec())
    };
    let interpret = |evaluator: &mut Evaluator, list: &Expression| {
        let entries = list.entries();
        if !entries
            .iter()
            .all(|entry| matches!(entry.kind, Kind::Grid(_)))
        {
            return evaluate(evaluator, list);
        }
        let rows: Vec<Vec<_>> = entries
            .iter()
            .map(|entry| point(evaluator, entry))
            .collect::<Result<_, _>>()?;
        let odd = rows
            .iter()
            .position(|row| row.len() != rows[0].len())
            .unwrap_or(0);
        let ragged = ErrorKind::RaggedRows {
            first: rows[0].len(),
            found: rows[odd].len(),
        }
        .at(entries[odd].span.clone());
        Matrix::from_rows(rows).ok_or(ragged)
    };
    read(Key::Points, text, interpret, |points| {
        points.columns() > 1 && points.rows() > 1
    })
}
