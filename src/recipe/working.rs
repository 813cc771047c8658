//! A trace as a line of working.

use super::trace::{Operation, Trace};
use crate::math::Function;
use crate::notation::print::Operator::{About, Ellipsis, Equals, Minus, Negation, Plus, Times};
use crate::notation::print::typeset::Style;
use crate::notation::print::{self, Math, row};
use crate::problem::LONG_DATA;

/// Enough terms of a long sum to show its pattern.
const TERMS_SHOWN: usize = 3;

impl Trace {
    /// As in `1·2 + 2·3 = 8`.
    pub fn line(&self) -> Math {
        let style = Style::of(self.numbers().into_iter().chain([self.value()]), false);
        let expression = Writer { style }.expression(self);
        let result = style.write(self.value());
        if result.to_string() == expression.to_string() {
            expression
        } else if print::is_shortened(self.value()) {
            row![expression, About, result]
        } else {
            row![expression, Equals, result]
        }
    }

    /// [`Self::line`] as text, for a sentence.
    pub fn worked(&self) -> String {
        self.line().to_string()
    }
}

/// Writes the numbers of one line alike.
struct Writer {
    style: Style,
}

impl Writer {
    fn expression(&self, trace: &Trace) -> Math {
        match trace.operation() {
            Operation::Sum(terms) if terms.len() <= LONG_DATA => self.terms(terms),
            Operation::Sum(terms) | Operation::Abridged(terms) => {
                let first = &terms[..terms.len().min(TERMS_SHOWN)];
                row![self.terms(first), Plus, Ellipsis]
            }
            Operation::Difference(from, taken) => {
                row![self.expression(from), Minus, self.term(taken)]
            }
            Operation::Product(factors) => {
                Math::joined(factors.iter().map(|own| self.factor(own)), Times)
            }
            Operation::Quotient(above, below) => self.factor(above).over(self.factor(below)),
            Operation::Negative(inner) => row![Negation, self.factor(inner)],
            Operation::Square(inner) => self.factor(inner).squared(),
            Operation::Root(inner) => self.factor(inner).root(),
            Operation::Antilogarithm(logarithm, exponent) => {
                let base = match logarithm {
                    Function::Log10 => Math::whole(10),
                    Function::Log2 => Math::whole(2),
                    _ => Math::name("e"),
                };
                base.power(self.expression(exponent).bracketed())
            }
            _ => self.style.write(trace.value()),
        }
    }

    fn terms(&self, terms: &[Trace]) -> Math {
        Math::joined(terms.iter().map(|term| self.term(term)), Plus)
    }

    /// In brackets if it is a sum, or a negative number.
    fn term(&self, trace: &Trace) -> Math {
        let term = self.expression(trace);
        let is_sum = matches!(
            trace.operation(),
            Operation::Sum(_) | Operation::Difference(..)
        );
        if is_sum || trace.is_number() && trace.value().is_negative() {
            term.bracketed()
        } else {
            term
        }
    }

    fn factor(&self, trace: &Trace) -> Math {
        let factor = self.expression(trace);
        match trace.operation() {
            _ if trace.is_number() => factor.factor(),
            Operation::Square(_) | Operation::Root(_) => factor,
            _ => factor.bracketed(),
        }
    }
}
