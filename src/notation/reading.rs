//! Choosing among the ways to read a text. The shape that is due may decide; a value never does.

use super::parser::{Dialect, Spaces, parse_as};
use super::token::{Symbol, punctuation};
use super::{Error, ErrorKind, Evaluator, Expression, NoNames, Shape, Typed, Vocabulary};
use crate::math::{Matrix, Undefined};

const USUAL: Dialect = Dialect::with_point(Spaces::Separate);
/// The dialects to try where one value is due, from the most likely.
const FOR_ONE: &[Dialect] = &[
    Dialect::with_point(Spaces::Join),
    Dialect::with_comma(Spaces::Join),
    USUAL,
];
/// The dialects to try for a list or a matrix, from the most likely.
const FOR_SEVERAL: &[Dialect] = &[
    USUAL,
    Dialect::with_point(Spaces::SeparateMixedNumbers),
    Dialect::with_comma(Spaces::Separate),
    Dialect::with_point(Spaces::SeparateWithinCommas),
    Dialect::with_point(Spaces::SeparateBesideCommas),
    Dialect::with_comma(Spaces::SeparateMixedNumbers),
];

/// Takes the first reading whose result `fits`, or else the usual reading.
pub fn read_with<T>(
    text: &str,
    vocabulary: &Vocabulary,
    one_value_due: bool,
    interpret: impl Fn(&Expression) -> Result<T, Error>,
    fits: impl Fn(&T) -> bool,
) -> Result<T, Error> {
    let dialects = if one_value_due { FOR_ONE } else { FOR_SEVERAL };
    let mut usual_reading = None;
    let mut first_error = None;
    for &dialect in dialects {
        match parse_as(text, vocabulary, dialect).and_then(|expression| interpret(&expression)) {
            Ok(reading) if fits(&reading) => return Ok(reading),
            Ok(reading) if dialect == USUAL => usual_reading = Some(reading),
            Err(error) if ends_search(&error, text, one_value_due) => return Err(error),
            Err(error) if first_error.is_none() => first_error = Some(error),
            Ok(_) | Err(_) => {}
        }
    }
    if let Some(reading) = usual_reading {
        return Ok(reading);
    }
    Err(first_error.unwrap_or(ErrorKind::SizeMismatch.at(0..text.len())))
}

/// Whether no other dialect should be tried after this error.
fn ends_search(error: &Error, text: &str, one_value_due: bool) -> bool {
    match error.kind {
        // Another dialect would only guess. But a bare `1,234` may be the list that is due.
        ErrorKind::Ambiguous(..) => one_value_due || text.contains([' ', ';']),
        // Each dialect would take as long to fail.
        ErrorKind::Limit(_) | ErrorKind::Undefined(Undefined::TooLarge) => true,
        _ => false,
    }
}

/// Reads a number, a vector or a matrix. The result may have another shape than the one `due`.
pub fn read_values(text: &str, due: Shape) -> Result<Matrix<Typed>, Error> {
    let whole = read_whole(text, due);
    if whole.as_ref().is_ok_and(|values| has_shape(values, due)) {
        return whole;
    }
    // What stands before the last `=` may be working that only a person can read.
    let Some((_, last_side)) = text.rsplit_once(['=', '≈']) else {
        return whole;
    };
    let last = read_whole(last_side, due);
    if whole.is_ok() && !last.as_ref().is_ok_and(|values| has_shape(values, due)) {
        return whole;
    }
    last.map_err(|error| error.shifted(text.len() - last_side.len()))
}

fn read_whole(text: &str, due: Shape) -> Result<Matrix<Typed>, Error> {
    read_with(
        text,
        &Vocabulary::default(),
        due == Shape::Number,
        |expression| numbers_in(text, expression, due),
        |values| has_shape(values, due),
    )
}

fn numbers_in(text: &str, expression: &Expression, due: Shape) -> Result<Matrix<Typed>, Error> {
    let values = Evaluator::new(text, &NoNames).numbers(expression)?;
    let (_, columns_due) = due.size();
    if columns_due == 1 {
        return Ok(values.upright()); // A vector may be typed as a row.
    }
    Ok(values)
}

fn has_shape(values: &Matrix<Typed>, shape: Shape) -> bool {
    values.size() == shape.size()
}

pub fn read_number(text: &str) -> Result<Typed, Error> {
    match read_values(text, Shape::Number)?.as_scalar() {
        Some(number) => Ok(number.clone()),
        None => Err(Error::other("One number is due here.", 0..text.len())),
    }
}

/// Whether `text` has opened more brackets than it has closed, so that it goes on in the next line.
pub fn unclosed_bracket(text: &str) -> bool {
    let mut depth = 0i64;
    for symbol in text.chars().filter_map(punctuation) {
        match symbol {
            // These may be comparisons, which have no partner.
            Symbol::Open('<') | Symbol::Close('<') => {}
            Symbol::Open(_) => depth += 1,
            Symbol::Close(_) => depth -= 1,
            _ => {}
        }
    }
    depth > 0 || text.matches("\\begin").count() > text.matches("\\end").count()
}
