//! The value of a lesson's formula, and the steps that it is worked from.

mod calls;
mod names;

use super::{Formula, Quantity, Work};
use crate::math::Matrix;
use crate::notation::{Error, Evaluator, Polynomial};
use names::Names;

impl Formula {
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
