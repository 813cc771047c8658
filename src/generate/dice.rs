//! Random choices that depend on nothing but a seed and a name.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Each `name` gives a stream of its own.
    pub fn new(seed: u64, name: &str) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        // Each piece of the name is mixed into the key, and the key through the cipher.
        for piece in name.as_bytes().chunks(24) {
            key[8..]
                .iter_mut()
                .zip(piece)
                .for_each(|(byte, other)| *byte ^= other);
            ChaCha8Rng::from_seed(key).fill_bytes(&mut key);
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + (self.0.next_u64() % (range.end().abs_diff(*range.start()) + 1)) as i64
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(0..=options.len() as i64 - 1) as usize]
    }

    /// In rising order, and no more than the range holds.
    pub fn distinct(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
        let mut chosen = std::collections::BTreeSet::new();
        for top in (range.end() + 1 - count as i64).max(*range.start())..=*range.end() {
            if !chosen.insert(self.between(*range.start()..=top)) {
                chosen.insert(top);
            }
        }
        chosen.into_iter().collect()
    }
}
