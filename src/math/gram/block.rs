//! Some rows of one column, put over one denominator so that their sums are of whole numbers.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::math::Number;
use crate::math::limbs::{LIMB_BITS, Limbs};
use crate::math::number::checked_product;

/// Exact sums of 1/x grow without bound, so past this many digits of denominator they are
/// approximated.
pub(super) const MAX_DENOMINATOR_DIGITS: u64 = 2_000;
/// What an approximate column keeps, below its largest entry: all that four limbs hold.
const APPROXIMATE_BITS: i64 = 4 * LIMB_BITS as i64 - 1;
/// One for each length in bits that a machine integer can have.
const SLOTS: usize = i128::BITS as usize + 1;

pub(super) struct Block {
    numerators: Limbs,
    /// What they are multiples of.
    unit: Number,
}

/// A denominator, and what takes it to the common one. Keeping it saves a division in every row.
#[derive(Clone, Copy, Default)]
struct Scaling {
    /// 0 in a slot that is not in use.
    denominator: i128,
    multiplier: i128,
}

impl Block {
    /// Once a column's sums are approximate, exact work on long numbers would be wasted.
    pub fn new(values: &[Number], exact_so_far: bool) -> Self {
        if let Some(block) = Self::of_machine_integers(values) {
            return block;
        }
        let fractions: Vec<(BigInt, BigInt)> = values.iter().map(Number::unreduced).collect();
        if exact_so_far
            && values.iter().all(Number::is_exact)
            && let Some(block) = Self::of_long_fractions(&fractions)
        {
            return block;
        }
        Self::of_approximations(&fractions)
    }

    /// `None` if anything overflows.
    fn of_machine_integers(values: &[Number]) -> Option<Self> {
        let mut scalings = [Scaling::default(); SLOTS];
        let mut common = 1i128;
        for value in values {
            let (_, denominator) = value.small()?;
            let scaling = &mut scalings[slot(denominator)];
            if scaling.denominator != denominator {
                scaling.denominator = denominator;
                common = common.checked_mul(denominator / num_integer::gcd(common, denominator))?;
            }
        }
        for scaling in &mut scalings {
            if scaling.denominator != 0 {
                scaling.multiplier = common / scaling.denominator;
            }
        }

        let mut numerators = Vec::with_capacity(values.len());
        for value in values {
            let (numerator, denominator) = value.small()?;
            let scaling = scalings[slot(denominator)];
            let multiplier = if scaling.denominator == denominator {
                scaling.multiplier
            } else {
                common / denominator
            };
            numerators.push(checked_product(numerator, multiplier)?);
        }
        Some(Self {
            numerators: Limbs::of_words(&numerators),
            unit: Number::ratio(1.into(), common.into())?,
        })
    }

    /// `None` if the common denominator would be too long to keep exact.
    fn of_long_fractions(fractions: &[(BigInt, BigInt)]) -> Option<Self> {
        let common = common_denominator(fractions)?;
        let numerators: Vec<BigInt> = fractions
            .iter()
            .map(|(numerator, denominator)| numerator * (&common / denominator))
            .collect();
        Some(Self {
            numerators: Limbs::of_integers(&numerators),
            unit: Number::ratio(BigInt::one(), common)?,
        })
    }

    /// In fixed point, with a power of two as the unit.
    fn of_approximations(fractions: &[(BigInt, BigInt)]) -> Self {
        let largest_exponent = fractions
            .iter()
            .filter(|(numerator, _)| !numerator.is_zero())
            .map(|(numerator, denominator)| numerator.bits() as i64 - denominator.bits() as i64)
            .max();
        let shift = APPROXIMATE_BITS - largest_exponent.unwrap_or(0);
        let up = shift.max(0);
        let down = (-shift).max(0);
        let numerators: Vec<BigInt> = fractions
            .iter()
            .map(|(numerator, denominator)| (numerator << up) / (denominator << down))
            .collect();
        let unit = Number::coprime(BigInt::one() << down, BigInt::one() << up);
        Self {
            numerators: Limbs::of_integers(&numerators),
            unit: unit.to_approximate(),
        }
    }

    pub fn dot(&self, other: &Self) -> Number {
        Number::from(self.numerators.dot(&other.numerators)) * &self.unit * &other.unit
    }
}

/// Denominators are filed by their length in bits, so powers of ten never collide.
#[inline]
fn slot(denominator: i128) -> usize {
    denominator.leading_zeros() as usize
}

/// `None` if it would be too long to keep exact.
fn common_denominator(fractions: &[(BigInt, BigInt)]) -> Option<BigInt> {
    let mut common = BigInt::one();
    for (_, denominator) in fractions {
        let remainder = &common % denominator;
        if remainder.is_zero() {
            continue;
        }
        let (_, missing_factor) = Number::ratio(remainder, denominator.clone())?.fraction();
        common *= missing_factor;
        if Number::from(common.clone()).digits() > MAX_DENOMINATOR_DIGITS {
            return None;
        }
    }
    Some(common)
}
