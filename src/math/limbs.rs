//! Whole numbers of any length, cut into 56-bit limbs so that their dot products add up in `i128`.

use num_bigint::{BigInt, Sign};

pub(super) const LIMB_BITS: usize = 56;
/// 2¹⁴ products of two limbs fit in an `i128`.
pub(super) const MOST_ENTRIES: usize = 1 << 14;

/// A vector, in which `self.0[k][entry]` counts 2^(56k).
pub(super) struct Limbs(Vec<Vec<i64>>);

impl Limbs {
    pub fn of_words(entries: &[i128]) -> Self {
        let widest = entries
            .iter()
            .fold(0, |widest, entry| widest | entry.unsigned_abs());
        let count = (128 - widest.leading_zeros() as usize).div_ceil(LIMB_BITS);
        let limb = |k: usize| -> Vec<i64> {
            // Two's complement: only the top limb carries the sign.
            let mask = if k + 1 == count {
                -1
            } else {
                (1 << LIMB_BITS) - 1
            };
            entries
                .iter()
                .map(|entry| (entry >> (LIMB_BITS * k)) as i64 & mask)
                .collect()
        };
        Self((0..count).map(limb).collect())
    }

    pub fn of_integers(entries: &[BigInt]) -> Self {
        let count = entries
            .iter()
            .map(|entry| (entry.bits() as usize).div_ceil(LIMB_BITS))
            .max()
            .unwrap_or(0);
        let mut limbs = vec![vec![0; entries.len()]; count];
        for (index, entry) in entries.iter().enumerate() {
            let (sign, bytes) = entry.to_bytes_le();
            for (limb, bytes) in limbs.iter_mut().zip(bytes.chunks(LIMB_BITS / 8)) {
                let size = bytes
                    .iter()
                    .rev()
                    .fold(0, |size, &byte| size << 8 | i64::from(byte));
                limb[index] = if sign == Sign::Minus { -size } else { size };
            }
        }
        Self(limbs)
    }

    pub fn dot(&self, other: &Self) -> BigInt {
        let mut total = BigInt::ZERO;
        for (k, left) in self.0.iter().enumerate() {
            for (l, right) in other.0.iter().enumerate() {
                let sum: i128 = left
                    .iter()
                    .zip(right)
                    .map(|(&a, &b)| i128::from(a) * i128::from(b))
                    .sum();
                total += BigInt::from(sum) << (LIMB_BITS * (k + l));
            }
        }
        total
    }
}
