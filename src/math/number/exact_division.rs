//! The divisions of fraction-free elimination. They leave no remainder, so they need no gcd.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::{Form, Number};

/// The product of two numbers this long still fits in an `i128`.
const MOST_SHORT_DIGITS: u64 = 18;

/// The quotient of two numbers, where it is known to be whole if both are whole.
pub(in crate::math) fn whole_quotient(dividend: &Number, divisor: &Number) -> Option<Number> {
    if let Some((dividend, 1)) = dividend.small()
        && let Some((divisor, 1)) = divisor.small()
        && dividend != i128::MIN
    {
        return Some(Number(Form::Small(dividend.checked_div(divisor)?, 1)));
    }
    if dividend.is_integer() && divisor.is_integer() && !divisor.is_zero() {
        let (dividend, _) = dividend.fraction();
        let (divisor, _) = divisor.fraction();
        return Some((dividend / divisor).into());
    }
    dividend.over(divisor)
}

/// (a·b − c·d)/`divisor`, the step of fraction-free elimination.
pub(in crate::math) fn cross_quotient(factors: [&Number; 4], divisor: &Number) -> Option<Number> {
    if divisor.is_zero() {
        return None;
    }
    // Long numbers are borrowed, where the usual operators would copy each one.
    if factors
        .iter()
        .any(|factor| factor.digits() > MOST_SHORT_DIGITS)
        && let [Some(a), Some(b), Some(c), Some(d)] = factors.map(as_whole)
        && let Some(divisor) = as_whole(divisor)
    {
        let difference = a.as_ref() * b.as_ref() - c.as_ref() * d.as_ref();
        return Some((difference / divisor.as_ref()).into());
    }
    let [a, b, c, d] = factors;
    whole_quotient(&(a * b - c * d), divisor)
}

/// The value, if it is known without division to be whole.
fn as_whole(number: &Number) -> Option<Cow<'_, BigInt>> {
    match &number.0 {
        &Form::Small(numerator, 1) => Some(Cow::Owned(numerator.into())),
        Form::Big(ratio) if ratio.is_integer() => Some(Cow::Borrowed(ratio.numer())),
        _ => None,
    }
}
