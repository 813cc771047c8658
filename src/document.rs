//! Text, matrices and plots tagged by meaning, and the formats that they are written in.

mod characters;
mod fault;
pub mod html;
pub mod latex;
pub mod markdown;
mod plot;
pub mod svg;
pub mod text;
mod text_plot;

pub use characters::{printable, shorten, to_ascii};
pub use fault::{ByKeys, Fault, Key, Neutral, Remedy, Voice};
pub use plot::{Curve, Plot};

use crate::math::Matrix;
use crate::notation::{Span, print};

/// What a piece of text means. Each format chooses a look for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Quiet,
    Right,
    Wrong,
    Hint,
    /// What a hint or a cause speaks of.
    Focus,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(String),
    /// Prose. The marker, such as ✓, stands in the margin in the given tone.
    Paragraph {
        tone: Tone,
        marker: &'static str,
        text: String,
    },
    /// One line of mathematics.
    Working(Tone, String),
    /// Displayed mathematics, side by side as far as it fits.
    Figures(Vec<Figure>),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
    Bars(Vec<Bar>),
    Plot(Plot),
    /// A text with one spot pointed out.
    Caret(String, Span),
    /// Space between parts, in formats that do not space blocks themselves.
    Gap,
    /// Room to write in, on paper.
    Room,
}

/// Text and matrices on one baseline, such as `A = [ ]`.
pub type Figure = Vec<Piece>;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Matrix(Grid),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub cells: Matrix<(String, Tone)>,
    /// Whether a rule stands before the last column.
    pub augmented: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    /// From 0 to 1.
    pub share: f64,
    pub note: String,
}

impl Grid {
    pub fn of_text(cells: &Matrix<String>) -> Self {
        Self {
            cells: cells.map(|text| (text.clone(), Tone::Plain)),
            augmented: false,
        }
    }

    /// Long numbers are rounded unless `in_full` is set.
    pub fn of_numbers(matrix: &Matrix, in_full: bool) -> Self {
        Self::of_text(&matrix.map(print::style_for(matrix.entries(), in_full)))
    }

    pub fn toned(mut self, tone: impl Fn((usize, usize)) -> Tone) -> Self {
        self.cells
            .positions()
            .for_each(|position| self.cells[position].1 = tone(position));
        self
    }

    /// `label = matrix`, or `label = number`.
    pub fn labelled(self, label: &str) -> Figure {
        match self.cells.as_scalar() {
            Some((text, _)) => vec![Piece::Text(format!("{label} = {text}"))],
            None => vec![Piece::Text(format!("{label} =")), Piece::Matrix(self)],
        }
    }
}

impl Document {
    pub fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        if matches!(other.blocks.first(), Some(Block::Heading(_))) {
            self.gap();
        }
        self.blocks.extend(other.blocks);
        self
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.gap().push(Block::Heading(text.into()))
    }

    pub fn say(&mut self, text: impl Into<String>) -> &mut Self {
        self.note(Tone::Plain, "", text)
    }

    pub fn aside(&mut self, text: impl Into<String>) -> &mut Self {
        self.note(Tone::Quiet, "", text)
    }

    /// A paragraph that goes on from the marked one before it.
    pub fn detail(&mut self, text: impl Into<String>) -> &mut Self {
        self.note(Tone::Plain, " ", text)
    }

    pub fn note(&mut self, tone: Tone, marker: &'static str, text: impl Into<String>) -> &mut Self {
        let text = text.into();
        if text.is_empty() {
            self
        } else {
            self.push(Block::Paragraph { tone, marker, text })
        }
    }

    pub fn working(&mut self, line: impl Into<String>) -> &mut Self {
        self.push(Block::Working(Tone::Plain, line.into()))
    }

    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) -> &mut Self {
        let figures: Vec<Figure> = figures.into_iter().collect();
        if figures.is_empty() {
            self
        } else {
            self.push(Block::Figures(figures))
        }
    }

    pub fn gap(&mut self) -> &mut Self {
        if matches!(self.blocks.last(), None | Some(Block::Gap)) {
            self
        } else {
            self.push(Block::Gap)
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn hint(text: impl Into<String>) -> Self {
        Self::of(Tone::Hint, "›", text)
    }

    /// A one-paragraph document.
    pub fn of(tone: Tone, marker: &'static str, text: impl Into<String>) -> Self {
        let mut document = Self::default();
        document.note(tone, marker, text);
        document
    }
}

/// A printed number in the parts that typeset formats need: `-2√3/3` is `-`, `2√3` and `3`.
fn fraction_parts(number: &str) -> (&str, &str, Option<&str>) {
    let (sign, size) = number.split_at(usize::from(number.starts_with('-')));
    let (above, below) = size
        .split_once('/')
        .map_or((size, None), |(above, below)| (above, Some(below)));
    (sign, above, below)
}
