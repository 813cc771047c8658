//! Sums of products of names. Models, typed curves and equations all expand to this form,
//! so they can be compared term by term.

mod arithmetic;
mod columns;
mod monomial;
mod undoing;

use super::{Typed, print};
use crate::math::{Function, Number};
use monomial::Atom;
pub use monomial::Monomial;
pub use undoing::Undoing;

/// Comparing and copying an atom takes about as long as arithmetic on this many digits.
const ATOM_COST: u64 = 10;

#[derive(Clone, Debug, Default)]
pub struct Polynomial {
    /// Each monomial with its coefficient. A typed zero is kept, for its digits.
    terms: Vec<(Monomial, Typed)>,
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        self.terms().count() == other.terms().count()
            && self
                .terms()
                .all(|(monomial, own)| other.coefficient(monomial).value == own.value)
    }
}

impl From<Typed> for Polynomial {
    fn from(number: Typed) -> Self {
        Self::of_term(Monomial::default(), number)
    }
}

impl From<Number> for Polynomial {
    fn from(number: Number) -> Self {
        Typed::from(number).into()
    }
}

impl Polynomial {
    fn of_term(monomial: Monomial, coefficient: Typed) -> Self {
        Self {
            terms: vec![(monomial, coefficient)],
        }
    }

    fn of_atom(atom: Atom) -> Self {
        Self::of_term(atom.into(), Number::ONE.into())
    }

    pub fn name(name: &str) -> Self {
        Self::of_atom(Atom::Name(name.to_owned()))
    }

    /// The terms that are not zero.
    pub fn terms(&self) -> impl Iterator<Item = &(Monomial, Typed)> {
        self.terms
            .iter()
            .filter(|(_, coefficient)| !coefficient.value.is_zero())
    }

    pub fn coefficient(&self, monomial: &Monomial) -> Typed {
        match self.terms.iter().find(|(own, _)| own == monomial) {
            Some((_, coefficient)) => coefficient.clone(),
            None => Number::ZERO.into(),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.terms().next().is_none()
    }

    pub fn as_constant(&self) -> Option<Typed> {
        if self
            .terms()
            .any(|(monomial, _)| !monomial.factors.is_empty())
        {
            return None;
        }
        Some(self.coefficient(&Monomial::default()))
    }

    pub fn as_term(&self) -> Option<&(Monomial, Typed)> {
        let mut terms = self.terms();
        let first = terms.next()?;
        if terms.next().is_some() {
            return None;
        }
        Some(first)
    }

    /// The only term, if its coefficient is 1.
    fn as_monomial(&self) -> Option<&Monomial> {
        let (monomial, coefficient) = self.as_term()?;
        if coefficient.value != Number::ONE {
            return None;
        }
        Some(monomial)
    }

    pub fn as_name(&self) -> Option<&str> {
        self.as_monomial()?.as_name()
    }

    /// The function that this is, if it is just one, as ln(y) is.
    pub fn as_function(&self) -> Option<Function> {
        match self.as_monomial()?.factors.as_slice() {
            [(Atom::Function { function, .. }, 1)] => Some(*function),
            _ => None,
        }
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.terms().any(|(monomial, _)| monomial.mentions(name))
    }

    /// Whether this has the terms of `exact`, and each coefficient passes `test` against its own.
    pub(super) fn has_terms_of(&self, exact: &Self, test: fn(&Typed, &Number) -> bool) -> bool {
        for (monomial, _) in self.terms() {
            if exact.coefficient(monomial).value.is_zero() {
                return false;
            }
        }
        exact
            .terms()
            .all(|(monomial, due)| test(&self.coefficient(monomial), &due.value))
    }

    /// The same values, as precise as those of `shown` were typed.
    pub(super) fn with_digits_of(&self, shown: &Self) -> Self {
        let mut result = self.clone();
        for (monomial, coefficient) in &mut result.terms {
            coefficient.last_digit = shown.coefficient(monomial).last_digit;
        }
        result
    }

    /// Splits this into what multiplies each of `names`, and the rest. Fails with a name that it is
    /// not linear in.
    pub fn linear_in<'a>(&self, names: &'a [String]) -> Result<(Vec<Self>, Self), &'a str> {
        let mut multipliers = vec![Self::default(); names.len()];
        let mut rest = Self::default();
        for (monomial, coefficient) in &self.terms {
            let mut mentioned = (0..names.len()).filter(|&index| monomial.mentions(&names[index]));
            let Some(index) = mentioned.next() else {
                rest.terms.push((monomial.clone(), coefficient.clone()));
                continue;
            };
            if let Some(second) = mentioned.next() {
                return Err(&names[second]);
            }
            let Some(multiplier) = monomial.multiplier_of(&names[index]) else {
                return Err(&names[index]);
            };
            multipliers[index]
                .terms
                .push((multiplier, coefficient.clone()));
        }
        Ok((multipliers, rest))
    }

    /// The work that this takes to compute with, in digits handled.
    pub(super) fn cost(&self) -> u64 {
        let mut cost = 0;
        for (monomial, coefficient) in &self.terms {
            cost += coefficient.value.digits() + monomial.factors.len() as u64 * ATOM_COST;
        }
        cost
    }

    /// As in `1/3 + (3/2)x`, with numbers written by `number`.
    pub fn text(&self, number: impl Fn(&Number) -> String) -> String {
        let terms = self
            .terms()
            .map(|(monomial, coefficient)| (coefficient.value.clone(), monomial.text()));
        print::combination(terms, number)
    }
}
