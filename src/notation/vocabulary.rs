//! How a run of letters becomes names: `mx` is m·x where x is known, while `alpha` stays whole.

use super::literal::split_digits;
use super::names::{canonical_name, function_named, is_greek_word, plain_name};

/// Each way to cut a word is tried, so a word of more bytes than this is left whole.
const LONGEST_PRODUCT: usize = 48;

/// The names that the reader should expect.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// Columns and unknowns. They match in any letter case, and may follow a letter in a product.
    pub names: Vec<String>,
    /// Names that take arguments, as in `dot(u, v)`.
    pub calls: Vec<String>,
}

impl Vocabulary {
    pub fn of(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            names: names.into_iter().map(Into::into).collect(),
            calls: Vec::new(),
        }
    }

    /// In exactly this spelling.
    pub(super) fn has_name(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    /// The known name that `word` spells. Another letter case counts only if `text` never uses the
    /// known one.
    pub fn find(&self, word: &str, text: &str) -> Option<&str> {
        if let Some(known) = self.names.iter().find(|known| *known == word) {
            return Some(known);
        }
        let word = canonical_name(word);
        if let Some(known) = self.only_name(|canonical| canonical == word) {
            return Some(known);
        }
        let lowercase = word.to_lowercase();
        let known = self.only_name(|canonical| canonical.to_lowercase() == lowercase)?;
        if has_word(text, known) {
            None
        } else {
            Some(known)
        }
    }

    /// The name whose canonical form passes `test`, unless several do.
    fn only_name(&self, test: impl Fn(&str) -> bool) -> Option<&str> {
        let mut matches = self
            .names
            .iter()
            .filter(|known| test(&canonical_name(known)));
        let first = matches.next()?;
        if matches.next().is_some() {
            return None;
        }
        Some(first)
    }

    /// A known name at the start of `text` that is not a plain word, such as `Load (N)`.
    pub(super) fn unusual_name_at(&self, text: &str) -> Option<&str> {
        self.names
            .iter()
            .map(String::as_str)
            .filter(|known| starts_with_name(text, known) && is_unusual(known))
            .max_by_key(|known| known.len())
    }

    /// The names that `word`, which stands in `text`, is a product of.
    pub(super) fn split(&self, word: &str, text: &str) -> Vec<String> {
        if let Some(known) = self.find(word, text) {
            return vec![known.to_owned()];
        }
        let word = plain_name(word);
        if is_reserved(&word) || self.calls.contains(&word) || word.len() > LONGEST_PRODUCT {
            return vec![word];
        }
        if let Some(factors) = self.factors(&word, text) {
            return factors;
        }
        if let Some(factors) = self.factors_with_coefficient(&word, text) {
            return factors;
        }
        vec![word]
    }

    /// `word` as a function, a function and its argument, or one or two known names.
    fn factors(&self, word: &str, text: &str) -> Option<Vec<String>> {
        if let Some(name) = self.known_or_built_in(word, text) {
            return Some(vec![name]);
        }
        for (at, _) in word.char_indices().skip(1) {
            let (head, tail) = word.split_at(at);
            if let Some(first) = self.known_or_built_in(head, text)
                && let Some(second) = self.find(tail, text)
            {
                return Some(vec![first, second.to_owned()]);
            }
        }
        None
    }

    /// `word` as a letter with any digits after it, and then known factors: `mx`, or `c1_x`.
    fn factors_with_coefficient(&self, word: &str, text: &str) -> Option<Vec<String>> {
        let letter_length = word.chars().next().map_or(0, char::len_utf8);
        let (index, rest) = split_digits(&word[letter_length..]);
        let coefficient = &word[..letter_length + index.len()];
        let coefficient = self.find(coefficient, text).unwrap_or(coefficient);
        let mut factors = self.factors(rest.trim_start_matches('_'), text)?;
        factors.insert(0, coefficient.to_owned());
        Some(factors)
    }

    fn known_or_built_in(&self, word: &str, text: &str) -> Option<String> {
        if let Some(known) = self.find(word, text) {
            return Some(known.to_owned());
        }
        if function_named(word).is_some() || word == "pi" {
            return Some(word.to_owned());
        }
        None
    }
}

/// Whether `word` means something whole, and so is never a product.
fn is_reserved(word: &str) -> bool {
    function_named(word).is_some() || word == "log" || is_greek_word(word)
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric())
        .any(|other| other == word)
}

fn is_unusual(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.contains(|c: char| !c.is_alphanumeric() && c != '_')
}

fn starts_with_name(text: &str, name: &str) -> bool {
    let Some((head, rest)) = text.split_at_checked(name.len()) else {
        return false;
    };
    head.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric)
}
