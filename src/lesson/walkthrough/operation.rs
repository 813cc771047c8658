//! Reading a row operation: `R2 = R2 - 2R1`, `R2 - 2R1 -> R2`, `R2/2` or `R1 <-> R2`.

use crate::diagnosis::Answer;
use crate::math::{Number, RowOperation};
use crate::notation::{self, Error, ErrorKind, Evaluator, Vocabulary, print};
use crate::problem::Problem;
use crate::recipe::Quantity;

const SWAP_SIGNS: [&str; 4] = ["<->", "<=>", "↔", "⇄"];
const ASSIGNMENT_SIGNS: [&str; 6] = ["->", "→", "<-", "←", ":=", "="];

/// Whether `text` names a row, as R2 or r_1, and is not a solution in names of that form.
pub(in crate::lesson) fn is_operation(problem: &Problem, text: &str) -> bool {
    names_a_row(text) && Answer::read(problem, &Quantity::Solution, text).is_err()
}

fn names_a_row(text: &str) -> bool {
    text.match_indices(['r', 'R']).any(|(at, _)| {
        let index = text[at + 1..].trim_start_matches(['_', ' ', '{']);
        !text[..at].ends_with(char::is_alphabetic) && index.starts_with(char::is_numeric)
    })
}

pub(super) fn read_operation(text: &str, rows: usize) -> Result<RowOperation, Error> {
    let reader = Reader {
        text,
        names: (1..=rows).map(|row| format!("R{row}")).collect(),
    };
    match split_at_any(text, &SWAP_SIGNS).or(swap_in_words(text)) {
        Some((first, second)) => reader.swap(first, second),
        None => reader.combination(),
    }
}

fn split_at_any<'a>(text: &'a str, signs: &[&str]) -> Option<(&'a str, &'a str)> {
    signs.iter().find_map(|sign| text.split_once(sign))
}

/// The two rows of `swap R1 and R2`.
fn swap_in_words(text: &str) -> Option<(&str, &str)> {
    let (verb, rows) = text.trim().split_once(' ')?;
    if !verb.eq_ignore_ascii_case("swap") {
        return None;
    }
    let (first, second) = rows.trim().split_once([' ', ','])?;
    Some((first, second.trim().trim_start_matches("and")))
}

struct Reader<'a> {
    text: &'a str,
    /// Of the rows.
    names: Vec<String>,
}

/// One side of an operation.
struct Side {
    /// One for each row.
    factors: Vec<Number>,
    /// The row that is named first.
    first_row: usize,
}

impl Reader<'_> {
    fn swap(&self, first: &str, second: &str) -> Result<RowOperation, Error> {
        let are_whole_rows = self.is_one_row(first) && self.is_one_row(second);
        let first = self.side(first)?.first_row;
        let second = self.side(second)?.first_row;
        if !are_whole_rows {
            return Err(self.error("Exchange two rows as they are, as in R1 <-> R2."));
        }
        if first == second {
            return Err(self.error("Name two different rows to exchange."));
        }
        Ok(RowOperation::Swap(first, second))
    }

    fn combination(&self) -> Result<RowOperation, Error> {
        let (target, value) = match split_at_any(self.text, &ASSIGNMENT_SIGNS) {
            Some((left, right)) if self.is_one_row(left) => (left, right),
            Some((left, right)) if self.is_one_row(right) => (right, left),
            Some(_) => {
                return Err(
                    self.error("Put the row that changes on one side, as in R2 = R2 - 2R1.")
                );
            }
            // With no such sign, the first row that is named is the one that changes.
            None => (self.text, self.text),
        };
        Ok(RowOperation::Combine {
            row: self.side(target)?.first_row,
            factors: self.side(value)?.factors,
        })
    }

    fn error(&self, message: &str) -> Error {
        Error::other(message, 0..self.text.len())
    }

    fn is_one_row(&self, side: &str) -> bool {
        let name = notation::canonical_name(side.trim());
        self.names.iter().any(|row| row.eq_ignore_ascii_case(&name))
    }

    /// An error points into the whole text.
    fn side(&self, side: &str) -> Result<Side, Error> {
        let mut error = match self.read_side(side) {
            Ok(side) => return Ok(side),
            Err(error) => error,
        };
        if matches!(error.kind, ErrorKind::UnknownName(_)) {
            let message = format!("The rows are {}.", print::list(&self.names));
            error = Error::other(message, error.span);
        }
        Err(error.shifted(self.text.find(side).unwrap_or(0)))
    }

    fn read_side(&self, side: &str) -> Result<Side, Error> {
        let names = &self.names;
        let expression = notation::parse(side, &Vocabulary::of(names))?;
        let first_row = expression
            .names()
            .first()
            .and_then(|(name, _)| names.iter().position(|row| row == name));
        let polynomial = Evaluator::new(side, names).scalar(&expression)?;
        let factors = match polynomial.linear_in(names) {
            Ok((factors, rest)) if rest.is_zero() => factors
                .iter()
                .map(|factor| Some(factor.as_constant()?.value))
                .collect(),
            _ => None,
        };
        match (factors, first_row) {
            (Some(factors), Some(first_row)) => Ok(Side { factors, first_row }),
            _ => Err(Error::other(
                "Use only rows times numbers, as in R2 = R2 - 2R1.",
                0..side.len(),
            )),
        }
    }
}
