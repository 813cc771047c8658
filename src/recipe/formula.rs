//! A lesson's formula over the recipe's quantities.

mod calls;
mod names;

use std::sync::Arc;

use super::{Quantity, Work};
use crate::math::Matrix;
use crate::notation::{self, Error, Evaluator, Expression, Polynomial, Vocabulary};
use calls::CALLS;
use names::Names;

#[derive(Clone, Debug)]
pub struct Formula {
    pub id: String,
    pub label: String,
    pub text: String,
    /// Whether the unknowns stay as letters. The value is then a row: their coefficients, and the
    /// constant.
    pub symbolic: bool,
    expression: Expression,
    /// The lesson's earlier formulas that this one names.
    uses: Vec<Arc<Formula>>,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.text == other.text
    }
}

impl Formula {
    pub fn parse(text: &str, earlier: &[Arc<Formula>]) -> Result<Self, Error> {
        let vocabulary = Vocabulary {
            names: Vec::new(),
            calls: CALLS.map(String::from).to_vec(),
        };
        let expression = notation::parse(text, &vocabulary)?;
        let names = expression.names();
        let uses = earlier
            .iter()
            .filter(|formula| names.iter().any(|(name, _)| *name == formula.id))
            .cloned()
            .collect();
        Ok(Self {
            id: String::new(),
            label: String::new(),
            text: text.to_owned(),
            symbolic: false,
            expression,
            uses,
        })
    }

    /// This as a step of its own.
    pub fn into_step(self, id: &str, label: &str, symbolic: bool) -> Self {
        Self {
            id: id.to_owned(),
            label: label.to_owned(),
            symbolic,
            ..self
        }
    }

    /// Any name that is not a step may be an unknown, and so rest on the solution.
    pub(super) fn sources(&self) -> Vec<Quantity> {
        let mut sources = self.earlier_steps();
        let names = self.expression.names();
        sources.extend(names.iter().filter_map(|(name, _)| Quantity::from_id(name)));
        if !self.symbolic {
            sources.push(Quantity::Solution);
        }
        sources
    }

    fn earlier_steps(&self) -> Vec<Quantity> {
        self.uses.iter().cloned().map(Quantity::Formula).collect()
    }

    /// One that says `slope` or `intercept` suits any model, whatever its unknowns are called.
    fn is_for_any_model(&self) -> bool {
        let names = self.expression.names();
        names
            .iter()
            .any(|(name, _)| ["slope", "intercept"].contains(name))
    }

    /// Whether its value can be read off the data, and so gives no answer away.
    pub fn is_only_data(&self) -> bool {
        const DATA: [&str; 6] = ["x", "y", "predictor", "response", "rows", "unknowns"];
        let names = self.expression.names();
        names.iter().all(|(name, _)| DATA.contains(name)) && self.expression.calls_only("entry")
    }

    pub fn evaluate(&self, work: &Work) -> Result<Matrix, Error> {
        let scope = Names {
            work,
            earlier: self.earlier_steps(),
            symbolic: self.symbolic,
            is_for_any_model: self.is_for_any_model(),
        };
        let mut evaluator = Evaluator::new(&self.text, &scope);
        if !self.symbolic {
            let numbers = evaluator.numbers(&self.expression)?;
            return Ok(numbers.map(|typed| typed.value.simplified()).upright());
        }
        let polynomial = evaluator.scalar(&self.expression)?;
        coefficients(&polynomial, &work.problem.model.unknowns)
            .ok_or_else(|| Error::other("This is not linear in the unknowns.", 0..self.text.len()))
    }
}

/// A row with the coefficient of each unknown, and then the constant.
fn coefficients(polynomial: &Polynomial, unknowns: &[String]) -> Option<Matrix> {
    let (factors, rest) = polynomial.linear_in(unknowns).ok()?;
    let mut row = Vec::new();
    for part in factors.iter().chain([&rest]) {
        row.push(part.as_constant()?.value);
    }
    Some(Matrix::vector(row).transpose())
}
