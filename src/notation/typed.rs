//! A number together with the digits that it was written with.

use crate::math::Number;

/// A number that remembers how precisely it was typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub value: Number,
    /// The power of ten of the last digit, for a plain integer or decimal, or for working on
    /// decimals that ends in one.
    pub last_digit: Option<i32>,
}

impl From<Number> for Typed {
    fn from(value: Number) -> Self {
        Self {
            value,
            last_digit: None,
        }
    }
}

impl Typed {
    /// What one in the last digit is worth.
    pub fn unit(&self) -> Option<Number> {
        self.last_digit.map(Number::power_of_ten)
    }

    /// Times 10^`exponent`, with the same digits.
    pub(super) fn shifted(&self, exponent: i32) -> Self {
        let last_digit = self.last_digit.map(|last| last + exponent);
        Self {
            value: &self.value * Number::power_of_ten(exponent),
            last_digit,
        }
    }
}
