//! A vector or a matrix, one entry at a time.

use super::{Place, Route, Turn, prose, right, unreadable};
use crate::diagnosis::Response;
use crate::document::{Document, Figure, Grid, Piece, Tone};
use crate::math::Matrix;
use crate::notation::{Shape, Typed, print, read_number};
use crate::problem::ModelKind;
use crate::recipe::{Quantity, sum_label};

#[derive(Default)]
pub(super) struct Entries {
    done: Vec<Typed>,
}

fn value(place: &Place) -> Option<Matrix> {
    place.marking.truth().value(place.quantity)
}

pub(super) fn suits(place: &Place) -> bool {
    !place.quantity.is_symbolic()
        && !matches!(place.quantity, Quantity::Equations | Quantity::Solution)
        && value(place).is_some_and(|value| value.entries().len() > 1)
}

/// In a form that reads back as the same number, with the same digits.
fn retyped(typed: &Typed) -> String {
    typed.last_digit.filter(|&last| last < 0).map_or_else(
        || print::full(&typed.value),
        |last| print::with_places(&typed.value, -last),
    )
}

impl Entries {
    fn position(&self, value: &Matrix) -> (usize, usize) {
        (
            self.done.len() / value.columns(),
            self.done.len() % value.columns(),
        )
    }

    /// The whole answer, with right values for the entries still to come.
    fn text(entries: &[Typed], value: &Matrix) -> String {
        let entry = |i: usize, j: usize| {
            entries
                .get(i * value.columns() + j)
                .map_or_else(|| print::full(&value[(i, j)]), retyped)
        };
        print::inline(
            &Matrix::from_fn(value.rows(), value.columns(), entry),
            String::clone,
        )
    }
}

impl Route for Entries {
    fn prompt(&self, place: &Place) -> Document {
        let (problem, Some(value)) = (&place.marking.problem, value(place)) else {
            return Document::default();
        };
        let (row, column) = self.position(&value);
        let name = if value.columns() == 1 {
            format!("the {} entry", print::ordinal(row))
        } else {
            format!("the entry in row {}, column {}", row + 1, column + 1)
        };
        let cell = place
            .quantity
            .gram_cell(problem, (row, column))
            .filter(|_| problem.model.kind != ModelKind::Matrix);
        prose(format!(
            "Find {name} of {}{}.",
            place.step.label(problem),
            cell.map(|cell| format!(", which is {}", sum_label(problem, cell)))
                .unwrap_or_default()
        ))
    }

    fn entry(&self, _: &Place) -> (String, String) {
        ("entry".into(), Shape::Number.example().into())
    }

    fn hint(&self, place: &Place) -> Document {
        let Some(value) = value(place) else {
            return Document::default();
        };
        let (row, column) = self.position(&value);
        let lines = place.marking.truth().working(place.quantity);
        // A symmetric matrix is worked for its upper triangle only.
        let upper = value
            .positions()
            .filter(|(i, j)| i <= j)
            .position(|position| position == (row.min(column), row.max(column)));
        let line = if *place.quantity == Quantity::Ata {
            upper
        } else {
            Some(row).filter(|_| lines.len() == value.rows() && value.columns() == 1)
        };
        Document::hint(
            line.and_then(|line| lines.get(line).cloned())
                .unwrap_or_else(|| format!("It is {}.", print::friendly(&value[(row, column)]))),
        )
    }

    fn take(&mut self, place: &Place, line: &str) -> Turn {
        let Some(value) = value(place) else {
            return Turn::Answer(line.into());
        };
        let entries = match read_number(line) {
            Ok(number) => [self.done.clone(), vec![number]].concat(),
            Err(error) => return unreadable(line, error),
        };
        let text = Self::text(&entries, &value);
        let marking = place.marked(&[Response {
            quantity: place.quantity.clone(),
            text: text.clone(),
        }]);
        if let Some(mark) = marking
            .mark(place.quantity)
            .filter(|mark| !mark.verdict.is_accepted())
        {
            let mut document = Document::of(Tone::Wrong, "✗", "This entry is not right yet.");
            document.detail(
                mark.causes
                    .first()
                    .map(|cause| cause.message.clone())
                    .unwrap_or_default(),
            );
            return Turn::Missed(document, mark.mistake());
        }
        if entries.len() == value.entries().len() {
            return Turn::Answer(text);
        }
        self.done = entries;
        right("Right.")
    }

    fn undo(&mut self) -> bool {
        self.done.pop().is_some()
    }

    fn figures(&self, place: &Place) -> Vec<Figure> {
        let grid = |value: Matrix| {
            let cells = Matrix::from_fn(value.rows(), value.columns(), |i, j| {
                self.done
                    .get(i * value.columns() + j)
                    .map_or("?".into(), print::typed)
            });
            Grid::of_text(&cells).toned(|position| {
                if position == self.position(&value) {
                    Tone::Focus
                } else {
                    Tone::Plain
                }
            })
        };
        Vec::from_iter(
            value(place).map(|value| grid(value).labelled(&place.step.label(place.problem))),
        )
    }

    fn preview(&self, _: &Place, text: &str) -> Option<Figure> {
        Some(vec![Piece::Text(print::typed(&read_number(text).ok()?))])
    }
}
