//! Pairing the places of one list with those of another, one to one.

use std::ops::Range;

pub(super) struct Pairing {
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    pub fn new(count: usize) -> Self {
        Self {
            partners: vec![None; count],
            is_taken: vec![false; count],
        }
    }

    /// Gives each place that has no partner a free one for which `same` holds, its own if it can.
    pub fn pair(&mut self, same: impl Fn(usize, usize) -> bool) {
        let count = self.partners.len();
        for place in 0..count {
            self.pair_among(place, place..place + 1, &same);
        }
        for place in 0..count {
            self.pair_among(place, 0..count, &same);
        }
    }

    fn pair_among(
        &mut self,
        place: usize,
        mut candidates: Range<usize>,
        same: impl Fn(usize, usize) -> bool,
    ) {
        if self.partners[place].is_some() {
            return;
        }
        if let Some(partner) = candidates.find(|&j| !self.is_taken[j] && same(place, j)) {
            self.partners[place] = Some(partner);
            self.is_taken[partner] = true;
        }
    }

    pub fn unpaired(&self) -> usize {
        self.partners
            .iter()
            .filter(|partner| partner.is_none())
            .count()
    }

    /// Each place's partner. The places that have none share out the rest.
    pub fn into_order(mut self) -> Vec<usize> {
        self.pair(|_, _| true);
        self.partners.into_iter().flatten().collect()
    }
}
