//! The result for one step.

use serde::Serialize;

use super::Answer;
use crate::document::{Block, Document, Tone};
use crate::notation;
use crate::recipe::{Patch, Quantity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Correct,
    Rounded,
    Carried,
    Wrong,
    Invalid,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub quantity: Quantity,
    pub text: String,
    pub answer: Result<Answer, notation::Error>,
    pub verdict: Verdict,
    /// What is certain about the answer.
    pub message: String,
    pub wrong_entries: Vec<(usize, usize)>,
    /// The normal equations that a wrong solution does not satisfy.
    pub failed_equations: Vec<usize>,
    /// At most three, likeliest first.
    pub causes: Vec<Cause>,
    /// Whether the answer is wrong, or carries a wrong one forward.
    pub tainted: bool,
    /// Whether an earlier error left next to nothing to do here.
    pub trivial: bool,
}

#[derive(Clone, Debug)]
pub struct Cause {
    pub id: String,
    /// The step where it arose.
    pub origin: Quantity,
    pub message: String,
    /// The row of data that it speaks of.
    pub row: Option<usize>,
    /// Whether it explains other entries than the causes before it, and so is not an alternative to them.
    pub separate: bool,
    /// Each way in which the mistake gives this answer.
    pub(super) patches: Vec<Vec<Patch>>,
}

impl Verdict {
    /// Whether a lesson moves on.
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Correct | Self::Rounded | Self::Carried)
    }

    pub fn is_right(self) -> bool {
        matches!(self, Self::Correct | Self::Rounded)
    }

    pub fn sign(self) -> (Tone, &'static str) {
        match self {
            Self::Correct | Self::Rounded => (Tone::Right, "✓"),
            Self::Carried => (Tone::Hint, "→"),
            Self::Wrong => (Tone::Wrong, "✗"),
            Self::Invalid => (Tone::Hint, "?"),
        }
    }
}

impl Cause {
    pub fn new(id: &str, origin: &Quantity, message: String) -> Self {
        Self {
            id: id.to_owned(),
            origin: origin.clone(),
            message,
            row: None,
            separate: false,
            patches: Vec::new(),
        }
    }
}

impl Mark {
    /// The verdict and its causes, after `lead`.
    pub fn document(&self, lead: &str) -> Document {
        let (tone, marker) = self.verdict.sign();
        let mut document = Document::of(tone, marker, format!("{lead}{}", self.message));
        if let Some(error) = self
            .answer
            .as_ref()
            .err()
            .filter(|_| !self.text.trim().is_empty())
        {
            document.push(Block::Caret(self.text.clone(), error.span.clone()));
        }
        for (index, cause) in self.causes.iter().enumerate() {
            let link = if index == 0 {
                ""
            } else if cause.separate {
                "Also: "
            } else {
                "Or: "
            };
            document.detail(format!("{link}{}", cause.message));
        }
        document
    }
}
