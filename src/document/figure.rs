//! Displayed mathematics: matrices, with the formulas and words that stand beside them.

use super::tone::Tone;
use crate::math::Matrix;
use crate::notation::print::typeset::Style;
use crate::notation::print::{Math, Operator, row};

/// Text and matrices on one baseline, such as `A = [ ]`.
pub type Figure = Vec<Piece>;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// One of a single entry is a formula, and has no brackets.
    Matrix(Grid),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub entries: Matrix<Math>,
    /// The plain text of each entry, and its tone.
    pub cells: Matrix<(String, Tone)>,
    /// Whether a rule stands before the last column.
    pub augmented: bool,
}

impl Piece {
    pub fn formula(math: Math) -> Self {
        Self::Matrix(Grid::new(Matrix::scalar(math)))
    }

    /// Its plain text, unless it takes more than a line.
    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Matrix(grid) => Some(&grid.cells.as_scalar()?.0),
        }
    }
}

impl Grid {
    pub fn new(entries: Matrix<Math>) -> Self {
        Self {
            // An operator at the end, as in `A =`, has nothing to be spaced from.
            cells: entries.map(|entry| (entry.to_string().trim_end().to_owned(), Tone::Plain)),
            entries,
            augmented: false,
        }
    }

    pub fn of_text(cells: &Matrix<String>) -> Self {
        Self::new(cells.map(|text| text.into()))
    }

    /// Long numbers are rounded unless `in_full` is set.
    pub fn of_numbers(matrix: &Matrix, in_full: bool) -> Self {
        let style = Style::of(matrix.entries(), in_full);
        Self::new(matrix.map(|number| style.write(number)))
    }

    pub fn toned(mut self, tone: impl Fn((usize, usize)) -> Tone) -> Self {
        for position in self.cells.positions() {
            self.cells[position].1 = tone(position);
        }
        self
    }

    /// As [`Self::equated`], for a label that is only known as text.
    pub fn labelled(self, label: &str) -> Figure {
        self.equated(Math::name(label))
    }

    /// `label = matrix`, or `label = number`.
    pub fn equated(self, label: Math) -> Figure {
        let lead = row![label, Operator::Equals];
        match self.entries.as_scalar() {
            Some(number) => vec![Piece::formula(row![lead, number.clone()])],
            None => vec![Piece::formula(lead), Piece::Matrix(self)],
        }
    }

    pub(super) fn tone(&self, position: (usize, usize)) -> Tone {
        self.cells[position].1
    }

    pub(super) fn has_rule_before(&self, column: usize) -> bool {
        self.augmented && column > 0 && column + 1 == self.entries.columns()
    }
}
