//! Readers for the values that several commands' flags take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

use crate::generate::{Family, Level};
use crate::notation::from_word;

/// A flag that takes the same words as the files do.
pub(super) fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &[&'static str],
) -> impl TypedValueParser<Value = T> + use<T> {
    PossibleValuesParser::new(words.to_vec())
        .try_map(|word| from_word(&word).ok_or("this is not one of the choices"))
}

pub(super) fn family() -> impl TypedValueParser<Value = Family> {
    one_of(&[
        "line",
        "origin",
        "quadratic",
        "parabola",
        "plane",
        "matrix",
        "weighted",
        "dependent",
    ])
}

pub(super) fn level() -> impl TypedValueParser<Value = Level> {
    clap::value_parser!(u8).try_map(Level::try_from)
}
