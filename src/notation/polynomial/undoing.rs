//! Solving an equation such as ln(y) = 2 for its name.

use super::Polynomial;
use super::monomial::Atom;
use crate::math::{Function, Number};

/// One step from the value of a polynomial towards the value of its name.
#[derive(Clone, Debug)]
pub enum Undoing {
    Divide(Number),
    Reciprocal,
    /// Applies the inverse of this function.
    Invert(Function),
}

impl Polynomial {
    /// The name that this is a simple function of, and the steps from this back to that name.
    pub fn undoing(&self) -> Option<(&str, Vec<Undoing>)> {
        let (monomial, coefficient) = self.as_term()?;
        let [(atom, power @ (1 | -1))] = monomial.factors.as_slice() else {
            return None;
        };
        let mut steps = Vec::new();
        if coefficient.value != Number::ONE {
            steps.push(Undoing::Divide(coefficient.value.clone()));
        }
        if *power == -1 {
            steps.push(Undoing::Reciprocal);
        }
        match atom {
            Atom::Name(name) => Some((name, steps)),
            Atom::Function {
                function, argument, ..
            } if can_undo(*function) => {
                let (name, inner_steps) = argument.undoing()?;
                steps.push(Undoing::Invert(*function));
                steps.extend(inner_steps);
                Some((name, steps))
            }
            _ => None,
        }
    }
}

/// These are one to one, and their inverses have a value everywhere.
fn can_undo(function: Function) -> bool {
    matches!(
        function,
        Function::Ln | Function::Log10 | Function::Log2 | Function::Sqrt
    )
}
