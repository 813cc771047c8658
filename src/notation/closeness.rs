//! How close a typed number is to a value. Every judgement of rounding is made here.

use super::Typed;
use crate::math::{Number, dot};

/// A whole number shows this many digits before its zeros may be padding.
const DIGITS_BEFORE_PADDING: i32 = 3;
/// A decimal that is cut off, not rounded, needs this many digits.
const DIGITS_IF_CUT_OFF: i32 = 3;
/// Calculators and spreadsheets differ after this many digits.
const CALCULATOR_DIGITS: i32 = 10;
/// What is trusted of a value that was worked out in floating point.
const ESTIMATE_DIGITS: i32 = 12;
/// Below this size, noise comes from the numbers that cancelled, and shrinks no further.
const SMALLEST_NOISE_SCALE: f64 = 1e-3;
/// Wider than any difference between calculators, relative to the value.
const RELATIVE_MARGIN: f64 = 1e-8;
/// Near this size floats underflow, and tell nothing apart.
const UNDERFLOW_MARGIN: f64 = 1e-290;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    Rounded,
    /// Cut off after three digits or more.
    Truncated,
    /// Rounded, but to too few digits to tell.
    Coarse,
    /// Cut off too early to tell.
    CutShort,
    Different,
}

/// Where numbers are rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Decimals(i32),
    Digits(i32),
}

/// Which way a number goes when it is shortened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// As schools teach.
    TiesAway,
    /// As Python and R print.
    TiesToEven,
    CutOff,
}

impl Closeness {
    pub fn of(typed: &Typed, exact: &Number) -> Self {
        if typed.is_far_from(exact.to_f64()) {
            return Self::Different;
        }
        if typed.value == *exact {
            return Self::Exact;
        }
        if typed.agrees_to_ten_digits(exact) {
            return Self::Rounded;
        }
        let typed = typed.as_shown();
        let rounds = typed.rounds(exact);
        if (rounds && typed.has_enough_digits()) || typed.value == *exact {
            Self::Rounded
        } else if rounds {
            Self::Coarse
        } else if !typed.truncates(exact) {
            Self::Different
        } else if typed.significant_digits() >= DIGITS_IF_CUT_OFF {
            Self::Truncated
        } else if typed.is_decimal() {
            Self::CutShort
        } else {
            Self::Different
        }
    }

    /// As [`Self::of`], for a value that was worked out in floating point.
    pub fn of_estimate(typed: &Typed, estimate: f64) -> Self {
        if typed.is_far_from(estimate) {
            return Self::Different;
        }
        match Number::from_f64(estimate) {
            Some(value) => {
                let last_trusted = value.magnitude() + 1 - ESTIMATE_DIGITS;
                Self::of(typed, &value.round_at(last_trusted))
            }
            None => Self::Different,
        }
    }

    pub fn agrees(self) -> bool {
        self <= Self::Truncated
    }
}

impl Precision {
    /// Whether `value` needs no rounding.
    pub fn holds(self, value: f64) -> bool {
        let error = (self.apply(value, Rounding::TiesAway) - value).abs();
        error <= value.abs() * 10f64.powi(-ESTIMATE_DIGITS)
    }

    /// `value` as a person would write it down.
    pub fn apply(self, value: f64, rounding: Rounding) -> f64 {
        if value == 0.0 || !value.is_finite() {
            return value;
        }
        let places = match self {
            Self::Decimals(places) => places,
            Self::Digits(digits) => digits - 1 - value.abs().log10().floor() as i32,
        };
        let scale = 10f64.powi(places);
        let scaled = value.abs() * scale;
        // Binary floats land just beside the ties and whole numbers that decimals hit exactly.
        let noise = scaled * 10f64.powi(-ESTIMATE_DIGITS);
        let whole = (scaled + noise).floor();
        let past_tie = scaled - whole - 0.5;
        let goes_up = match rounding {
            Rounding::CutOff => false,
            _ if past_tie.abs() > noise => past_tie > 0.0,
            Rounding::TiesAway => true,
            Rounding::TiesToEven => whole % 2.0 == 1.0,
        };
        let rounded = if goes_up { whole + 1.0 } else { whole };
        (rounded / scale).copysign(value)
    }
}

impl Typed {
    pub fn is_decimal(&self) -> bool {
        self.last_digit.is_some_and(|last| last < 0)
    }

    fn has_two_decimals(&self) -> bool {
        self.last_digit.is_some_and(|last| last <= -2)
    }

    fn is_multiple_of_power(&self, exponent: i32) -> bool {
        (&self.value * Number::power_of_ten(-exponent)).is_integer()
    }

    pub fn significant_digits(&self) -> i32 {
        match self.last_digit {
            Some(last) if !self.value.is_zero() => self.value.magnitude() - last + 1,
            _ => 0,
        }
    }

    /// Two significant digits, or two decimals and not zero.
    pub fn has_enough_digits(&self) -> bool {
        let digits = self.significant_digits();
        digits >= 2 || (digits == 1 && self.has_two_decimals())
    }

    /// The number as it stands at the end of its working: 5.16, for `5.67 - 0.14*3.67 = 5.16`.
    pub fn as_shown(&self) -> Self {
        match self.last_digit {
            Some(last) if !self.is_multiple_of_power(last) => Self {
                value: self.value.round_at(last),
                last_digit: Some(last),
            },
            _ => self.clone(),
        }
    }

    /// The power of ten of the last digit that surely counts: 1 for 4370, whose 0 may be padding.
    pub fn last_sure_digit(&self) -> Option<i32> {
        let mut last = self.last_digit?;
        if last == 0 {
            let most_padding = self.significant_digits() - DIGITS_BEFORE_PADDING;
            while last < most_padding && self.is_multiple_of_power(last + 1) {
                last += 1;
            }
        }
        Some(last)
    }

    /// Its significant digits, without any zeros that may be padding.
    pub fn sure_digits(&self) -> i32 {
        match (self.last_digit, self.last_sure_digit()) {
            (Some(last), Some(last_sure)) => self.significant_digits() - (last_sure - last),
            _ => 0,
        }
    }

    /// How far a value may lie from this, if this is a rounding of it. A fraction is exact.
    pub fn half_unit(&self) -> Number {
        match self.last_sure_digit() {
            Some(last) => Number::power_of_ten(last) * Number::HALF,
            None => Number::ZERO,
        }
    }

    /// Half the width of the interval that this stands for in working. Whole numbers are exact.
    pub fn leeway(&self) -> Number {
        if self.is_decimal() {
            self.half_unit()
        } else {
            Number::ZERO
        }
    }

    /// How far a floating-point estimate of the value behind this may lie from it.
    pub fn tolerance(&self) -> f64 {
        let scale = self.value.to_f64().abs().max(SMALLEST_NOISE_SCALE);
        let noise = 10f64.powi(1 - CALCULATOR_DIGITS) * scale;
        self.leeway().to_f64() + noise
    }

    /// Whether this, after `=`, only says `exact` more briefly. One whole digit is a value of its
    /// own: in `9/6 = 1`, the 1 is the answer.
    pub fn restates(&self, exact: &Number) -> bool {
        match Closeness::of(self, exact) {
            Closeness::Coarse | Closeness::CutShort => self.is_decimal() && !self.value.is_zero(),
            closeness => closeness.agrees(),
        }
    }

    /// Whether this, after `≈`, is `exact` rounded to however few digits.
    pub fn approximates(&self, exact: &Number) -> bool {
        Closeness::of(self, exact) <= Closeness::Coarse
    }

    /// Whether this is what floating point leaves in place of 0, beside numbers of this `size`.
    pub fn is_noise_beside(&self, size: &Number) -> bool {
        // However large its neighbours are, a number that shows in three decimals is meant.
        let visible = Number::power_of_ten(-3);
        let limit = size.abs() * Number::power_of_ten(-CALCULATOR_DIGITS);
        self.value.abs() <= limit.min(visible)
    }

    /// No value further from this agrees with it.
    pub fn furthest_agreement(&self) -> f64 {
        let size = self.value.to_f64().abs();
        let unit = match self.last_digit {
            // The zeros of a whole number may be padding.
            Some(0) => 1.0 + size * 10f64.powi(1 - DIGITS_BEFORE_PADDING),
            Some(last) => 10f64.powi(last),
            None => 0.0,
        };
        // Doubled, so that the rounding in this estimate can never matter.
        2.0 * (unit + RELATIVE_MARGIN * size + UNDERFLOW_MARGIN)
    }

    /// A quick test that spares most comparisons their exact arithmetic.
    fn is_far_from(&self, value: f64) -> bool {
        (self.value.to_f64() - value).abs() > self.furthest_agreement()
    }

    /// Either way at a tie.
    fn rounds(&self, exact: &Number) -> bool {
        self.last_digit.is_some() && (exact - &self.value).abs() <= self.half_unit()
    }

    fn truncates(&self, exact: &Number) -> bool {
        let Some(unit) = self.unit() else {
            return false;
        };
        self.value.abs() <= exact.abs() && (exact - &self.value).abs() < unit
    }

    fn agrees_to_ten_digits(&self, exact: &Number) -> bool {
        if exact.is_zero() {
            return false;
        }
        let tenth_digit = exact.magnitude() + 1 - CALCULATOR_DIGITS;
        (exact - &self.value).abs() <= Number::power_of_ten(tenth_digit) * Number::HALF
            || self.value.round_at(tenth_digit) == exact.round_at(tenth_digit)
    }
}

/// Whether Σ factor × value = `right`, if each decimal may be off by its rounding.
pub fn holds_within_rounding(factors: &[Number], values: &[Typed], right: &Number) -> bool {
    let mut slack = Number::ZERO;
    for (factor, typed) in factors.iter().zip(values) {
        // 0.5 has too few digits to be a rounding, but 0.00 has not.
        if typed.has_enough_digits() || typed.has_two_decimals() {
            slack += factor.abs() * typed.leeway();
        }
    }
    let left = dot(factors, values.iter().map(|typed| &typed.value));
    (left - right).abs() <= slack
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::read_number;

    #[test]
    fn each_kind_of_closeness() {
        for (typed, exact, expected) in [
            ("2.50", "5/2", Closeness::Exact),
            ("0.67", "2/3", Closeness::Rounded),
            ("4370", "4374", Closeness::Rounded),
            ("200000", "200400", Closeness::Rounded),
            ("0.666", "2/3", Closeness::Truncated),
            ("0.7", "2/3", Closeness::Coarse),
            ("0.66", "2/3", Closeness::CutShort),
            ("4370", "4376", Closeness::Different),
            ("4400", "4374", Closeness::Different),
            ("100", "101", Closeness::Different),
            ("7191", "7190", Closeness::Different),
            ("5.667 - 0.143*3.667 = 5.14", "36/7", Closeness::Rounded),
            ("0.5/3 = 0.17", "1/6", Closeness::Exact),
            ("4/(2.24*2.24) = 0.8", "4/5", Closeness::Rounded),
            ("23/14 = 1.6", "1.62", Closeness::Different),
        ] {
            let exact = read_number(exact).unwrap().value;
            let found = Closeness::of(&read_number(typed).unwrap(), &exact);
            assert_eq!(found, expected, "{typed}");
        }
    }

    #[test]
    fn floats_are_rounded_as_their_decimals_would_be() {
        use Precision::{Decimals, Digits};
        use Rounding::{CutOff, TiesAway, TiesToEven};
        for (value, precision, rounding, expected) in [
            (1.005, Decimals(2), TiesAway, 1.01),
            (-1.005, Decimals(2), TiesToEven, -1.0),
            (0.135, Decimals(2), TiesToEven, 0.14),
            (0.29, Decimals(2), CutOff, 0.29),
            (0.6666, Decimals(2), CutOff, 0.66),
            (4374.5, Digits(3), TiesAway, 4370.0),
            (0.001_236, Digits(3), TiesAway, 0.001_24),
        ] {
            let found = precision.apply(value, rounding);
            assert!((found - expected).abs() < 1e-9, "{value} gave {found}");
        }
    }
}
