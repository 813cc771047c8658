//! Tokens for what starts with a backslash.

use super::{Lexer, leading};
use crate::math::Number;
use crate::notation::ErrorKind;
use crate::notation::token::Symbol;

impl Lexer<'_> {
    pub(super) fn latex(&mut self) -> Result<(), ErrorKind> {
        let rest = self.rest();
        let command = leading(&rest[1..], |c| c.is_ascii_alphabetic());
        let length = 1 + command.len();
        match command {
            "" => self.latex_escape()?,
            "begin" => {
                // An array has a second group, which aligns its columns.
                let groups = if rest.starts_with("\\begin{array}") {
                    2
                } else {
                    1
                };
                self.push(Symbol::Open('['), length_with_groups(rest, groups)?);
            }
            "end" => self.push(Symbol::Close('['), length_with_groups(rest, 1)?),
            "frac" | "dfrac" | "tfrac" => self.latex_fraction(length),
            "cdot" | "times" => self.push(Symbol::Times, length),
            "div" => self.push(Symbol::Divide, length),
            "approx" => self.push(Symbol::Equals, length),
            "langle" => self.push(Symbol::Open('<'), length),
            "rangle" => self.push(Symbol::Close('<'), length),
            "quad" | "qquad" | "displaystyle" => self.skip(length),
            // These only dress what follows, and are not even a space.
            "left" | "right" | "hat" | "widehat" | "vec" | "mathbf" => self.at += length,
            _ => self.word(1)?,
        }
        Ok(())
    }

    /// A backslash with no letter after it.
    fn latex_escape(&mut self) -> Result<(), ErrorKind> {
        match self.rest().chars().nth(1) {
            Some('\\') => self.push(Symbol::RowEnd, 2),
            // Spaces, and the brackets round mathematics.
            Some(',' | ';' | '!' | ' ' | '(' | ')' | '[' | ']') => self.skip(2),
            // The character stands for itself.
            Some('{' | '}' | '%') => self.skip(1),
            _ => return Err(ErrorKind::Unexpected("\\".into())),
        }
        Ok(())
    }

    /// `\frac12` takes one digit for each part.
    fn latex_fraction(&mut self, length: usize) {
        self.push(Symbol::Fraction, length);
        for _ in 0..2 {
            let Some(digit) = self.rest().chars().next().and_then(|c| c.to_digit(10)) else {
                return;
            };
            self.push(Symbol::Number(Number::from(digit as usize).into()), 1);
        }
    }
}

/// The length of the command that `text` starts with, to the end of its last group in braces.
fn length_with_groups(text: &str, groups: usize) -> Result<usize, ErrorKind> {
    match text.match_indices('}').nth(groups - 1) {
        Some((close, _)) => Ok(close + 1),
        None => Err(ErrorKind::Unclosed),
    }
}
