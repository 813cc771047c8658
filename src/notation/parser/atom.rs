//! The smallest parts: numbers, names, functions and brackets.

use super::{Parsed, Parser};
use crate::math::{Function, Number};
use crate::notation::lexer::Symbol;
use crate::notation::{ErrorKind, Kind, Typed};

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Parsed {
        let span = self.span();
        let symbol = self
            .peek()
            .cloned()
            .ok_or(ErrorKind::MissingValue.at(span.clone()))?;
        self.at += 1;
        let kind = match symbol {
            Symbol::Number(number) => Kind::Number(self.mixed_number(number)),
            Symbol::Vulgar(fraction) => Kind::Number(fraction.into()),
            Symbol::Name(name)
                if self.vocabulary.calls.contains(&name)
                    && self.peek() == Some(&Symbol::Open('(')) =>
            {
                Kind::Call(name, self.atom()?.entries().into_iter().cloned().collect())
            }
            Symbol::Name(name) => Kind::Name(name),
            Symbol::Function(function) => self.function(function, span.start)?,
            Symbol::Root => Kind::Function(Function::Sqrt, Box::new(self.nested(Self::atom)?)),
            Symbol::Fraction => {
                let (numerator, denominator) = (self.nested(Self::atom)?, self.nested(Self::atom)?);
                let reciprocal = self.node(
                    denominator.span.start,
                    Kind::Reciprocal(Box::new(denominator)),
                );
                Kind::Product(vec![numerator, reciprocal])
            }
            Symbol::Open(bracket) => {
                if self.peek().is_none() {
                    return Err(ErrorKind::Unclosed.at(span));
                }
                let inside = self.list(Some(bracket))?;
                match self.peek() {
                    None => return Err(ErrorKind::Unclosed.at(span)),
                    Some(Symbol::Close(closed)) if *closed == bracket => self.at += 1,
                    _ => return Err(ErrorKind::Unopened.at(self.span())),
                }
                inside.kind
            }
            _ => return Err(ErrorKind::MissingValue.at(span)),
        };
        Ok(self.node(span.start, kind))
    }

    /// `2 1/3`, `2\frac{1}{3}` and `2⅓`, or else just `whole`.
    fn mixed_number(&mut self, whole: Typed) -> Typed {
        use Symbol::{Close, Divide, Fraction, Number as Digits, Open, Vulgar};
        let proper = |top: &Typed, bottom: &Typed| -> Option<Number> {
            let whole_numbers = top.last_digit == Some(0) && bottom.last_digit == Some(0);
            (whole_numbers && top.value < bottom.value).then(|| top.value.over(&bottom.value))?
        };
        let after_operator = matches!(
            self.tokens[..self.at - 1].last().map(|t| &t.symbol),
            Some(Divide | Symbol::Power)
        );
        let spaced = self.ahead(0).is_some_and(|token| token.after_space);
        if whole.last_digit != Some(0)
            || after_operator
            || spaced && self.rules.numbers_separate && !self.dialect.mixes()
        {
            return whole;
        }
        let ahead: Vec<&Symbol> = self.tokens[self.at..]
            .iter()
            .take(7)
            .map(|token| &token.symbol)
            .collect();
        let part = match ahead.as_slice() {
            [Vulgar(fraction), ..] => Some((fraction.clone(), 1)),
            [Digits(top), Divide, Digits(bottom), ..] => proper(top, bottom).zip(Some(3)),
            [
                Fraction,
                Open(_),
                Digits(top),
                Close(_),
                Open(_),
                Digits(bottom),
                Close(_),
            ] => proper(top, bottom).zip(Some(7)),
            _ => None,
        };
        let Some((fraction, length)) = part else {
            return whole;
        };
        self.at += length;
        (whole.value + fraction).into()
    }

    /// `sin(x)`, `sin 2x` and `sin^2(x)`.
    fn function(
        &mut self,
        function: Function,
        start: usize,
    ) -> Result<Kind, crate::notation::Error> {
        let exponent = if self.take(&Symbol::Power) {
            Some(self.nested(Self::atom)?)
        } else {
            None
        };
        let argument = if matches!(self.peek(), Some(Symbol::Open(_))) {
            self.nested(Self::atom)?
        } else {
            let from = self.span().start;
            let mut factors = vec![self.power()?];
            while self
                .ahead(0)
                .is_some_and(|next| matches!(next.symbol, Symbol::Name(_)) && !next.after_space)
            {
                factors.push(self.power()?);
            }
            self.joined(from, factors, Kind::Product)
        };
        let applied = Kind::Function(function, Box::new(argument));
        Ok(match exponent {
            Some(exponent) => Kind::Power(Box::new(self.node(start, applied)), Box::new(exponent)),
            None => applied,
        })
    }
}
