//! Sums, products, powers and functions of polynomials, within limits on their size.

use super::Polynomial;
use super::monomial::{Atom, MAX_POWER, Monomial, power_too_high};
use crate::math::{Function, MAX_DIGITS, Number, Undefined};
use crate::notation::{ErrorKind, Typed};

/// Terms are found by a linear search, so the work grows with the square of this.
const MAX_TERMS: usize = 500;
/// Like terms merge, so a product may have more pairs of terms than its result has terms.
const MAX_PAIRS: usize = 4 * MAX_TERMS;

impl Polynomial {
    pub fn negated(&self) -> Self {
        let mut negated = self.clone();
        for (_, coefficient) in &mut negated.terms {
            coefficient.value = -&coefficient.value;
        }
        negated
    }

    /// A coefficient keeps its typed digits until something other than zero is added to it.
    fn add_term(&mut self, monomial: &Monomial, coefficient: Typed) -> Result<(), ErrorKind> {
        let Some((_, own)) = self.terms.iter_mut().find(|(own, _)| own == monomial) else {
            if self.terms.len() == MAX_TERMS {
                return Err(too_many_terms());
            }
            self.terms.push((monomial.clone(), coefficient));
            return Ok(());
        };
        if coefficient.value.is_zero() {
            return Ok(());
        }
        if own.value.is_zero() {
            *own = coefficient;
        } else {
            *own = bounded(&own.value + coefficient.value)?.into();
        }
        Ok(())
    }

    pub fn plus(mut self, other: &Self) -> Result<Self, ErrorKind> {
        for (monomial, coefficient) in &other.terms {
            self.add_term(monomial, coefficient.clone())?;
        }
        Ok(self)
    }

    pub fn minus(self, other: &Self) -> Result<Self, ErrorKind> {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Result<Self, ErrorKind> {
        if self.terms.len() * other.terms.len() > MAX_PAIRS {
            return Err(too_many_terms());
        }
        let mut product = Self::default();
        for (left, left_coefficient) in &self.terms {
            for (right, right_coefficient) in &other.terms {
                let monomial = left.times(right)?;
                let coefficient = coefficient_product(left_coefficient, right_coefficient)?;
                product.add_term(&monomial, coefficient)?;
            }
        }
        Ok(product)
    }

    /// `written` is the text of the whole power, which is kept if it cannot be expanded.
    pub fn pow(&self, exponent: &Self, written: &str) -> Result<Self, ErrorKind> {
        if let Some(power) = exponent.as_constant() {
            if let Some(base) = self.as_constant() {
                return Ok(base.value.pow(&power.value)?.into());
            }
            if power.value.is_integer()
                && let Some(expanded) = self.expanded_power(&power.value)?
            {
                return Ok(expanded);
            }
        }
        Ok(Self::of_atom(Atom::Power {
            base: self.clone(),
            exponent: exponent.clone(),
            written: written.to_owned(),
        }))
    }

    /// A whole power multiplied out. A negative power of a sum has no such form.
    fn expanded_power(&self, power: &Number) -> Result<Option<Self>, ErrorKind> {
        let power = match power.to_i64() {
            Some(power) if (-MAX_POWER..=MAX_POWER).contains(&power) => power,
            _ => return Err(power_too_high()),
        };
        if let Some((monomial, coefficient)) = self.as_term() {
            let monomial = monomial.powi(power)?;
            let coefficient = coefficient.value.powi(power)?;
            return Ok(Some(Self::of_term(monomial, coefficient.into())));
        }
        if power < 0 {
            return Ok(None);
        }
        let mut product = Self::from(Number::ONE);
        for _ in 0..power {
            product = product.times(self)?;
        }
        Ok(Some(product))
    }

    /// `written` is the text of the whole application, which is kept unless this is a constant.
    pub fn apply(&self, function: Function, written: &str) -> Result<Self, ErrorKind> {
        if let Some(argument) = self.as_constant() {
            return Ok(argument.value.apply(function)?.into());
        }
        Ok(Self::of_atom(Atom::Function {
            function,
            argument: self.clone(),
            written: written.to_owned(),
        }))
    }
}

/// A typed number keeps its digits when it only gains a name or a sign, as in `-0.33x`.
fn coefficient_product(left: &Typed, right: &Typed) -> Result<Typed, Undefined> {
    let last_digit = if is_unwritten_one(right) {
        left.last_digit
    } else if is_unwritten_one(left) {
        right.last_digit
    } else {
        None
    };
    Ok(Typed {
        value: bounded(&left.value * &right.value)?,
        last_digit,
    })
}

/// As the coefficients of `x` and `-x` are.
fn is_unwritten_one(coefficient: &Typed) -> bool {
    coefficient.last_digit.is_none() && coefficient.value.abs() == Number::ONE
}

pub(super) fn bounded(number: Number) -> Result<Number, Undefined> {
    if number.digits() > MAX_DIGITS {
        return Err(Undefined::TooLarge);
    }
    Ok(number)
}

fn too_many_terms() -> ErrorKind {
    ErrorKind::Limit(format!("{MAX_TERMS} terms"))
}
