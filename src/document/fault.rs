//! Input that cannot be used: what is wrong, where, and how to mend it.

use std::path::Path;

use super::{Block, Document, Tone};
use crate::notation::{self, Span};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    /// The text at fault, and the spot in it.
    pub excerpt: Option<Box<(String, Span)>>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            excerpt: None,
        }
    }

    pub fn in_text(text: &str, error: notation::Error) -> Self {
        Self {
            message: error.to_string(),
            excerpt: Some(Box::new((text.to_owned(), error.span)))
                .filter(|_| !text.trim().is_empty()),
        }
    }

    /// `doing` is a verb, such as `read`.
    pub fn of_file(doing: &str, path: &Path, error: impl std::fmt::Display) -> Self {
        let reason = error.to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default();
        Self::new(format!("Cannot {doing} {}: {reason}.", path.display()))
    }

    /// The same fault, with its place named first.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    /// As a reply to something typed, which costs nothing.
    pub fn question(&self) -> Document {
        self.document("?")
    }

    pub fn document(&self, marker: &'static str) -> Document {
        let mut document = Document::of(Tone::Hint, marker, &self.message);
        document.blocks.extend(
            self.excerpt
                .clone()
                .map(|excerpt| Block::Caret(excerpt.0, excerpt.1)),
        );
        document
    }
}
