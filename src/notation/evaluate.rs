//! A syntax tree to a value, on a work budget.

mod chain;
mod grid;
mod operators;

use super::{Error, ErrorKind, Expression, Kind, Polynomial, Scope, Typed, Value, canonical_name};
use crate::math::{Matrix, Number};

/// In digits handled. It allows well under a second of arithmetic.
const BUDGET: u64 = 4_000_000;
/// A function or a power may sum a series, however short its result is.
const FUNCTION_COST: u64 = 500;

pub struct Evaluator<'a> {
    text: &'a str,
    scope: &'a dyn Scope,
    spent: u64,
}

impl<'a> Evaluator<'a> {
    /// `text` is what the expressions were parsed from.
    pub fn new(text: &'a str, scope: &'a dyn Scope) -> Self {
        Self {
            text,
            scope,
            spent: 0,
        }
    }

    /// A value with no names left in it.
    pub fn numbers(&mut self, expression: &Expression) -> Result<Matrix<Typed>, Error> {
        self.value(expression)?
            .try_map(|entry| entry.as_constant().ok_or(ErrorKind::MissingValue))
            .map_err(|kind| kind.at(expression.span.clone()))
    }

    pub fn scalar(&mut self, expression: &Expression) -> Result<Polynomial, Error> {
        match self.value(expression)?.as_scalar() {
            Some(scalar) => Ok(scalar.clone()),
            None => Err(ErrorKind::SizeMismatch.at(expression.span.clone())),
        }
    }

    pub fn value(&mut self, expression: &Expression) -> Result<Value, Error> {
        // The text only labels a term, so a node that was not parsed from it has no label.
        let written = self.text.get(expression.span.clone()).unwrap_or("");
        // An error in a part leaves by `?` with its own span. One in `outcome` gets this node's.
        let outcome = match &expression.kind {
            Kind::Number(number) => return Ok(Value::scalar(number.clone().into())),
            Kind::Grid(rows) => return self.grid(rows),
            Kind::Chain(sides) => return self.chain(sides),
            Kind::Sum(terms) => {
                return self.fold(terms, |total, term, _| operators::add(total, term));
            }
            Kind::Product(factors) => return self.fold(factors, operators::multiply),
            Kind::Name(name) => self.named(name),
            Kind::Negative(inner) => Ok(self.value(inner)?.map(Polynomial::negated)),
            Kind::Transpose(inner) => Ok(self.value(inner)?.transpose()),
            Kind::Reciprocal(inner) => operators::reciprocal(&self.scalar(inner)?, written),
            Kind::Power(base, exponent) => {
                let base = self.value(base)?;
                let exponent = self.scalar(exponent)?;
                self.spent += FUNCTION_COST;
                operators::power(&base, &exponent, written)
            }
            Kind::Function(function, argument) => {
                self.spent += FUNCTION_COST;
                self.value(argument)?
                    .try_map(|entry| entry.apply(*function, written))
            }
            Kind::Call(name, arguments) => {
                let arguments = self.arguments(arguments)?;
                self.call(name, &arguments)
            }
        };
        self.settle(outcome, expression)
    }

    fn named(&self, name: &str) -> Result<Value, ErrorKind> {
        if canonical_name(name) == "pi" {
            return Ok(Value::scalar(Number::pi().into()));
        }
        self.scope.value(name)
    }

    fn arguments(&mut self, arguments: &[Expression]) -> Result<Vec<Matrix>, Error> {
        let mut values = Vec::new();
        for argument in arguments {
            values.push(self.numbers(argument)?.map(|typed| typed.value.clone()));
        }
        Ok(values)
    }

    fn call(&self, name: &str, arguments: &[Matrix]) -> Result<Value, ErrorKind> {
        let result = self.scope.call(name, arguments)?;
        Ok(result.map(|number| number.clone().into()))
    }

    /// Combines `parts` from the left. `combine` is also given the part that its right value is of.
    fn fold(
        &mut self,
        parts: &[Expression],
        combine: fn(&Value, Value, &Expression) -> Result<Value, ErrorKind>,
    ) -> Result<Value, Error> {
        let Some((first, rest)) = parts.split_first() else {
            return Err(ErrorKind::Blank.at(0..0));
        };
        let mut total = self.value(first)?;
        for part in rest {
            let outcome = combine(&total, self.value(part)?, part);
            total = self.settle(outcome, part)?;
        }
        Ok(total)
    }

    /// Charges a value to the budget, and places any error at `source`.
    fn settle(
        &mut self,
        outcome: Result<Value, ErrorKind>,
        source: &Expression,
    ) -> Result<Value, Error> {
        let value = outcome.map_err(|kind| kind.at(source.span.clone()))?;
        for entry in value.entries() {
            self.spent += entry.cost() + 1; // Even a zero takes time.
        }
        if self.spent > BUDGET {
            let limit = ErrorKind::Limit("arithmetic in one expression".into());
            return Err(limit.at(source.span.clone()));
        }
        Ok(value)
    }
}
