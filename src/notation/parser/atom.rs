//! The smallest parts: numbers, names, functions and brackets.

use super::{Parsed, Parser, Spaces};
use crate::math::{Function, Number};
use crate::notation::token::{Symbol, Token};
use crate::notation::{Error, ErrorKind, Kind, Span, Typed};

/// `\frac{1}{3}` has this many tokens.
const LATEX_FRACTION_TOKENS: usize = 7;

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Parsed {
        let span = self.span();
        let Some(symbol) = self.peek().cloned() else {
            return Err(ErrorKind::MissingValue.at(span));
        };
        self.at += 1;
        let kind = match symbol {
            Symbol::Number(number) => Kind::Number(self.mixed_number(number)),
            Symbol::Vulgar(fraction) => Kind::Number(fraction.into()),
            Symbol::Name(name) => self.name_or_call(name)?,
            Symbol::Function(function) => self.function(function, span.start)?,
            Symbol::Root => Kind::Function(Function::Sqrt, Box::new(self.nested(Self::atom)?)),
            Symbol::Fraction => self.latex_fraction()?,
            Symbol::Open(bracket) => self.bracketed(bracket, span.clone())?,
            _ => return Err(ErrorKind::MissingValue.at(span)),
        };
        Ok(self.node(span.start, kind))
    }

    fn name_or_call(&mut self, name: String) -> Result<Kind, Error> {
        if !self.vocabulary.calls.contains(&name) || self.peek() != Some(&Symbol::Open('(')) {
            return Ok(Kind::Name(name));
        }
        let arguments = self.atom()?.entries().into_iter().cloned().collect();
        Ok(Kind::Call(name, arguments))
    }

    fn latex_fraction(&mut self) -> Result<Kind, Error> {
        let numerator = self.nested(Self::atom)?;
        let denominator = self.nested(Self::atom)?;
        let start = denominator.span.start;
        let reciprocal = self.node(start, Kind::Reciprocal(Box::new(denominator)));
        Ok(Kind::Product(vec![numerator, reciprocal]))
    }

    /// What follows the `bracket` at `opening`, up to its partner.
    fn bracketed(&mut self, bracket: char, opening: Span) -> Result<Kind, Error> {
        if self.peek().is_none() {
            return Err(ErrorKind::Unclosed.at(opening));
        }
        let inside = self.list(Some(bracket))?;
        if self.peek().is_none() {
            return Err(ErrorKind::Unclosed.at(opening));
        }
        if !self.take(&Symbol::Close(bracket)) {
            return Err(ErrorKind::Unopened.at(self.span()));
        }
        Ok(inside.kind)
    }

    /// `2 1/3`, `2\frac{1}{3}` and `2⅓`, or else just `whole`.
    fn mixed_number(&mut self, whole: Typed) -> Typed {
        if is_written_whole(&whole)
            && self.allows_mixed_number()
            && let Some((fraction, length)) = leading_fraction(&self.tokens[self.at..])
        {
            self.at += length;
            return (whole.value + fraction).into();
        }
        whole
    }

    /// Whether a fraction that comes next would belong to the number just taken.
    fn allows_mixed_number(&self) -> bool {
        // In `1/2 1/3` and `x^2 1/3`, the 2 is already spoken for.
        if let [.., before, _] = &self.tokens[..self.at]
            && matches!(before.symbol, Symbol::Divide | Symbol::Power)
        {
            return false;
        }
        let spaced = self.ahead(0).is_some_and(|token| token.after_space);
        let separated = spaced && self.rules.spaces_separate;
        !separated || self.dialect.spaces == Spaces::SeparateMixedNumbers
    }

    /// `sin(x)`, `sin 2x` and `sin^2(x)`.
    fn function(&mut self, function: Function, start: usize) -> Result<Kind, Error> {
        let mut exponent = None;
        if self.take(&Symbol::Power) {
            exponent = Some(self.nested(Self::atom)?);
        }
        let applied = Kind::Function(function, Box::new(self.argument()?));
        Ok(match exponent {
            Some(exponent) => Kind::Power(Box::new(self.node(start, applied)), Box::new(exponent)),
            None => applied,
        })
    }

    /// Without brackets, an argument takes in the names that touch it.
    fn argument(&mut self) -> Parsed {
        if matches!(self.peek(), Some(Symbol::Open(_))) {
            return self.nested(Self::atom);
        }
        let start = self.span().start;
        let mut factors = vec![self.power()?];
        while self.ahead(0).is_some_and(is_touching_name) {
            factors.push(self.power()?);
        }
        Ok(self.joined(start, factors, Kind::Product))
    }
}

fn is_touching_name(token: &Token) -> bool {
    matches!(token.symbol, Symbol::Name(_)) && !token.after_space
}

fn is_written_whole(number: &Typed) -> bool {
    number.last_digit == Some(0)
}

/// The proper fraction that `tokens` start with, and how many of them it takes.
fn leading_fraction(tokens: &[Token]) -> Option<(Number, usize)> {
    use Symbol::{Close, Divide, Fraction, Number as Digits, Open, Vulgar};
    let symbols: Vec<&Symbol> = tokens
        .iter()
        .take(LATEX_FRACTION_TOKENS)
        .map(|token| &token.symbol)
        .collect();
    match symbols.as_slice() {
        [Vulgar(fraction), ..] => Some((fraction.clone(), 1)),
        [Digits(top), Divide, Digits(bottom), ..] => Some((proper_fraction(top, bottom)?, 3)),
        [
            Fraction,
            Open(_),
            Digits(top),
            Close(_),
            Open(_),
            Digits(bottom),
            Close(_),
        ] => Some((proper_fraction(top, bottom)?, LATEX_FRACTION_TOKENS)),
        _ => None,
    }
}

fn proper_fraction(top: &Typed, bottom: &Typed) -> Option<Number> {
    if !is_written_whole(top) || !is_written_whole(bottom) || top.value >= bottom.value {
        return None;
    }
    top.value.over(&bottom.value)
}
