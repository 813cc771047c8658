//! Sums, products and quotients. Division is a method, because it can fail.

use std::borrow::Cow;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use num_bigint::BigInt;

use super::{Form, Number, real};

impl Number {
    #[inline]
    fn plus(&self, other: &Self) -> Self {
        if let (Some((a, b)), Some((c, d))) = (self.small(), other.small())
            && let Some(sum) = small_sum(a, b, c, d)
        {
            return sum;
        }
        self.large_sum(other)
    }

    fn large_sum(&self, other: &Self) -> Self {
        match (self, other) {
            (zero, value) | (value, zero) if zero.is_exact() && zero.is_zero() => value.clone(),
            _ if self.is_exact() && other.is_exact() => {
                let ((a, b), (c, d)) = (self.unreduced(), other.unreduced());
                if b == d {
                    Self::reduced(a + c, b)
                } else {
                    Self::reduced(a * &d + c * &b, b * d)
                }
            }
            // Like roots add up to a root: √2 + √8 is √2·(1 + 2).
            _ if self.exact_square().is_some()
                && other.exact_square().is_some()
                && let Some(ratio) = other.over(self).filter(Self::is_exact) =>
            {
                self * (Self::ONE + ratio)
            }
            _ => {
                let first = self.to_real();
                Self::approximate(real::without_noise(&first + other.to_real(), &first), None)
            }
        }
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        if let (Some((a, b)), Some((c, d))) = (self.small(), other.small())
            && let (Some(numerator), Some(denominator)) = (product(a, c), product(b, d))
        {
            return Self(Form::Small(numerator, denominator));
        }
        self.large_product(other)
    }

    fn large_product(&self, other: &Self) -> Self {
        if self.is_exact() && other.is_exact() {
            let ((a, b), (c, d)) = (self.unreduced(), other.unreduced());
            return Self::reduced(a * c, b * d);
        }
        let value = self.to_real() * other.to_real();
        let negative = real::sign(&value).is_lt();
        let square = self
            .exact_square()
            .and_then(|first| Some(first * other.exact_square()?));
        match square.as_ref().and_then(|square| square.exact_root(2)) {
            Some(root) if negative => -root,
            Some(root) => root,
            None => Self::approximate(value, square),
        }
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    #[inline]
    fn negated(&self) -> Self {
        match &self.0 {
            &Form::Small(numerator, denominator) if numerator != i128::MIN => {
                Self(Form::Small(-numerator, denominator))
            }
            Form::Approximate(known) => Self::approximate(-&known.value, known.square.clone()),
            _ => {
                let (numerator, denominator) = self.fraction();
                Self::coprime(-numerator, denominator)
            }
        }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// The value, if it is known without division to be whole.
    fn whole(&self) -> Option<Cow<'_, BigInt>> {
        match &self.0 {
            &Form::Small(numerator, 1) => Some(Cow::Owned(numerator.into())),
            Form::Big(ratio) if ratio.is_integer() => Some(Cow::Borrowed(ratio.numer())),
            _ => None,
        }
    }

    pub fn reciprocal(&self) -> Option<Self> {
        Some(match &self.0 {
            _ if self.is_zero() => return None,
            _ if self.is_negative() => -(-self).reciprocal()?,
            &Form::Small(numerator, denominator) => Self(Form::Small(denominator, numerator)),
            Form::Big(ratio) => Self::coprime(ratio.denom().clone(), ratio.numer().clone()),
            Form::Approximate(known) => Self::approximate(
                Self::ONE.to_real() / &known.value,
                known.square.as_ref().and_then(Self::reciprocal),
            ),
        })
    }

    /// The quotient, or `None` if `divisor` is zero.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        Some(self * divisor.reciprocal()?)
    }

    /// The same value in lowest terms, which keeps later arithmetic in machine integers.
    pub fn simplified(&self) -> Self {
        match self.0 {
            Form::Small(numerator, denominator) if denominator != 1 => {
                let common = num_integer::gcd(numerator, denominator);
                Self(Form::Small(numerator / common, denominator / common))
            }
            _ => self.clone(),
        }
    }
}

/// The quotient of two numbers, where it is known to be whole if both are whole.
pub(in crate::math) fn whole_quotient(dividend: &Number, divisor: &Number) -> Option<Number> {
    match (dividend.small(), divisor.small()) {
        (Some((a, 1)), Some((b, 1))) if a != i128::MIN => {
            Some(Number(Form::Small(a.checked_div(b)?, 1)))
        }
        _ if dividend.is_integer() && divisor.is_integer() && !divisor.is_zero() => {
            Some((dividend.fraction().0 / divisor.fraction().0).into())
        }
        _ => dividend.over(divisor),
    }
}

/// (a·b − c·d)/`divisor`, the step of fraction-free elimination, without a copy of any long number.
pub(in crate::math) fn cross_quotient(factors: [&Number; 4], divisor: &Number) -> Option<Number> {
    let [a, b, c, d] = factors;
    let is_long = factors.iter().any(|factor| factor.digits() > 18) && !divisor.is_zero();
    match is_long.then(|| (factors.map(Number::whole), divisor.whole())) {
        Some(([Some(a), Some(b), Some(c), Some(d)], Some(divisor))) => {
            Some(((&*a * &*b - &*c * &*d) / &*divisor).into())
        }
        _ => whole_quotient(&(a * b - c * d), divisor),
    }
}

#[inline]
pub(in crate::math) fn product(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

#[inline]
fn small_sum(a: i128, b: i128, c: i128, d: i128) -> Option<Number> {
    let (numerator, denominator) = if b == d {
        (a.checked_add(c)?, b)
    } else if b > d && b % d == 0 {
        (a.checked_add(product(c, b / d)?)?, b)
    } else if d % b == 0 {
        (c.checked_add(product(a, d / b)?)?, d)
    } else {
        (product(a, d)?.checked_add(product(c, b)?)?, product(b, d)?)
    };
    Some(Number(Form::Small(numerator, denominator)))
}

macro_rules! operator {
    ($name:ident, $method:ident, $inner:ident) => {
        operator!($name, $method, $inner, Number, Number);
        operator!($name, $method, $inner, Number, &Number);
        operator!($name, $method, $inner, &Number, Number);
        operator!($name, $method, $inner, &Number, &Number);
    };
    ($name:ident, $method:ident, $inner:ident, $left:ty, $right:ty) => {
        impl $name<$right> for $left {
            type Output = Number;
            #[inline]
            fn $method(self, other: $right) -> Number {
                self.$inner(&other)
            }
        }
    };
}
operator!(Add, add, plus);
operator!(Sub, sub, minus);
operator!(Mul, mul, times);

impl AddAssign for Number {
    fn add_assign(&mut self, other: Self) {
        *self = self.plus(&other);
    }
}

impl Neg for Number {
    type Output = Self;
    fn neg(self) -> Self {
        self.negated()
    }
}

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        self.negated()
    }
}

impl Sum for Number {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Number> for Number {
    fn sum<I: Iterator<Item = &'a Number>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
