//! Chooses which parties to judge when there are too many.
//!
//! Nearly all parties are large ones, although small ones play just as often. So each size gets an
//! equal part of the sample, and a size with few parties is judged whole. Within a size, the
//! numbered parties are cut into equal stretches, and the seed picks one party from each.

use std::ops::Range;

use crate::analysis::framing::{Party, SweepInputs};
use crate::popup::random;

const PARTIES_PER_BATCH: u64 = 128;

#[derive(Clone, Debug)]
pub struct PartySample(Vec<SizeSample>);

/// The part of a sample that has one party size.
#[derive(Clone, Debug)]
pub struct SizeSample {
    types: usize,
    seed: i64,
    size: usize,
    first_number: u64,
    parties: u64,
    picks: u64,
}

impl SizeSample {
    fn is_whole(&self) -> bool {
        self.picks == self.parties
    }

    pub fn picked(&self, picks: Range<u64>) -> Vec<Party> {
        if self.is_whole() {
            // Counting on from one party is much faster than finding each by its number.
            let numbers = self.first_number + picks.start..self.first_number + picks.end;
            return Party::numbered(self.types, numbers).collect();
        }
        picks.filter_map(|pick| Party::nth(self.types, self.number_of(pick))).collect()
    }

    fn contains(&self, party: Party) -> bool {
        let number = party.number(self.types);
        let place = u128::from(number - self.first_number);
        self.number_of((place * u128::from(self.picks) / u128::from(self.parties)) as u64) == number
    }

    fn number_of(&self, pick: u64) -> u64 {
        let start = self.stretch_start(pick);
        let length = self.stretch_start(pick + 1) - start;
        let offset = random(self.seed, pick as usize, self.size as u8) * length as f64;
        self.first_number + start + offset as u64
    }

    /// Where a pick's stretch starts, among the parties of this size.
    fn stretch_start(&self, pick: u64) -> u64 {
        (u128::from(pick) * u128::from(self.parties)).div_ceil(self.picks.into()) as u64
    }
}

impl SweepInputs {
    /// Every party, or past the team's limit that many of them. Each size gets at least one.
    pub fn sample(&self) -> PartySample {
        let (types, seed) = (self.type_count(), self.rules.limits.seed);
        let party_sizes = self.rules.limits.party_sizes();
        let mut left = self.rules.limits.sample_above as u64;
        let mut sizes = Vec::new();
        // Smaller sizes have fewer parties, so what they do not need goes to the larger ones.
        for size in party_sizes.clone() {
            let Range { start: first_number, end } = Party::numbers(types, size..=size);
            let parties = end - first_number;
            let sizes_left = (party_sizes.end() - size + 1) as u64;
            let picks = (left / sizes_left).clamp(1, parties);
            left = left.saturating_sub(picks);
            sizes.push(SizeSample { types, seed, size, first_number, parties, picks });
        }
        PartySample(sizes)
    }
}

impl PartySample {
    pub fn count(&self) -> u64 {
        self.0.iter().map(|size| size.picks).sum()
    }

    /// The party sizes that are not judged whole.
    pub fn sampled_sizes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|size| !size.is_whole()).map(|size| size.size)
    }

    /// Each party of the sample, with how many parties it stands for.
    pub fn weighted_parties(&self) -> Vec<(Party, f64)> {
        let weighted = |size: &SizeSample| {
            let weight = size.parties as f64 / size.picks as f64;
            size.picked(0..size.picks).into_iter().map(move |party| (party, weight))
        };
        self.0.iter().flat_map(weighted).collect()
    }

    /// Each is some picks of one size, which one thread judges together.
    pub(super) fn batches(&self) -> Vec<(&SizeSample, Range<u64>)> {
        let mut batches = Vec::new();
        for size in &self.0 {
            for first in (0..size.picks).step_by(PARTIES_PER_BATCH as usize) {
                batches.push((size, first..size.picks.min(first + PARTIES_PER_BATCH)));
            }
        }
        batches
    }

    pub fn contains(&self, party: Party) -> bool {
        self.0.iter().any(|size| size.size == party.size() && size.contains(party))
    }
}
