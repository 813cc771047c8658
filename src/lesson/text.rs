//! A lesson's prose, with formulas in `{braces}` filled in from the problem.

use super::context::{Context, Layout};
use super::written::Written;
use crate::document::{Block, Document, Figure, Piece, Tone};
use crate::notation::Error;
use crate::notation::template::{self, Part};

/// What stands between two figures on a `$` line.
const FIGURE_SEPARATOR: &str = "   ";

#[derive(Clone, Debug, Default)]
pub(super) struct Text(Written);

impl From<Written> for Text {
    fn from(written: Written) -> Self {
        Self(written)
    }
}

impl Text {
    /// A fault is shown in place of the text.
    pub fn document(&self, context: &Context) -> Document {
        self.try_document(context)
            .unwrap_or_else(|error| Document::of(Tone::Quiet, "", error.to_string()))
    }

    /// Nothing, for a text that the lesson does not have.
    pub fn document_of(text: Option<&Self>, context: &Context) -> Document {
        match text {
            Some(text) => text.document(context),
            None => Document::default(),
        }
    }

    /// All on one line.
    pub fn line(&self, context: &Context) -> String {
        let words: Vec<&str> = self.0.text.split_whitespace().collect();
        self.filled_line(&words.join(" "), context)
            .unwrap_or_else(|error| error.to_string())
    }

    pub fn figure(&self, context: &Context) -> Figure {
        self.pieces(&self.0.text, Layout::Grid, context)
            .unwrap_or_else(|error| vec![Piece::Text(error.to_string())])
    }

    /// Why it cannot be filled in, at its place in the lesson's file.
    pub fn fault(&self, context: &Context) -> Option<Error> {
        self.try_document(context).err()
    }

    /// A blank line ends a paragraph, an indented line is working, and `$` starts a row of figures.
    fn try_document(&self, context: &Context) -> Result<Document, Error> {
        let mut document = Document::default();
        let mut paragraph = Vec::new();
        for line in self.0.text.lines().chain([""]) {
            if line.starts_with(|first: char| !first.is_whitespace() && first != '$') {
                paragraph.push(line.trim_end());
                continue;
            }
            document.say(self.filled_line(&paragraph.join(" "), context)?);
            paragraph.clear();
            if let Some(row) = line.strip_prefix('$') {
                document.figures(self.figures(row, context)?);
            } else if line.trim().is_empty() {
                document.gap();
            } else {
                document.working(self.filled_line(line, context)?);
            }
        }
        document.blocks.pop_if(|block| *block == Block::Gap);
        Ok(document)
    }

    fn figures(&self, row: &str, context: &Context) -> Result<Vec<Figure>, Error> {
        row.split(FIGURE_SEPARATOR)
            .map(|figure| self.pieces(figure, Layout::Grid, context))
            .collect()
    }

    fn filled_line(&self, line: &str, context: &Context) -> Result<String, Error> {
        let mut filled = String::new();
        for piece in self.pieces(line, Layout::Inline, context)? {
            if let Piece::Text(text) = piece {
                filled += &text;
            }
        }
        Ok(filled)
    }

    fn pieces(&self, line: &str, layout: Layout, context: &Context) -> Result<Figure, Error> {
        let mut pieces: Figure = Vec::new();
        for part in template::parts(line).map_err(|error| self.0.locate(line, error))? {
            let piece = match part {
                Part::Text(text) => Piece::Text(text.to_owned()),
                Part::Placeholder(name, _) => context
                    .fill(name, layout)
                    .map_err(|error| self.0.locate(&format!("{{{name}}}"), error.shifted(1)))?,
            };
            match (pieces.last_mut(), piece) {
                (Some(Piece::Text(before)), Piece::Text(text)) => *before += &text,
                (_, piece) => pieces.push(piece),
            }
        }
        Ok(pieces.into_iter().filter_map(trimmed).collect())
    }
}

/// `None` if nothing is left.
fn trimmed(piece: Piece) -> Option<Piece> {
    match piece {
        Piece::Text(text) if text.trim().is_empty() => None,
        Piece::Text(text) => Some(Piece::Text(text.trim().to_owned())),
        other => Some(other),
    }
}
