//! Reading a table of a lesson's file. A faulty entry is reported and left out, so that one pass
//! finds them all.

mod value;

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::written::Written;
use crate::notation::{Error, Span};
use value::{Mismatch, Value};

/// Past this many, the file is not a lesson at all, and more would not help.
const MOST_FAULTS: usize = 100;

/// A lesson's file, with the faults found in it so far.
pub(super) struct File<'a> {
    source: &'a str,
    top: DeTable<'a>,
    faults: RefCell<Vec<Error>>,
}

/// One table of the file.
pub(super) struct Keys<'a> {
    file: &'a File<'a>,
    table: &'a DeTable<'a>,
    pub span: Span,
}

impl<'a> File<'a> {
    pub fn parse(source: &'a str) -> Self {
        let (top, errors) = DeTable::parse_recoverable(source);
        let file = Self {
            source,
            top: top.into_inner(),
            faults: RefCell::default(),
        };
        for error in errors {
            let message = format!("This is not valid here: {}.", error.message().trim_end());
            file.report(Error::other(message, error.span().unwrap_or(0..0)));
        }
        file
    }

    pub fn keys(&'a self) -> Keys<'a> {
        Keys {
            file: self,
            table: &self.top,
            span: 0..0,
        }
    }

    pub fn take_faults(&self) -> Vec<Error> {
        self.faults.take()
    }

    fn report(&self, mut fault: Error) {
        if self.source.get(fault.span.clone()).is_none() {
            fault.span = 0..0;
        }
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MOST_FAULTS {
            faults.push(fault);
        }
    }
}

impl<'a> Keys<'a> {
    pub fn fault(&self, message: impl Into<String>, span: &Span) {
        self.file.report(Error::other(message, span.clone()));
    }

    /// Reports every key that is not among `known`.
    pub fn allow_only(&self, known: &[&'static str]) {
        for key in self.table.keys() {
            if !known.contains(&key.get_ref().as_ref()) {
                let mismatch = Mismatch::UnknownKey(key.get_ref().to_string(), known.to_vec());
                self.fault(mismatch.to_string(), &key.span());
            }
        }
    }

    /// Reports that `word` is none of `choices`.
    pub fn unknown_choice(&self, word: &Written, choices: Vec<&'static str>) {
        let mismatch = Mismatch::UnknownChoice(word.text.clone(), choices);
        self.fault(mismatch.to_string(), &word.span);
    }

    pub fn span_of(&self, key: &str) -> Option<Span> {
        self.table.get(key).map(Spanned::span)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.convert(self.table.get(key)?)
    }

    /// A switch is off unless the file turns it on.
    pub fn is_on(&self, key: &str) -> bool {
        self.get(key) == Some(true)
    }

    pub fn list<T: DeserializeOwned>(&self, key: &str) -> Vec<T> {
        let items = self.items(key).into_iter().flatten();
        items.filter_map(|item| self.convert(item)).collect()
    }

    pub fn written(&self, key: &str) -> Option<Written> {
        self.as_written(self.table.get(key)?)
    }

    /// The same, and a fault if the key is missing.
    pub fn required(&self, key: &'static str) -> Option<Written> {
        if self.table.get(key).is_none() {
            self.fault(Mismatch::MissingKey(key).to_string(), &self.span);
        }
        self.written(key)
    }

    pub fn written_list(&self, key: &str) -> Option<Vec<Written>> {
        let items = self.items(key)?.iter();
        Some(items.filter_map(|item| self.as_written(item)).collect())
    }

    pub fn table(&self, key: &str) -> Option<Self> {
        self.as_table(self.table.get(key)?)
    }

    pub fn tables(&self, key: &str) -> Vec<Self> {
        let items = self.items(key).into_iter().flatten();
        items.filter_map(|item| self.as_table(item)).collect()
    }

    /// The whole table as a struct, in which every field must be optional.
    pub fn as_struct<T: DeserializeOwned>(&self) -> Option<T> {
        let mut sound = Vec::new();
        for (key, value) in self.table {
            let entry = (key.get_ref().as_ref(), Value(value.get_ref()));
            match T::deserialize(MapDeserializer::new(std::iter::once(entry))) {
                Ok(_) => sound.push(entry),
                Err(mismatch @ Mismatch::UnknownKey(..)) => {
                    self.fault(mismatch.to_string(), &key.span());
                }
                Err(mismatch) => self.fault(mismatch.to_string(), &value.span()),
            }
        }
        let whole = T::deserialize(MapDeserializer::new(sound.into_iter()));
        self.reported(whole, &self.span)
    }

    /// Runs `parse` on the text, and reports an error at its place in the file.
    pub fn parse<T>(
        &self,
        written: &Written,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Option<T> {
        match parse(&written.text) {
            Ok(parsed) => Some(parsed),
            Err(error) => {
                self.file.report(written.locate(&written.text, error));
                None
            }
        }
    }

    fn reported<T>(&self, result: Result<T, Mismatch>, span: &Span) -> Option<T> {
        if let Err(mismatch) = &result {
            self.fault(mismatch.to_string(), span);
        }
        result.ok()
    }

    fn convert<T: DeserializeOwned>(&self, value: &Spanned<DeValue>) -> Option<T> {
        self.reported(T::deserialize(Value(value.get_ref())), &value.span())
    }

    fn as_written(&self, value: &Spanned<DeValue>) -> Option<Written> {
        Some(Written {
            text: self.convert(value)?,
            span: value.span(),
            literal: self.file.source.get(value.span())?.to_owned(),
        })
    }

    fn as_table(&self, value: &'a Spanned<DeValue<'a>>) -> Option<Self> {
        let DeValue::Table(table) = value.get_ref() else {
            let mismatch = Value(value.get_ref()).is_not("a table");
            self.fault(mismatch.to_string(), &value.span());
            return None;
        };
        Some(Self {
            file: self.file,
            table,
            span: value.span(),
        })
    }

    fn items(&self, key: &str) -> Option<&'a [Spanned<DeValue<'a>>]> {
        let value = self.table.get(key)?;
        let DeValue::Array(items) = value.get_ref() else {
            let mismatch = Value(value.get_ref()).is_not("a list");
            self.fault(mismatch.to_string(), &value.span());
            return None;
        };
        Some(items)
    }
}
