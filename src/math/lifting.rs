//! Dixon's p-adic lifting, for a large exact system with one solution.
//!
//! Elimination works on numbers as long as the answer at every step. Lifting inverts the matrix once,
//! modulo a prime, and then gets the answer a digit in that base at a time.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::limbs::Limbs;
use super::{Matrix, Number};

/// 2⁵⁵ − 55, which fits in one limb.
const PRIME: u64 = (1 << 55) - 55;

/// `value`, which is below 2¹²⁴, modulo the prime. There 2⁵⁵ is 55.
fn reduce(value: u128) -> u64 {
    let fold = |value: u128| (value >> 55) * 55 + (value & ((1 << 55) - 1));
    let folded = fold(fold(value)) as u64;
    if folded >= PRIME {
        folded - PRIME
    } else {
        folded
    }
}

fn residue(value: &BigInt) -> u64 {
    let small = value
        .to_i128()
        .map(|value| value.rem_euclid(PRIME.into()) as u64);
    small
        .or_else(|| value.mod_floor(&PRIME.into()).to_u64())
        .unwrap_or(0)
}

/// By Gauss–Jordan elimination in place. A Gram matrix needs no row exchanges, so it gives up at a zero pivot.
fn modular_inverse(mut rows: Vec<Vec<u64>>) -> Option<Vec<Vec<u64>>> {
    for k in 0..rows.len() {
        let mut pivot_row = std::mem::take(&mut rows[k]);
        let scale = BigInt::from(std::mem::replace(&mut pivot_row[k], 1))
            .modinv(&PRIME.into())?
            .to_u128()?;
        pivot_row
            .iter_mut()
            .for_each(|entry| *entry = reduce(u128::from(*entry) * scale));
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = u128::from(PRIME - std::mem::take(&mut row[k]));
            row.iter_mut().zip(&pivot_row).for_each(|(entry, &other)| {
                *entry = reduce(u128::from(*entry) + factor * u128::from(other))
            });
        }
        rows[k] = pivot_row;
    }
    Some(rows)
}

/// The fraction that is `value` modulo `modulus`, and whose numerator has at most `bits` bits.
fn reconstruct(value: BigInt, modulus: &BigInt, bits: u64) -> (BigInt, BigInt) {
    let (mut before, mut current) = (
        (modulus.clone(), BigInt::ZERO),
        (value.mod_floor(modulus), BigInt::one()),
    );
    while current.0.bits() > bits {
        let (quotient, remainder) = before.0.div_rem(&current.0);
        let factor = before.1 - quotient * &current.1;
        before = std::mem::replace(&mut current, (remainder, factor));
    }
    (current.0 * current.1.signum(), current.1.abs())
}

/// Solves the system whose augmented matrix has these whole entries. `None` leaves it to elimination.
pub(super) fn solve(augmented: &Matrix) -> Option<Matrix> {
    let size = augmented.rows();
    let whole = augmented.map(|entry| entry.unreduced().0);
    let inverse = modular_inverse(
        (0..size)
            .map(|i| whole.row(i)[..size].iter().map(residue).collect())
            .collect(),
    )?;
    // By Hadamard's bound, no numerator or denominator has more bits than this.
    let bits: u64 = (0..size)
        .map(|i| {
            whole
                .row(i)
                .iter()
                .map(|entry| entry * entry)
                .sum::<BigInt>()
                .bits()
                / 2
                + 1
        })
        .sum();
    let rows: Vec<Limbs> = (0..size)
        .map(|i| Limbs::of_integers(&whole.row(i)[..size]))
        .collect();
    let mut rest: Vec<BigInt> = whole.column(size).cloned().collect();
    let mut digits: Vec<Vec<i128>> = Vec::new();
    for _ in 0..(2 * bits + 2).div_ceil(54) {
        let residues: Vec<u64> = rest.iter().map(residue).collect();
        let times = |row: &Vec<u64>| {
            reduce(
                row.iter()
                    .zip(&residues)
                    .map(|(&a, &b)| u128::from(a) * u128::from(b))
                    .sum(),
            )
        };
        let digit: Vec<i128> = inverse.iter().map(|row| times(row).into()).collect();
        let limbs = Limbs::of_words(&digit);
        rest.iter_mut()
            .zip(&rows)
            .for_each(|(rest, row)| *rest = (std::mem::take(rest) - row.dot(&limbs)) / PRIME);
        digits.push(digit);
    }
    // The entries share most of their denominator, so once it is known there is little left to find.
    let (modulus, mut common) = (BigInt::from(PRIME).pow(digits.len() as u32), BigInt::one());
    let entry = |j: usize| {
        let value = digits
            .iter()
            .rev()
            .fold(BigInt::ZERO, |value, digit| value * PRIME + digit[j]);
        let (numerator, denominator) = reconstruct(value * &common, &modulus, bits);
        common *= denominator;
        Number::ratio(numerator, common.clone())
    };
    Some(Matrix::vector(
        (0..size).map(entry).collect::<Option<Vec<_>>>()?,
    ))
}
