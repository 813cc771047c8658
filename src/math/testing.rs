//! Seeded inputs for unit tests, and plain rationals to check results against.

use num_bigint::BigInt;
use num_rational::BigRational;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Matrix, Number};

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    /// Of either sign, and with at most this many bits.
    pub fn integer(&mut self, bits: usize) -> BigInt {
        let mut size = BigInt::ZERO;
        for _ in 0..bits {
            size = size * 2 + self.below(2);
        }
        if self.below(2) == 0 { size } else { -size }
    }

    pub fn fraction(&mut self, numerator_bits: usize, largest_denominator: usize) -> Number {
        let denominator = self.below(largest_denominator) + 1;
        Number::ratio(self.integer(numerator_bits), denominator.into()).unwrap()
    }

    pub fn whole_matrix(&mut self, rows: usize, columns: usize, bits: usize) -> Matrix {
        Matrix::from_fn(rows, columns, |_, _| self.integer(bits).into())
    }
}

/// The same value in a type whose arithmetic owes nothing to [`Number`].
pub fn rational(number: &Number) -> BigRational {
    let (numerator, denominator) = number.unreduced();
    BigRational::new(numerator, denominator)
}

pub fn fraction(numerator: i64, denominator: i64) -> Number {
    Number::ratio(numerator.into(), denominator.into()).unwrap()
}

pub fn matrix<const COLUMNS: usize>(rows: &[[i64; COLUMNS]]) -> Matrix {
    Matrix::from_fn(rows.len(), COLUMNS, |i, j| rows[i][j].into())
}
