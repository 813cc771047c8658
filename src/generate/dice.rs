//! Random choices that depend on nothing but a seed and a name.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const KEY_BYTES: usize = 32;
/// The seed starts the key, and the name goes into the rest.
const SEED_BYTES: usize = size_of::<u64>();

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Each `name` gives a stream of its own.
    pub fn new(seed: u64, name: &str) -> Self {
        let mut key = [0; KEY_BYTES];
        key[..SEED_BYTES].copy_from_slice(&seed.to_le_bytes());
        // Each piece of the name is mixed into the key, and the key through the cipher.
        for piece in name.as_bytes().chunks(KEY_BYTES - SEED_BYTES) {
            for (key_byte, name_byte) in key[SEED_BYTES..].iter_mut().zip(piece) {
                *key_byte ^= name_byte;
            }
            ChaCha8Rng::from_seed(key).fill_bytes(&mut key);
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// By a plain remainder, since a library's way of sampling may change between its versions.
    pub fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        let choices = high.abs_diff(low) + 1;
        low + (self.0.next_u64() % choices) as i64
    }

    /// There must be at least one option.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        let index = self.between(0..=options.len() as i64 - 1);
        options[index as usize]
    }

    /// In rising order, and no more than the range holds.
    pub fn distinct(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
        // Floyd's algorithm, which takes one throw for each value.
        let (low, high) = range.into_inner();
        let first_top = (high + 1 - count as i64).max(low);
        let mut chosen = BTreeSet::new();
        for top in first_top..=high {
            let value = self.between(low..=top);
            if chosen.contains(&value) {
                chosen.insert(top);
            } else {
                chosen.insert(value);
            }
        }
        chosen.into_iter().collect()
    }
}
