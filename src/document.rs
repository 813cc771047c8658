//! Text, matrices and plots tagged by meaning, and the formats that they are written in.

mod characters;
mod fault;
mod figure;
pub mod html;
pub mod latex;
pub mod markdown;
mod plot;
mod scene;
pub mod svg;
pub mod text;
mod tone;
mod xml;

pub use characters::{printable, shorten, to_ascii};
pub use fault::{ByKeys, Fault, Key, Neutral, Remedy, Voice};
pub use figure::{Figure, Grid, Piece};
pub use plot::{Curve, Plot};
pub use tone::Tone;

use crate::notation::Span;
use crate::notation::print::Math;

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
    Working(Math),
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

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    /// From 0 to 1.
    pub share: f64,
    pub note: String,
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

    pub fn working(&mut self, line: impl Into<Math>) -> &mut Self {
        self.push(Block::Working(line.into()))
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
