//! Powers, roots, logarithms and sines. A result is exact whenever it is rational and easy to see.

use std::cell::RefCell;
use std::f64::consts::LN_10;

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
/// A root of higher degree is hardly ever rational, so it goes straight to logarithms.
const MAX_EXACT_ROOT: i64 = 64;

thread_local! {
    /// π and the logarithms that series need, which are slow to work out afresh.
    static CONSTANTS: RefCell<ConstCache> = RefCell::default();
}

fn compute(
    argument: &Number,
    function: impl FnOnce(&Repr<2>, Option<&mut ConstCache>) -> FpResult<Real>,
) -> Result<Real, Undefined> {
    let argument = argument.to_real();
    let result = CONSTANTS.with_borrow_mut(|cache| function(argument.repr(), Some(cache)));
    match result {
        Ok(rounded) => Ok(rounded.value()),
        Err(_) => Err(Undefined::TooLarge),
    }
}

fn whole_root(value: &BigInt, degree: u32) -> Option<BigInt> {
    let root = value.nth_root(degree);
    if root.pow(degree) == *value {
        Some(root)
    } else {
        None
    }
}

impl Number {
    pub fn pi() -> Self {
        let value = CONSTANTS.with_borrow_mut(|cache| CONTEXT.pi(Some(cache)).value());
        Self::approximate(value, None)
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
        let value = compute(self, |x, _| CONTEXT.sqrt(x))?;
        let square = if self.is_exact() {
            Some(self.clone())
        } else {
            None
        };
        Ok(Self::approximate(value, square))
    }

    /// The rational root of a number that is not negative, if it has one.
    pub(super) fn exact_root(&self, degree: u32) -> Option<Self> {
        if !self.is_exact() {
            return None;
        }
        let (numerator, denominator) = self.fraction();
        Some(Self::coprime(
            whole_root(&numerator, degree)?,
            whole_root(&denominator, degree)?,
        ))
    }

    fn exp(&self) -> Result<Self, Undefined> {
        if self.is_zero() {
            return Ok(Self::ONE);
        }
        if self.to_f64().abs() > MAX_DIGITS as f64 * LN_10 {
            return Err(Undefined::TooLarge);
        }
        let value = compute(self, |x, cache| CONTEXT.exp(x, cache))?;
        Ok(Self::approximate(value, None))
    }

    fn ln(&self) -> Result<Self, Undefined> {
        if self.sign().is_le() {
            return Err(Undefined::NonPositiveLogarithm);
        }
        if *self == Self::ONE {
            return Ok(Self::ZERO);
        }
        let value = compute(self, |x, cache| CONTEXT.ln(x, cache))?;
        Ok(Self::approximate(value, None))
    }

    fn logarithm(&self, base: i32) -> Result<Self, Undefined> {
        let base = Self::from(base);
        let value = self
            .ln()?
            .over(&base.ln()?)
            .ok_or(Undefined::DivisionByZero)?;
        // A power of the base has an exact logarithm.
        let nearest = Self::from(value.round());
        Ok(if nearest == value { nearest } else { value })
    }

    /// A sine or a cosine.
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
        // What is left of sin(π) is only the rounding of π.
        let value = real::without_noise(compute(self, function)?, &self.to_real());
        Ok(Self::approximate(value, None))
    }

    pub fn pow(&self, exponent: &Self) -> Result<Self, Undefined> {
        if let Some(whole) = exponent.to_i64() {
            return self.powi(whole);
        }
        if self.is_zero() && exponent.is_negative() {
            return Err(Undefined::DivisionByZero);
        }
        if self.is_zero() {
            return Ok(Self::ZERO);
        }
        if exponent.is_exact()
            && let Some(degree @ 2..=MAX_EXACT_ROOT) = exponent.denominator().to_i64()
        {
            return self.root(degree)?.pow(&(exponent * Self::from(degree)));
        }
        let logarithm = self.ln().map_err(|_| Undefined::NegativeRoot)?;
        (logarithm * exponent).exp()
    }

    /// The real root of a number that is not zero.
    fn root(&self, degree: i64) -> Result<Self, Undefined> {
        if self.is_negative() && degree % 2 == 0 {
            return Err(Undefined::NegativeRoot);
        }
        let size = self.abs();
        let root = match size.exact_root(degree as u32) {
            Some(root) => root,
            None if degree == 2 => size.sqrt()?,
            None => (size.ln()? * Self::coprime(1.into(), degree.into())).exp()?,
        };
        Ok(root.negated_if(self.is_negative()))
    }

    /// By repeated squaring, which stops as soon as a number grows too long.
    pub fn powi(&self, exponent: i64) -> Result<Self, Undefined> {
        let mut base = if exponent < 0 {
            self.reciprocal().ok_or(Undefined::DivisionByZero)?
        } else {
            self.clone()
        };
        let mut result = Self::ONE;
        let mut remaining = exponent.unsigned_abs();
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
