//! The weighted Gram matrix of a stream of rows.
//!
//! Each block of a column is put over one denominator, so that its sums are of whole numbers.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::limbs::{LIMB_BITS, Limbs, MOST_ENTRIES};
use super::number::product;
use super::{Matrix, Number};

/// Exact sums of 1/x grow without bound, so past this many digits of denominator they are approximated.
const MAX_DENOMINATOR_DIGITS: u64 = 2_000;
/// What an approximate column keeps, below its largest entry.
const APPROXIMATE_BITS: i64 = 4 * LIMB_BITS as i64 - 1;

pub struct GramSums {
    /// The upper triangle.
    sums: Matrix,
}

/// Some rows of one column.
struct Block {
    numerators: Limbs,
    /// What they are multiples of.
    unit: Number,
}

impl GramSums {
    pub fn new(columns: usize) -> Self {
        Self {
            sums: Matrix::from_fn(columns, columns, |_, _| Number::ZERO),
        }
    }

    /// Folds in more rows, given as equally long columns.
    pub fn add(&mut self, columns: &[&[Number]], weights: Option<&[Number]>) {
        let rows = columns.first().map_or(0, |column| column.len());
        for start in (0..rows).step_by(MOST_ENTRIES) {
            let range = start..rows.min(start + MOST_ENTRIES);
            let block =
                |j: usize, values: &[Number]| Block::new(values, self.sums[(j, j)].is_exact());
            let parts = || {
                columns
                    .iter()
                    .map(|column| &column[range.clone()])
                    .enumerate()
            };
            let plain: Vec<Block> = parts().map(|(j, values)| block(j, values)).collect();
            let weighted: Option<Vec<Block>> = weights.map(|weights| {
                let weigh = |values: &[Number]| -> Vec<Number> {
                    values
                        .iter()
                        .zip(&weights[range.clone()])
                        .map(|(value, weight)| value * weight)
                        .collect()
                };
                parts()
                    .map(|(j, values)| block(j, &weigh(values)))
                    .collect()
            });
            for (i, left) in weighted.as_ref().unwrap_or(&plain).iter().enumerate() {
                for (j, right) in plain.iter().enumerate().skip(i) {
                    let sum = &mut self.sums[(i, j)];
                    *sum += left.dot(right);
                    if sum.small().is_none()
                        && sum.is_exact()
                        && sum.denominator().digits() > 2 * MAX_DENOMINATOR_DIGITS
                    {
                        *sum = sum.to_approximate();
                    }
                }
            }
        }
    }

    pub fn finish(&self) -> Matrix {
        let size = self.sums.rows();
        Matrix::from_fn(size, size, |i, j| {
            self.sums[(i.min(j), i.max(j))].simplified()
        })
    }
}

impl Block {
    fn new(values: &[Number], exact_so_far: bool) -> Self {
        if let Some(block) = Self::of_machine_integers(values) {
            return block;
        }
        let exact = exact_so_far && values.iter().all(Number::is_exact);
        let fractions: Vec<(BigInt, BigInt)> = values.iter().map(Number::unreduced).collect();
        match exact.then(|| common_denominator(&fractions)).flatten() {
            Some(common) => {
                let numerators = fractions
                    .iter()
                    .map(|(numerator, denominator)| numerator * (&common / denominator));
                Self::of_integers(
                    &numerators.collect::<Vec<_>>(),
                    Number::ratio(BigInt::one(), common).unwrap_or_default(),
                )
            }
            None => Self::of_approximations(&fractions),
        }
    }

    /// `None` if anything overflows.
    fn of_machine_integers(values: &[Number]) -> Option<Self> {
        const SLOTS: usize = 129;
        // Denominators, each with its multiplier, filed by their length in bits: powers of ten never collide.
        let mut known = [(0i128, 0i128); SLOTS];
        let slot = |denominator: i128| denominator.leading_zeros() as usize;
        let mut common = 1i128;
        for value in values {
            let denominator = value.small()?.1;
            if known[slot(denominator)].0 != denominator {
                known[slot(denominator)].0 = denominator;
                common = common.checked_mul(denominator / num_integer::gcd(common, denominator))?;
            }
        }
        known
            .iter_mut()
            .filter(|entry| entry.0 != 0)
            .for_each(|entry| entry.1 = common / entry.0);
        let mut numerators = Vec::with_capacity(values.len());
        for value in values {
            let (numerator, denominator) = value.small()?;
            let (filed, multiplier) = known[slot(denominator)];
            let scaled = product(
                numerator,
                if filed == denominator {
                    multiplier
                } else {
                    common / denominator
                },
            )?;
            numerators.push(scaled);
        }
        Some(Self {
            numerators: Limbs::of_words(&numerators),
            unit: Number::ratio(1.into(), common.into())?,
        })
    }

    fn of_approximations(fractions: &[(BigInt, BigInt)]) -> Self {
        let sizes = fractions
            .iter()
            .filter(|(numerator, _)| !numerator.is_zero());
        let largest = sizes
            .map(|(numerator, denominator)| numerator.bits() as i64 - denominator.bits() as i64)
            .max();
        let shift = APPROXIMATE_BITS - largest.unwrap_or(0);
        let (up, down) = (shift.max(0), (-shift).max(0));
        let numerators = fractions
            .iter()
            .map(|(numerator, denominator)| (numerator << up) / (denominator << down));
        let unit = Number::ratio(BigInt::one() << down, BigInt::one() << up).unwrap_or_default();
        Self::of_integers(&numerators.collect::<Vec<_>>(), unit.to_approximate())
    }

    fn of_integers(numerators: &[BigInt], unit: Number) -> Self {
        Self {
            numerators: Limbs::of_integers(numerators),
            unit,
        }
    }

    fn dot(&self, other: &Self) -> Number {
        Number::from(self.numerators.dot(&other.numerators)) * &self.unit * &other.unit
    }
}

/// `None` if it would be too long to keep exact.
fn common_denominator(fractions: &[(BigInt, BigInt)]) -> Option<BigInt> {
    fractions
        .iter()
        .try_fold(BigInt::one(), |common, (_, denominator)| {
            let remainder = &common % denominator;
            if !remainder.is_positive() {
                return Some(common);
            }
            let grown = common * Number::ratio(remainder, denominator.clone())?.fraction().1;
            (Number::from(grown.clone()).digits() <= MAX_DENOMINATOR_DIGITS).then_some(grown)
        })
}
