//! Displayed mathematics: matrices, with the formulas and words that stand beside them.

use super::tone::Tone;
use crate::math::Matrix;
use crate::notation::print::typeset::Style;
use crate::notation::print::{self, Math, Operator, row};

/// Text and matrices on one baseline, such as `A = [ ]`.
pub type Figure = Vec<Piece>;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Formula(Math),
    Matrix(Grid),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub entries: Matrix<Math>,
    pub tones: Matrix<Tone>,
    /// Whether a rule stands before the last column.
    pub augmented: bool,
}

impl Piece {
    /// Its plain text, unless it takes more than a line.
    pub(super) fn as_text(&self) -> Option<String> {
        match self {
            Self::Matrix(_) => None,
            _ => Some(self.on_one_line()),
        }
    }

    pub fn on_one_line(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            // An operator at the end, as in `A =`, has nothing to be spaced from.
            Self::Formula(math) => math.to_string().trim_end().to_owned(),
            Self::Matrix(grid) => print::inline(&grid.texts("✗"), String::clone),
        }
    }
}

impl Grid {
    pub fn new(entries: Matrix<Math>) -> Self {
        Self {
            tones: entries.map(|_| Tone::Plain),
            entries,
            augmented: false,
        }
    }

    /// Long numbers are rounded unless `in_full` is set.
    pub fn of_numbers(matrix: &Matrix, in_full: bool) -> Self {
        let style = Style::of(matrix.entries(), in_full);
        Self::new(matrix.map(|number| style.write(number)))
    }

    pub fn toned(mut self, tone: impl Fn((usize, usize)) -> Tone) -> Self {
        for position in self.tones.positions() {
            self.tones[position] = tone(position);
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
            Some(number) => vec![Piece::Formula(row![lead, number.clone()])],
            None => vec![Piece::Formula(lead), Piece::Matrix(self)],
        }
    }

    pub(super) fn tone(&self, position: (usize, usize)) -> Tone {
        self.tones[position]
    }

    /// The plain text of each entry. A wrong one carries `mark`, as a tone alone may not show.
    pub(super) fn texts(&self, mark: &str) -> Matrix<String> {
        Matrix::from_fn(
            self.entries.rows(),
            self.entries.columns(),
            |i, j| match self.tone((i, j)) {
                Tone::Wrong => format!("{mark}{}", self.entries[(i, j)]),
                _ => self.entries[(i, j)].to_string(),
            },
        )
    }

    pub(super) fn has_rule_before(&self, column: usize) -> bool {
        self.augmented && column > 0 && column + 1 == self.entries.columns()
    }
}
