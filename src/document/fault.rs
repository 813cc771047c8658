//! Input that cannot be used: what is wrong, where, and what would mend it.

mod remedy;
mod voice;

use std::fmt;
use std::io;
use std::path::Path;

pub use remedy::{Key, Remedy};
pub use voice::{ByKeys, Neutral, Voice};

use super::{Block, Document, Tone};
use crate::notation::{self, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// From the widest to the narrowest.
    locations: Vec<Location>,
    /// What is wrong, in words that hold in every front end.
    pub message: String,
    pub remedy: Option<Remedy>,
    /// The text at fault, and the spot in it.
    pub excerpt: Option<Box<(String, Span)>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Location {
    /// A file, or a line of one.
    Named(String),
    Value(Key),
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            locations: Vec::new(),
            message: message.into(),
            remedy: None,
            excerpt: None,
        }
    }

    pub fn in_text(text: &str, error: notation::Error) -> Self {
        let mut fault = Self::new(error.to_string());
        fault.remedy = Remedy::for_error(&error);
        if !text.trim().is_empty() {
            fault.excerpt = Some(Box::new((text.to_owned(), error.span)));
        }
        fault
    }

    /// `doing` is a verb, such as `read`.
    pub fn of_file(doing: &str, path: &Path, error: &io::Error) -> Self {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "No such file or directory".to_owned(),
            kind => kind.to_string(),
        };
        Self::new(format!("Cannot {doing} {}: {reason}.", path.display()))
    }

    pub fn mended_by(mut self, remedy: Remedy) -> Self {
        self.remedy = Some(remedy);
        self
    }

    /// The same fault, as part of a file or a line.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.locations.insert(0, Location::Named(place.to_string()));
        self
    }

    /// The same fault, in the value that was given for `key`.
    pub fn in_value_of(mut self, key: Key) -> Self {
        self.locations.insert(0, Location::Value(key));
        self
    }

    /// Where, what, and what to do.
    pub fn worded(&self, voice: &dyn Voice) -> String {
        let mut parts = Vec::new();
        for location in &self.locations {
            match location {
                Location::Named(name) => parts.push(name.clone()),
                Location::Value(key) => parts.extend(voice.key(*key)),
            }
        }
        parts.push(voice.advised(&self.message, self.remedy));
        parts.join(": ")
    }

    /// As a reply to something typed, which costs nothing.
    pub fn question(&self, voice: &dyn Voice) -> Document {
        let mut document = Document::of(Tone::Hint, "?", self.worded(voice));
        document.append(self.pointer());
        document
    }

    /// The text at fault with a caret under the spot, or nothing.
    pub fn pointer(&self) -> Document {
        let mut document = Document::default();
        if let Some((text, span)) = self.excerpt.as_deref() {
            document.push(Block::Caret(text.clone(), span.clone()));
        }
        document
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded(&Neutral))
    }
}

impl std::error::Error for Fault {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_voice_words_the_place_and_the_remedy_its_own_way() {
        let fault = Fault::new("That is not linear.")
            .mended_by(Remedy::ChangeModel)
            .in_value_of(Key::Model)
            .within("week.txt");
        assert_eq!(fault.to_string(), "week.txt: That is not linear.");
        assert_eq!(
            fault.worded(&ByKeys::SHEET),
            "week.txt: model: That is not linear. For another model, use “model:”."
        );
    }
}
