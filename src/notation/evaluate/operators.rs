//! Arithmetic on values. A list is typed as a row, so it is turned where only a column fits.

use super::Value;
use crate::math::{MAX_DIGITS, Matrix, Number};
use crate::notation::{ErrorKind, Expression, Kind, Polynomial, Typed};

/// The budget is charged only after a product of matrices, so one needs a limit of its own.
const MAX_PRODUCTS: usize = 200_000;

pub(super) fn add(left: &Value, mut right: Value) -> Result<Value, ErrorKind> {
    if left.size() != right.size() && (right.rows() <= 1 || right.columns() <= 1) {
        right = right.transpose();
    }
    let sums = left
        .zip_with(&right, |a, b| a.clone().plus(b))
        .ok_or(ErrorKind::SizeMismatch)?;
    sums.try_map(Result::clone)
}

pub(super) fn multiply(
    left: &Value,
    mut right: Value,
    right_source: &Expression,
) -> Result<Value, ErrorKind> {
    if is_power_of_ten(right_source)
        && let Some(number) = scientific_notation(left, &right)
    {
        return Ok(Value::scalar(number.into()));
    }
    if left.columns() != right.rows() && left.columns() != 1 {
        right = right.upright();
    }
    if let Some(factor) = left.as_scalar() {
        return right.try_map(|entry| factor.times(entry));
    }
    if let Some(factor) = right.as_scalar() {
        return left.try_map(|entry| entry.times(factor));
    }
    if left.columns() != right.rows() || left.entries().len() * right.columns() > MAX_PRODUCTS {
        return Err(ErrorKind::SizeMismatch);
    }
    let products = Matrix::from_fn(left.rows(), right.columns(), |i, j| {
        dot(left.row(i), right.column(j))
    });
    products.try_map(Result::clone)
}

fn dot<'a>(
    row: &[Polynomial],
    column: impl Iterator<Item = &'a Polynomial>,
) -> Result<Polynomial, ErrorKind> {
    let mut sum = Polynomial::default();
    for (a, b) in row.iter().zip(column) {
        sum = sum.plus(&a.times(b)?)?;
    }
    Ok(sum)
}

/// Whether it is written as `10^…`.
fn is_power_of_ten(expression: &Expression) -> bool {
    let Kind::Power(base, _) = &expression.kind else {
        return false;
    };
    matches!(&base.kind, Kind::Number(number) if number.value == Number::from(10))
}

/// `1.5*10^3`, with the digits of `1.5e3`. `None` if it is an ordinary product.
fn scientific_notation(mantissa: &Value, power: &Value) -> Option<Typed> {
    let mantissa = mantissa.as_scalar()?.as_constant()?;
    let power = power.as_scalar()?.as_constant()?.value;
    if mantissa.last_digit.is_none() || mantissa.value.digits() + power.digits() > MAX_DIGITS {
        return None;
    }
    let exponent = power.magnitude();
    if power != Number::power_of_ten(exponent) {
        return None;
    }
    Some(mantissa.shifted(exponent))
}

/// `written` is the divisor's text, with any sign of division before it.
pub(super) fn reciprocal(divisor: &Polynomial, written: &str) -> Result<Value, ErrorKind> {
    let written = format!("1/{}", written.trim_start_matches(['/', '÷', ' ']));
    Ok(Value::scalar(
        divisor.pow(&Number::from(-1).into(), &written)?,
    ))
}

/// The power of a number, or of each entry of a list.
pub(super) fn power(
    base: &Value,
    exponent: &Polynomial,
    written: &str,
) -> Result<Value, ErrorKind> {
    if base.rows().min(base.columns()) != 1 {
        let advice = "Work out this power of a matrix, and type its entries.";
        return Err(ErrorKind::Other(advice.into()));
    }
    base.try_map(|entry| entry.pow(exponent, written))
}
