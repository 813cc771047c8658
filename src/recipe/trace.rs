//! A value with the arithmetic that gives it.
//!
//! A formula is written once, as a trace. The value, the lines of working, the places where a slip
//! can occur and the effect of rounding are all read from that.

use std::rc::Rc;

use super::Quantity;
use crate::math::{Function, Number};

#[derive(Clone, Debug)]
pub struct Trace(Rc<(Number, Operation)>);

#[derive(Debug)]
pub enum Operation {
    /// A datum, a constant of the formula, or a value that the learner gave.
    Given,
    /// Taken from a calculator in one go, as ln(5) is.
    Calculated,
    /// An entry of an earlier step.
    Entry(Quantity, (usize, usize)),
    Sum(Vec<Trace>),
    /// The first terms of a sum over long data.
    Abridged(Vec<Trace>),
    Difference(Trace, Trace),
    Product(Vec<Trace>),
    Quotient(Trace, Trace),
    Negative(Trace),
    Square(Trace),
    Root(Trace),
    /// The inverse of this logarithm.
    Antilogarithm(Function, Trace),
    /// A lesson's formula, known by how fast it changes with each input.
    Linearised(Vec<(f64, Trace)>),
    /// A value that has no step of its own, but that a person writes down on the way.
    Noted(Note, Trace),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Plain,
    /// In an equation that is left once `unknown` is eliminated. The last column is the right side.
    Eliminated {
        unknown: usize,
        column: usize,
    },
    /// The top of the fraction for this unknown, in Cramer's rule.
    Numerator(usize),
}

impl Trace {
    pub(super) fn new(value: Number, operation: Operation) -> Self {
        Self(Rc::new((value, operation)))
    }

    pub fn value(&self) -> &Number {
        &self.0.0
    }

    pub fn operation(&self) -> &Operation {
        &self.0.1
    }

    /// The same for every clone of this trace, while one of them lives.
    pub(super) fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(super) fn given(value: &Number) -> Self {
        Self::new(value.clone(), Operation::Given)
    }

    pub(super) fn sum(terms: Vec<Self>) -> Self {
        let value: Number = terms.iter().map(Self::value).sum();
        Self::new(value, Operation::Sum(terms))
    }

    pub(super) fn product(mut factors: Vec<Self>) -> Self {
        if factors.len() == 1 {
            return factors.remove(0);
        }
        let value = factors
            .iter()
            .fold(Number::ONE, |product, factor| product * factor.value());
        Self::new(value, Operation::Product(factors))
    }

    pub(super) fn dot<'a>(
        first: impl IntoIterator<Item = &'a Self>,
        second: impl IntoIterator<Item = &'a Self>,
    ) -> Self {
        Self::sum(
            first
                .into_iter()
                .zip(second)
                .map(|(a, b)| a.times(b))
                .collect(),
        )
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        if self.is_same(other) {
            return self.squared();
        }
        Self::product(vec![self.clone(), other.clone()])
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        let value = self.value() - other.value();
        Self::new(value, Operation::Difference(self.clone(), other.clone()))
    }

    pub(super) fn over(&self, divisor: &Self) -> Option<Self> {
        let value = self.value().over(divisor.value())?.simplified();
        let operation = Operation::Quotient(self.clone(), divisor.clone());
        Some(Self::new(value, operation))
    }

    pub(super) fn negated(&self) -> Self {
        Self::new(-self.value(), Operation::Negative(self.clone()))
    }

    pub(super) fn squared(&self) -> Self {
        Self::new(self.value() * self.value(), Operation::Square(self.clone()))
    }

    pub(super) fn root(&self) -> Option<Self> {
        let value = self.value().sqrt().ok()?;
        Some(Self::new(value, Operation::Root(self.clone())))
    }

    /// The number that `function` takes to this one.
    pub(super) fn undone(&self, function: Function) -> Option<Self> {
        let value = match function {
            Function::Sqrt if !self.value().is_negative() => return Some(self.squared()),
            Function::Ln => self.value().apply(Function::Exp),
            Function::Log10 => Number::from(10).pow(self.value()),
            Function::Log2 => Number::from(2).pow(self.value()),
            _ => return None,
        };
        let operation = Operation::Antilogarithm(function, self.clone());
        Some(Self::new(value.ok()?, operation))
    }

    pub(super) fn noted(&self, note: Note) -> Self {
        Self::new(
            self.value().simplified(),
            Operation::Noted(note, self.clone()),
        )
    }

    /// Whether both are one and the same number in the working, and not merely equal.
    fn is_same(&self, other: &Self) -> bool {
        match (self.operation(), other.operation()) {
            (Operation::Entry(a, i), Operation::Entry(b, j)) => a == b && i == j,
            _ => self.identity() == other.identity(),
        }
    }

    /// What this is worked from directly.
    pub fn operands(&self) -> Vec<&Self> {
        match self.operation() {
            Operation::Given | Operation::Calculated | Operation::Entry(..) => Vec::new(),
            Operation::Sum(parts) | Operation::Abridged(parts) | Operation::Product(parts) => {
                parts.iter().collect()
            }
            Operation::Difference(first, second) | Operation::Quotient(first, second) => {
                vec![first, second]
            }
            Operation::Negative(inner)
            | Operation::Square(inner)
            | Operation::Root(inner)
            | Operation::Antilogarithm(_, inner)
            | Operation::Noted(_, inner) => vec![inner],
            Operation::Linearised(inputs) => inputs.iter().map(|(_, input)| input).collect(),
        }
    }

    /// Whether working shows this as one number.
    pub(super) fn is_number(&self) -> bool {
        matches!(
            self.operation(),
            Operation::Given
                | Operation::Calculated
                | Operation::Entry(..)
                | Operation::Linearised(_)
                | Operation::Noted(..)
        )
    }

    /// The numbers that its working shows.
    pub fn numbers(&self) -> Vec<&Number> {
        if self.is_number() {
            return vec![self.value()];
        }
        self.operands()
            .into_iter()
            .flat_map(Self::numbers)
            .collect()
    }

    /// The values that are added or subtracted to give this.
    pub fn terms(&self) -> Vec<&Number> {
        match self.operation() {
            Operation::Sum(_) | Operation::Difference(..) => {
                self.operands().into_iter().map(Self::value).collect()
            }
            Operation::Noted(_, inner) => inner.terms(),
            _ => Vec::new(),
        }
    }

    /// Whether it is worked from nothing but entries of A, b and the weights.
    pub fn is_of_data(&self) -> bool {
        match self.operation() {
            Operation::Entry(step, _) => step.is_data(),
            Operation::Product(_) | Operation::Square(_) => {
                self.operands().into_iter().all(Self::is_of_data)
            }
            _ => false,
        }
    }
}
