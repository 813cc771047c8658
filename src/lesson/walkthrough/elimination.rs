//! Solving by row operations on the augmented matrix.

use super::contract::{EditorLabels, OpenStep, Turn, Walkthrough, prose};
use super::operation::{is_operation, read_operation};
use crate::diagnosis::{operation_cause, read_equation, row_cause};
use crate::document::{Document, Figure, Grid, Piece, Tone};
use crate::lesson::command::Command;
use crate::math::{Matrix, Number, RowOperation};
use crate::notation::{self, Closeness, Error, Shape, Typed, print};
use crate::recipe::{operation_text, solution_text};

/// Each operation can multiply the length of the numbers, and every one is replayed on resuming.
const MOST_DIGITS: u64 = 200;

pub(super) struct Elimination {
    matrix: Matrix,
    before: Vec<Matrix>,
    /// An operation whose new row has not been typed yet.
    pending: Option<RowOperation>,
}

impl Elimination {
    pub fn new(matrix: Matrix) -> Self {
        Self {
            matrix,
            before: Vec::new(),
            pending: None,
        }
    }

    /// The row that the pending operation changes.
    fn changing_row(&self) -> Option<usize> {
        match self.pending {
            Some(RowOperation::Combine { row, .. }) => Some(row),
            _ => None,
        }
    }

    fn read_row(&self, text: &str) -> Result<Vec<Typed>, Error> {
        let length = self.matrix.columns();
        let row = notation::read_values(&text.replace('|', " "), Shape::Vector(length))?;
        if row.size() != (length, 1) {
            let message = format!("A row has {length} numbers, with its right side.");
            return Err(Error::other(message, 0..text.len()));
        }
        Ok(row.entries().to_vec())
    }

    fn apply(&mut self, open: &OpenStep, operation: &RowOperation) -> Turn {
        let next = operation.apply(&self.matrix);
        if next
            .entries()
            .iter()
            .any(|entry| entry.digits() > MOST_DIGITS)
        {
            return Turn::Unreadable(Document::hint(
                "That would make the numbers far too long. Try smaller factors.",
            ));
        }
        self.before.push(std::mem::replace(&mut self.matrix, next));
        self.pending = None;
        if RowOperation::suggest(&self.matrix).is_none() && open.problem().has_unique_fit() {
            let values = self.matrix.select_columns([self.matrix.columns() - 1]);
            return Turn::Answer(solution_text(open.problem(), &values.map(print::full)));
        }
        Turn::right(format!("Done: {}.", operation_text(operation)))
    }

    fn take_operation(&mut self, open: &OpenStep, line: &str) -> Turn {
        let operation = match read_operation(line, self.matrix.rows()) {
            Ok(operation) => operation,
            Err(error) => return Turn::unreadable(line, error),
        };
        if let Some(cause) = operation_cause(open.earlier.problem, &operation) {
            return Turn::Missed {
                feedback: Document::of(Tone::Wrong, "✗", cause.message),
                mistake: Some(cause.id),
            };
        }
        if matches!(operation, RowOperation::Swap(..)) {
            return self.apply(open, &operation);
        }
        self.pending = Some(operation);
        Turn::Accepted(Document::default())
    }

    /// `line` should be what `operation` makes of `row`.
    fn take_row(
        &mut self,
        open: &OpenStep,
        operation: &RowOperation,
        row: usize,
        line: &str,
    ) -> Turn {
        let typed = match read_equation(open.problem(), line).or_else(|_| self.read_row(line)) {
            Ok(typed) => typed,
            Err(error) => return Turn::unreadable(line, error),
        };
        let result = operation.apply(&self.matrix);
        let wrong: Vec<String> = (0..typed.len())
            .filter(|&column| !Closeness::of(&typed[column], &result[(row, column)]).agrees())
            .map(print::ordinal)
            .collect();
        if wrong.is_empty() {
            return self.apply(open, operation);
        }
        let message = format!("Look again at the {} entry.", print::list(wrong));
        let mut feedback = Document::of(Tone::Wrong, "✗", message);
        let cause = row_cause(open.earlier.problem, &self.matrix, operation, &typed);
        if let Some(cause) = &cause {
            feedback.detail(&cause.message);
        }
        Turn::Missed {
            feedback,
            mistake: cause.filter(|cause| cause.is_sure()).map(|cause| cause.id),
        }
    }

    /// The arithmetic of the new row's last entry.
    fn right_side_hint(&self, factors: &[Number], result: &Number) -> String {
        let entries = self.matrix.column(self.matrix.columns() - 1);
        let bracketed = entries.map(|entry| format!("({})", print::friendly(entry)));
        format!(
            "Go column by column. The right side is {} = {}.",
            print::combination(factors.iter().cloned().zip(bracketed), print::friendly),
            print::friendly(result)
        )
    }
}

impl Walkthrough for Elimination {
    fn prompt(&self, _: &OpenStep) -> Document {
        if let Some(operation) = &self.pending {
            return prose(format!(
                "Work out {}, and type the new row. Or type :auto to have it done for you.",
                operation_text(operation)
            ));
        }
        if RowOperation::suggest(&self.matrix).is_none() {
            return prose("The matrix is as simple as it gets. Now type the solution.");
        }
        prose(
            "Type a row operation. Aim for 1 on the diagonal and 0 elsewhere, or type the solution \
             once you can see it.",
        )
    }

    fn editor_labels(&self, _: &OpenStep) -> EditorLabels {
        match self.changing_row() {
            Some(row) => EditorLabels {
                name: format!("new R{}", row + 1),
                example: "the whole row, such as 0 4 7".into(),
            },
            None => EditorLabels {
                name: String::new(),
                example: "R2 = R2 - 3R1, R2/4 or R1 <-> R2".into(),
            },
        }
    }

    fn hint(&self, _: &OpenStep) -> Document {
        if let Some(operation @ RowOperation::Combine { row, factors }) = &self.pending {
            let result = operation.apply(&self.matrix);
            let right_side = &result[(*row, result.columns() - 1)];
            return Document::hint(self.right_side_hint(factors, right_side));
        }
        if let Some(operation) = RowOperation::suggest(&self.matrix) {
            return Document::hint(format!(
                "A good next move is {}.",
                operation_text(&operation)
            ));
        }
        Document::hint(
            "Each column with no leading 1 belongs to a free unknown. Write the others in terms of \
             it.",
        )
    }

    fn take(&mut self, open: &OpenStep, line: &str) -> Turn {
        if Command::parse(line) == Some(Command::Auto) {
            return match self.pending.clone() {
                Some(operation) => self.apply(open, &operation),
                None => Turn::Unreadable(Document::hint(
                    "Type an operation first. Then :auto does its arithmetic.",
                )),
            };
        }
        let names_rows = is_operation(open.problem(), line);
        if let Some((operation, row)) = self.pending.clone().zip(self.changing_row())
            && (!names_rows || self.read_row(line).is_ok())
        {
            return self.take_row(open, &operation, row, line);
        }
        if names_rows {
            return self.take_operation(open, line);
        }
        Turn::Answer(line.into())
    }

    fn undo(&mut self) -> bool {
        if self.pending.take().is_some() {
            return true;
        }
        let Some(earlier) = self.before.pop() else {
            return false;
        };
        self.matrix = earlier;
        true
    }

    fn figures(&self, _: &OpenStep) -> Vec<Figure> {
        let grid = Grid {
            augmented: true,
            ..Grid::of_numbers(&self.matrix, false)
        };
        let grid = grid.toned(|(row, _)| {
            if self.changing_row() == Some(row) {
                Tone::Focus
            } else {
                Tone::Plain
            }
        });
        vec![vec![Piece::Matrix(grid)]]
    }

    fn preview(&self, open: &OpenStep, text: &str) -> Option<Figure> {
        let reading = if is_operation(open.problem(), text) {
            operation_text(&read_operation(text, self.matrix.rows()).ok()?)
        } else {
            let row = Matrix::vector(self.read_row(text).ok()?).transpose();
            print::inline(&row, print::typed)
        };
        Some(vec![Piece::Text(reading)])
    }
}
