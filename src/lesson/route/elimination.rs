//! Solving by row operations on the augmented matrix.

use super::{Place, Route, Turn, prose, right, unreadable};
use crate::diagnosis::{Answer, operation_cause, read_equation, row_cause};
use crate::document::{Document, Figure, Grid, Piece, Tone};
use crate::lesson::Command;
use crate::math::{Matrix, RowOperation};
use crate::notation::{
    self, Closeness, Error, ErrorKind, Evaluator, Shape, Typed, Vocabulary, print,
};
use crate::problem::Problem;
use crate::recipe::{Quantity, operation_text, solution_text};

pub(super) struct Elimination {
    matrix: Matrix,
    before: Vec<Matrix>,
    /// An operation whose new row has not been typed yet.
    pending: Option<RowOperation>,
}

/// Whether `text` names a row, as R2 or r_1, and is not a solution in names of that form.
pub(in crate::lesson) fn is_operation(problem: &Problem, text: &str) -> bool {
    let names_a_row = text.match_indices(['r', 'R']).any(|(at, _)| {
        let index = text[at + 1..].trim_start_matches(['_', ' ', '{']);
        !text[..at].ends_with(char::is_alphabetic) && index.starts_with(char::is_numeric)
    });
    names_a_row && Answer::read(problem, &Quantity::Solution, text).is_err()
}

/// `R2 = R2 - 2R1`, `R2 - 2R1 -> R2`, `R2/2`, `R1 <-> R2`.
fn read_operation(text: &str, rows: usize) -> Result<RowOperation, Error> {
    let names: Vec<String> = (1..=rows).map(|row| format!("R{row}")).collect();
    let here = |message: &str| Error::other(message, 0..text.len());
    // The factor of each row in a side, and the row that is named first.
    let side = |side: &str| {
        let read = || {
            let expression = notation::parse(side, &Vocabulary::of(&names))?;
            let first = expression
                .names()
                .first()
                .and_then(|(name, _)| names.iter().position(|own| own == name));
            let parts = Evaluator::new(side, &names)
                .scalar(&expression)?
                .linear_in(&names)
                .ok()
                .filter(|(_, rest)| rest.is_zero());
            let factors = parts.and_then(|(factors, _)| {
                factors
                    .iter()
                    .map(|factor| Some(factor.as_constant()?.value))
                    .collect::<Option<Vec<_>>>()
            });
            factors.zip(first).ok_or(Error::other(
                "Use only rows times numbers, as in R2 = R2 - 2R1.",
                0..side.len(),
            ))
        };
        read()
            .map_err(|error| match &error.kind {
                ErrorKind::UnknownName(_) => {
                    Error::other(format!("The rows are {}.", print::list(&names)), error.span)
                }
                _ => error,
            })
            .map_err(|error| error.shifted(text.find(side).unwrap_or(0)))
    };
    let split = |signs: &[&str]| signs.iter().find_map(|sign| text.split_once(sign));
    let spoken = text
        .trim()
        .strip_prefix("swap ")
        .and_then(|rest| rest.trim().split_once([' ', ',']))
        .map(|(a, b)| (a, b.trim().trim_start_matches("and")));
    if let Some((first, second)) = split(&["<->", "<=>", "↔", "⇄"]).or(spoken) {
        let (first, second) = (side(first)?.1, side(second)?.1);
        return if first == second {
            Err(here("Name two different rows to exchange."))
        } else {
            Ok(RowOperation::Swap(first, second))
        };
    }
    let is_one_row = |text: &str| {
        names
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&notation::canonical_name(text.trim())))
    };
    let (target, value) = match split(&["->", "→", "<-", "←", ":=", "="]) {
        Some((left, right)) if is_one_row(left) => (left, right),
        Some((left, right)) if is_one_row(right) => (right, left),
        Some(_) => {
            return Err(here(
                "Put the row that changes on one side, as in R2 = R2 - 2R1.",
            ));
        }
        None => (text, text),
    };
    Ok(RowOperation::Combine {
        row: side(target)?.1,
        factors: side(value)?.0,
    })
}

impl Elimination {
    pub fn new(matrix: Matrix) -> Self {
        Self {
            matrix,
            before: Vec::new(),
            pending: None,
        }
    }

    fn read_row(&self, text: &str) -> Result<Vec<Typed>, Error> {
        let row = notation::read_values(
            &text.replace('|', " "),
            Shape::Vector(self.matrix.columns()),
        )?;
        if row.size() == (self.matrix.columns(), 1) {
            return Ok(row.entries().to_vec());
        }
        Err(Error::other(
            format!(
                "A row has {} numbers, with its right side.",
                self.matrix.columns()
            ),
            0..text.len(),
        ))
    }

    fn apply(&mut self, place: &Place, operation: &RowOperation) -> Turn {
        let next = operation.apply(&self.matrix);
        if next.entries().iter().any(|entry| entry.digits() > 200) {
            return Turn::Unreadable(Document::hint(
                "That would make the numbers far too long. Try smaller factors.",
            ));
        }
        self.before.push(std::mem::replace(&mut self.matrix, next));
        self.pending = None;
        match RowOperation::suggest(&self.matrix) {
            None if place.problem.has_unique_fit() => {
                let values = self.matrix.select_columns([self.matrix.columns() - 1]);
                Turn::Answer(solution_text(
                    &place.marking.problem,
                    &values.map(print::full),
                ))
            }
            _ => right(format!("Done: {}.", operation_text(operation))),
        }
    }
}

impl Route for Elimination {
    fn prompt(&self, _: &Place) -> Document {
        prose(match (&self.pending, RowOperation::suggest(&self.matrix)) {
            (Some(operation), _) => format!("Work out {}, and type the new row. Or type :auto to have it done for you.", operation_text(operation)),
            (None, Some(_)) => "Type a row operation. Aim for 1 on the diagonal and 0 elsewhere, or type the solution once you can see it.".into(),
            (None, None) => "The matrix is as simple as it gets. Now type the solution.".into(),
        })
    }

    fn entry(&self, _: &Place) -> (String, String) {
        match &self.pending {
            Some(RowOperation::Combine { row, .. }) => (
                format!("new R{}", row + 1),
                "the whole row, such as 0 4 7".into(),
            ),
            _ => (String::new(), "R2 = R2 - 3R1, R2/4 or R1 <-> R2".into()),
        }
    }

    fn hint(&self, _: &Place) -> Document {
        Document::hint(match (&self.pending, RowOperation::suggest(&self.matrix)) {
            (Some(operation @ RowOperation::Combine { row, factors }), _) => {
                let last = self.matrix.columns() - 1;
                let terms = factors
                    .iter()
                    .zip(self.matrix.column(last))
                    .map(|(factor, entry)| (factor.clone(), format!("({})", print::friendly(entry))));
                let result = print::friendly(&operation.apply(&self.matrix)[(*row, last)]);
                format!(
                    "Go column by column. The right side is {} = {result}.",
                    print::combination(terms, print::friendly)
                )
            }
            (_, Some(operation)) => format!("A good next move is {}.", operation_text(&operation)),
            _ => "Each column with no leading 1 belongs to a free unknown. Write the others in terms of it.".into(),
        })
    }

    fn take(&mut self, place: &Place, line: &str) -> Turn {
        match self.pending.clone() {
            Some(operation) if Command::parse(line) == Some(Command::Auto) => {
                self.apply(place, &operation)
            }
            Some(ref operation @ RowOperation::Combine { row, .. })
                if !is_operation(&place.marking.problem, line) || self.read_row(line).is_ok() =>
            {
                let typed = match read_equation(&place.marking.problem, line)
                    .or_else(|_| self.read_row(line))
                {
                    Ok(typed) => typed,
                    Err(error) => return unreadable(line, error),
                };
                let result = operation.apply(&self.matrix);
                let wrong: Vec<usize> = (0..typed.len())
                    .filter(|&j| !Closeness::of(&typed[j], &result[(row, j)]).agrees())
                    .collect();
                if wrong.is_empty() {
                    return self.apply(place, operation);
                }
                let slip = row_cause(place.problem, &self.matrix, operation, &typed);
                let mut document = Document::of(
                    Tone::Wrong,
                    "✗",
                    format!(
                        "Look again at the {} entry.",
                        print::list(wrong.into_iter().map(print::ordinal))
                    ),
                );
                document.detail(
                    slip.as_ref()
                        .map(|slip| slip.message.clone())
                        .unwrap_or_default(),
                );
                Turn::Missed(
                    document,
                    slip.filter(|slip| slip.is_sure()).map(|slip| slip.id),
                )
            }
            _ if Command::parse(line) == Some(Command::Auto) => Turn::Unreadable(Document::hint(
                "Type an operation first. Then :auto does its arithmetic.",
            )),
            _ if !is_operation(&place.marking.problem, line) => Turn::Answer(line.into()),
            _ => match read_operation(line, self.matrix.rows())
                .map(|operation| (operation_cause(place.problem, &operation), operation))
            {
                Err(error) => unreadable(line, error),
                Ok((Some(cause), _)) => Turn::Missed(
                    Document::of(Tone::Wrong, "✗", cause.message),
                    Some(cause.id),
                ),
                Ok((None, swap @ RowOperation::Swap(..))) => self.apply(place, &swap),
                Ok((None, operation)) => {
                    self.pending = Some(operation);
                    Turn::Accepted(Document::default())
                }
            },
        }
    }

    fn undo(&mut self) -> bool {
        self.pending.take().is_some()
            || self
                .before
                .pop()
                .map(|earlier| self.matrix = earlier)
                .is_some()
    }

    fn figures(&self, _: &Place) -> Vec<Figure> {
        let changing = |row: usize| matches!(self.pending, Some(RowOperation::Combine { row: own, .. }) if own == row);
        let grid = Grid {
            augmented: true,
            ..Grid::of_numbers(&self.matrix, false)
        };
        vec![vec![Piece::Matrix(grid.toned(|(row, _)| {
            if changing(row) {
                Tone::Focus
            } else {
                Tone::Plain
            }
        }))]]
    }

    fn preview(&self, place: &Place, text: &str) -> Option<Figure> {
        let row = || {
            Some(print::inline(
                &Matrix::vector(self.read_row(text).ok()?).transpose(),
                print::typed,
            ))
        };
        let operation = || {
            Some(operation_text(
                &read_operation(text, self.matrix.rows()).ok()?,
            ))
        };
        Some(vec![Piece::Text(
            if is_operation(&place.marking.problem, text) {
                operation()
            } else {
                row()
            }?,
        )])
    }
}
