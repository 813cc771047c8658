//! A string from a lesson's file, which knows where it stands.

use crate::notation::{Error, Span};

#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub text: String,
    pub span: Span,
    /// What the file has at `span`, with its quotes and escapes.
    pub literal: String,
}

impl Written {
    /// Text from outside the file, whose faults are shown at `span`.
    pub fn borrowed(text: &str, span: &Span) -> Self {
        Self {
            text: text.to_owned(),
            span: span.clone(),
            literal: String::new(),
        }
    }

    /// Moves `error`, which points into `piece` of the text, to its place in the file.
    pub fn locate(&self, piece: &str, error: Error) -> Error {
        match self.literal.find(piece) {
            Some(offset) => error.shifted(self.span.start + offset),
            None => error.kind.at(self.span.clone()),
        }
    }
}
