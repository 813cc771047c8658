//! Choosing among the ways to read a text. The shape that is due may decide; a value never does.

use super::lexer::{Symbol, punctuation};
use super::parser::{Dialect, Spaces, parse_as};
use super::{Error, ErrorKind, Evaluator, Expression, NoNames, Typed, Vocabulary};
use crate::math::Matrix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    Vector(usize),
    Matrix(usize, usize),
}

impl Shape {
    pub fn of_size(rows: usize, columns: usize) -> Self {
        match (rows, columns) {
            (1, 1) => Self::Number,
            (_, 1) => Self::Vector(rows),
            _ => Self::Matrix(rows, columns),
        }
    }

    /// How to type such a value, without a word of its size.
    pub fn example(self) -> &'static str {
        match self {
            Self::Number => "a number, such as 7, -1/2 or 0.25",
            Self::Vector(_) => "a list, such as 4, -1/2, 0.7",
            Self::Matrix(..) => "rows with ; between, such as 4 7; 9 -2",
        }
    }

    /// As in `a list of 3 numbers`.
    pub fn description(self) -> String {
        match self {
            Self::Number => "one number".to_owned(),
            Self::Vector(count) | Self::Matrix(1, count) => format!("a list of {count} numbers"),
            Self::Matrix(rows, columns) => format!("{rows} rows of {columns}"),
        }
    }

    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Number => (1, 1),
            Self::Vector(rows) => (rows, 1),
            Self::Matrix(rows, columns) => (rows, columns),
        }
    }
}

const USUAL: Dialect = Dialect::of(Spaces::Separate);
const fn with_decimal_comma(spaces: Spaces) -> Dialect {
    Dialect {
        spaces,
        decimal_comma: true,
    }
}
const FOR_ONE: [Dialect; 3] = [
    Dialect::of(Spaces::Join),
    with_decimal_comma(Spaces::Join),
    USUAL,
];
const FOR_SEVERAL: [Dialect; 6] = [
    USUAL,
    Dialect::of(Spaces::SeparateMixedNumbers),
    with_decimal_comma(Spaces::Separate),
    Dialect::of(Spaces::SeparateWithinCommas),
    Dialect::of(Spaces::SeparateBesideCommas),
    with_decimal_comma(Spaces::SeparateMixedNumbers),
];

/// Takes the first reading whose result `fits`, or else the usual reading.
pub fn read_with<T>(
    text: &str,
    vocabulary: &Vocabulary,
    one_value_due: bool,
    interpret: impl Fn(&Expression) -> Result<T, Error>,
    fits: impl Fn(&T) -> bool,
) -> Result<T, Error> {
    let (mut usual, mut first_error) = (None, None);
    for &dialect in if one_value_due {
        FOR_ONE.as_slice()
    } else {
        &FOR_SEVERAL
    } {
        match parse_as(text, vocabulary, dialect).and_then(|expression| interpret(&expression)) {
            Ok(reading) if fits(&reading) => return Ok(reading),
            Ok(reading) if dialect.spaces == USUAL.spaces && !dialect.decimal_comma => {
                usual = Some(reading)
            }
            Ok(_) => {}
            Err(error) => match error.kind {
                ErrorKind::Ambiguous(..) if one_value_due || text.contains([' ', ';']) => {
                    return Err(error);
                }
                ErrorKind::Limit(_) | ErrorKind::Undefined(crate::math::Undefined::TooLarge) => {
                    return Err(error);
                }
                _ => first_error = first_error.or(Some(error)),
            },
        }
    }
    usual.ok_or_else(|| first_error.unwrap_or(ErrorKind::SizeMismatch.at(0..text.len())))
}

/// Reads a number, a vector or a matrix. The result may have another shape than the one `due`.
pub fn read_values(text: &str, due: Shape) -> Result<Matrix<Typed>, Error> {
    let fits = |values: &Matrix<Typed>| values.size() == due.size();
    let read = |text: &str| {
        let interpret = |expression: &Expression| {
            let values = Evaluator::new(text, &NoNames).numbers(expression)?;
            Ok(if due.size().1 == 1 {
                values.upright()
            } else {
                values
            })
        };
        read_with(
            text,
            &Vocabulary::default(),
            due == Shape::Number,
            interpret,
            fits,
        )
    };
    let whole = read(text);
    match text.rmatch_indices(['=', '≈']).next() {
        // What stands before the last `=` may be working that only a person can read.
        Some((at, sign)) if !whole.as_ref().is_ok_and(fits) => {
            let start = at + sign.len();
            match (read(&text[start..]), whole) {
                (Ok(last), Ok(whole)) if !fits(&last) => Ok(whole),
                (Err(_), Ok(whole)) => Ok(whole),
                (last, _) => last.map_err(|error| error.shifted(start)),
            }
        }
        _ => whole,
    }
}

pub fn read_number(text: &str) -> Result<Typed, Error> {
    let number = read_values(text, Shape::Number)?.as_scalar().cloned();
    number.ok_or_else(|| Error::other("One number is due here.", 0..text.len()))
}

/// Whether `text` has opened more brackets than it has closed, so that it goes on in the next line.
pub fn unclosed_bracket(text: &str) -> bool {
    let change = |c: char| match punctuation(c) {
        Some(Symbol::Open(bracket)) if bracket != '<' => 1,
        Some(Symbol::Close(bracket)) if bracket != '<' => -1,
        _ => 0,
    };
    text.chars().map(change).sum::<i64>() > 0
        || text.matches("\\begin").count() > text.matches("\\end").count()
}
