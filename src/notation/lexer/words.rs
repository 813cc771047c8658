//! Tokens for runs of letters: names and functions.

use super::{Lexer, leading};
use crate::notation::token::Symbol;
use crate::notation::{ErrorKind, function_named};

pub(super) fn is_name_character(character: char) -> bool {
    match character {
        // Unicode counts it as a letter, but it transposes.
        'ᵀ' => false,
        // The escapes are the combining accents, such as the hat.
        '0'..='9' | '₀'..='₉' | '_' | '\u{300}'..='\u{36f}' => true,
        _ => character.is_alphabetic(),
    }
}

impl Lexer<'_> {
    /// Reads the word that follows a prefix, such as LaTeX's backslash. If it is a product of
    /// names, each has the span of the whole word.
    pub(super) fn word(&mut self, prefix_length: usize) -> Result<(), ErrorKind> {
        let word = self.first_word(&self.rest()[prefix_length..]);
        let start = self.at;
        for name in self.vocabulary.split(word, self.text) {
            self.at = start;
            let symbol = self.symbol_named(name)?;
            self.push(symbol, prefix_length + word.len());
        }
        Ok(())
    }

    fn first_word<'t>(&self, text: &'t str) -> &'t str {
        let mut word = leading(text, is_name_character);
        // In `x_{12}`, the braces belong to the name.
        let after = &text[word.len()..];
        if word.ends_with('_')
            && after.starts_with('{')
            && let Some(close) = after.find('}')
        {
            word = &text[..=word.len() + close];
        }
        // In `sqrt2` and `ln5`, the digits are the argument.
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        if function_named(stem).is_some() && !self.spells_name(word) {
            word = stem;
        }
        // `Ae^x` is A times e^x.
        if text[word.len()..].starts_with('^')
            && let Some(factor) = word.strip_suffix('e')
            && is_letter_with_index(factor)
            && !self.spells_name(word)
        {
            word = factor;
        }
        word
    }

    fn spells_name(&self, word: &str) -> bool {
        self.vocabulary.find(word, "").is_some()
    }

    fn symbol_named(&self, name: String) -> Result<Symbol, ErrorKind> {
        // A column may be called `exp`, `log` or `and`.
        if self.vocabulary.has_name(&name) {
            return Ok(Symbol::Name(name));
        }
        if let Some(function) = function_named(&name) {
            return Ok(Symbol::Function(function));
        }
        if name.eq_ignore_ascii_case("log") {
            return Err(ErrorKind::BareLog);
        }
        if name == "and" {
            return Ok(Symbol::RowEnd);
        }
        Ok(Symbol::Name(name))
    }
}

/// As `A` and `c1` are.
fn is_letter_with_index(word: &str) -> bool {
    !word.is_empty() && word.chars().skip(1).all(char::is_numeric)
}
