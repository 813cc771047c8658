//! Powers, roots, logarithms and sines. A result is exact whenever it is rational and easy to see.

use std::cell::RefCell;

use dashu_float::{ConstCache, FpResult, Repr};
use num_bigint::BigInt;

use super::real::{self, CONTEXT, Real};
use super::{MAX_DIGITS, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sqrt,
    Abs,
    Exp,
    Ln,
    Log10,
    Log2,
    Sin,
    Cos,
    Tan,
}

/// Why a computation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    DivisionByZero,
    NegativeRoot,
    NonPositiveLogarithm,
    TooLarge,
}

/// Beyond 10 to this power, too few digits of an angle are left to take its sine.
const MAX_ANGLE_MAGNITUDE: i32 = 20;
const MAX_EXACT_ROOT: i64 = 64;

thread_local! {
    static CONSTANTS: RefCell<ConstCache> = RefCell::default();
}

fn compute(
    argument: &Number,
    function: impl FnOnce(&Repr<2>, Option<&mut ConstCache>) -> FpResult<Real>,
) -> Result<Real, Undefined> {
    let argument = argument.to_real();
    let result = CONSTANTS.with_borrow_mut(|cache| function(argument.repr(), Some(cache)));
    result
        .map(|rounded| rounded.value())
        .map_err(|_| Undefined::TooLarge)
}

impl Number {
    pub fn pi() -> Self {
        Self::approximate(
            CONSTANTS.with_borrow_mut(|cache| CONTEXT.pi(Some(cache)).value()),
            None,
        )
    }

    pub fn apply(&self, function: Function) -> Result<Self, Undefined> {
        match function {
            Function::Abs => Ok(self.abs()),
            Function::Sqrt => self.sqrt(),
            Function::Exp => self.exp(),
            Function::Ln => self.ln(),
            Function::Log10 => self.logarithm(10),
            Function::Log2 => self.logarithm(2),
            Function::Sin => self.wave(Self::ZERO, |x, cache| CONTEXT.sin(x, cache)),
            Function::Cos => self.wave(Self::ONE, |x, cache| CONTEXT.cos(x, cache)),
            Function::Tan => {
                let cosine = self.apply(Function::Cos)?;
                self.apply(Function::Sin)?
                    .over(&cosine)
                    .ok_or(Undefined::DivisionByZero)
            }
        }
    }

    pub fn sqrt(&self) -> Result<Self, Undefined> {
        if self.is_negative() {
            return Err(Undefined::NegativeRoot);
        }
        if let Some(root) = self.exact_root(2) {
            return Ok(root);
        }
        let square = self.is_exact().then(|| self.clone());
        Ok(Self::approximate(
            compute(self, |x, _| CONTEXT.sqrt(x))?,
            square,
        ))
    }

    /// The rational root of a number that is not negative, if it has one.
    pub(super) fn exact_root(&self, degree: u32) -> Option<Self> {
        let root = |n: BigInt| Some(n.nth_root(degree)).filter(|root| root.pow(degree) == n);
        let (numerator, denominator) = self.is_exact().then(|| self.fraction())?;
        Some(Self::coprime(root(numerator)?, root(denominator)?))
    }

    fn exp(&self) -> Result<Self, Undefined> {
        if self.is_zero() {
            return Ok(Self::ONE);
        }
        if self.to_f64().abs() > MAX_DIGITS as f64 * std::f64::consts::LN_10 {
            return Err(Undefined::TooLarge);
        }
        Ok(Self::approximate(
            compute(self, |x, cache| CONTEXT.exp(x, cache))?,
            None,
        ))
    }

    fn ln(&self) -> Result<Self, Undefined> {
        if self.sign().is_le() {
            return Err(Undefined::NonPositiveLogarithm);
        }
        if *self == Self::ONE {
            return Ok(Self::ZERO);
        }
        Ok(Self::approximate(
            compute(self, |x, cache| CONTEXT.ln(x, cache))?,
            None,
        ))
    }

    fn logarithm(&self, base: i32) -> Result<Self, Undefined> {
        let base = Self::from(base);
        let value = self
            .ln()?
            .over(&base.ln()?)
            .ok_or(Undefined::DivisionByZero)?;
        let nearest = Self::from(value.round());
        Ok(if nearest == value { nearest } else { value })
    }

    fn wave(
        &self,
        at_zero: Self,
        function: impl FnOnce(&Repr<2>, Option<&mut ConstCache>) -> FpResult<Real>,
    ) -> Result<Self, Undefined> {
        if self.is_zero() {
            return Ok(at_zero);
        }
        if self.to_f64().abs() > 10f64.powi(MAX_ANGLE_MAGNITUDE) {
            return Err(Undefined::TooLarge);
        }
        Ok(Self::approximate(
            real::without_noise(compute(self, function)?, &self.to_real()),
            None,
        ))
    }

    pub fn pow(&self, exponent: &Self) -> Result<Self, Undefined> {
        if let Some(whole) = exponent.to_i64() {
            return self.powi(whole);
        }
        if self.is_zero() {
            return if exponent.is_negative() {
                Err(Undefined::DivisionByZero)
            } else {
                Ok(Self::ZERO)
            };
        }
        let degree = exponent
            .denominator()
            .to_i64()
            .filter(|_| exponent.is_exact());
        let degree = degree.filter(|&degree| 1 < degree && degree <= MAX_EXACT_ROOT);
        let Some(degree) = degree else {
            let logarithm = self.ln().map_err(|_| Undefined::NegativeRoot)?;
            return (logarithm * exponent).exp();
        };
        let root = match self.abs().exact_root(degree as u32) {
            _ if self.is_negative() && degree % 2 == 0 => return Err(Undefined::NegativeRoot),
            Some(root) => root,
            None if degree == 2 => self.sqrt()?,
            None => (self.abs().ln()? * Self::coprime(1.into(), degree.into())).exp()?,
        };
        let root = if self.is_negative() { -root } else { root };
        root.pow(&(exponent * Self::from(degree)))
    }

    pub fn powi(&self, exponent: i64) -> Result<Self, Undefined> {
        let mut base = match exponent {
            ..0 => self.reciprocal().ok_or(Undefined::DivisionByZero)?,
            _ => self.clone(),
        };
        let (mut result, mut remaining) = (Self::ONE, exponent.unsigned_abs());
        loop {
            if remaining % 2 == 1 {
                result = result * &base;
            }
            remaining /= 2;
            if result.digits().max(base.digits()) > MAX_DIGITS {
                return Err(Undefined::TooLarge);
            }
            if remaining == 0 {
                return Ok(result);
            }
            base = &base * &base;
        }
    }
}
