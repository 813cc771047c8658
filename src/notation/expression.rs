//! The syntax tree. Sums and products are flat, so its depth is bounded by the nesting limit.

use super::{Span, Typed};
use crate::math::Function;

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Typed),
    Name(String),
    Negative(Box<Expression>),
    Sum(Vec<Expression>),
    Product(Vec<Expression>),
    Reciprocal(Box<Expression>),
    Power(Box<Expression>, Box<Expression>),
    Function(Function, Box<Expression>),
    Call(String, Vec<Expression>),
    Transpose(Box<Expression>),
    /// Two or more entries, by rows.
    Grid(Vec<Vec<Expression>>),
    /// Two or more sides, joined by `=`.
    Chain(Vec<Expression>),
}

impl Expression {
    /// The entries of a list, or this alone.
    pub fn entries(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Grid(rows) => rows.iter().flatten().collect(),
            _ => vec![self],
        }
    }

    /// Whether it follows `≈` in `text`, which it was parsed from.
    pub fn is_approximation(&self, text: &str) -> bool {
        let Some(before) = text.get(..self.span.start) else {
            return false;
        };
        let before = before.trim_end();
        before.ends_with(['≈', '~']) || before.ends_with("\\approx")
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The sides of an equation.
    pub fn as_chain(&self) -> Option<&[Self]> {
        match &self.kind {
            Kind::Chain(sides) => Some(sides),
            _ => None,
        }
    }

    /// The expressions that this is directly made of.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Name(_) | Kind::Number(_) => Vec::new(),
            Kind::Negative(inner)
            | Kind::Reciprocal(inner)
            | Kind::Transpose(inner)
            | Kind::Function(_, inner) => vec![inner],
            Kind::Power(base, exponent) => vec![base, exponent],
            Kind::Sum(parts) | Kind::Product(parts) | Kind::Call(_, parts) | Kind::Chain(parts) => {
                parts.iter().collect()
            }
            Kind::Grid(_) => self.entries(),
        }
    }

    /// Every name, with its place, in the order written.
    pub fn names(&self) -> Vec<(&str, Span)> {
        match &self.kind {
            Kind::Name(name) => vec![(name, self.span.clone())],
            _ => self.parts().into_iter().flat_map(Self::names).collect(),
        }
    }

    pub fn has_decimals(&self) -> bool {
        match &self.kind {
            Kind::Number(number) => number.is_decimal(),
            _ => self.parts().into_iter().any(Self::has_decimals),
        }
    }

    /// Whether it calls nothing but `allowed`.
    pub fn calls_only(&self, allowed: &str) -> bool {
        if let Kind::Call(name, _) = &self.kind
            && name != allowed
        {
            return false;
        }
        self.parts().iter().all(|part| part.calls_only(allowed))
    }
}
