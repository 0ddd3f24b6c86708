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
pub struct PartySample {
    types: usize,
    seed: i64,
    sizes: Vec<SizeSample>,
}

#[derive(Clone, Debug)]
struct SizeSample {
    size: usize,
    first_number: u64,
    parties: u64,
    picks: u64,
}

/// Some picks of one size, which one thread judges together.
#[derive(Clone, Debug)]
pub struct SampleBatch {
    size_index: usize,
    picks: Range<u64>,
}

impl SizeSample {
    fn is_whole(&self) -> bool {
        self.picks == self.parties
    }

    /// Where a pick's stretch starts, among the parties of this size.
    fn stretch_start(&self, pick: u64) -> u64 {
        (u128::from(pick) * u128::from(self.parties)).div_ceil(self.picks.into()) as u64
    }
}

impl PartySample {
    /// Every party, or past the team's limit that many of them. Each size gets at least one.
    pub fn new(inputs: &SweepInputs) -> Self {
        let types = inputs.type_count();
        let party_sizes = inputs.rules.limits.party_sizes();
        let mut left = inputs.rules.limits.sample_above as u64;
        let mut sizes = Vec::new();
        // Smaller sizes have fewer parties, so what they do not need goes to the larger ones.
        for size in party_sizes.clone() {
            let numbers = Party::numbers(types, size..=size);
            let parties = numbers.end - numbers.start;
            let sizes_left = (party_sizes.end() - size + 1) as u64;
            let picks = (left / sizes_left).clamp(1, parties);
            left = left.saturating_sub(picks);
            sizes.push(SizeSample { size, first_number: numbers.start, parties, picks });
        }
        Self { types, seed: inputs.rules.limits.seed, sizes }
    }

    pub fn count(&self) -> u64 {
        self.sizes.iter().map(|size| size.picks).sum()
    }

    /// The party sizes that are not judged whole.
    pub fn sampled_sizes(&self) -> impl Iterator<Item = usize> {
        self.sizes.iter().filter(|size| !size.is_whole()).map(|size| size.size)
    }

    /// Each party of the sample, with how many parties it stands for.
    pub fn weighted_parties(&self) -> Vec<(Party, f64)> {
        let mut parties = Vec::new();
        for batch in self.batches() {
            let size = &self.sizes[batch.size_index];
            let weight = size.parties as f64 / size.picks as f64;
            parties.extend(self.parties_in(batch).into_iter().map(|party| (party, weight)));
        }
        parties
    }

    pub(super) fn batches(&self) -> Vec<SampleBatch> {
        let mut batches = Vec::new();
        for (size_index, size) in self.sizes.iter().enumerate() {
            for first in (0..size.picks).step_by(PARTIES_PER_BATCH as usize) {
                batches.push(SampleBatch {
                    size_index,
                    picks: first..size.picks.min(first + PARTIES_PER_BATCH),
                });
            }
        }
        batches
    }

    pub(super) fn parties_in(&self, SampleBatch { size_index, picks }: SampleBatch) -> Vec<Party> {
        let size = &self.sizes[size_index];
        if size.is_whole() {
            // Counting on from one party is much faster than finding each by its number.
            let numbers = size.first_number + picks.start..size.first_number + picks.end;
            return Party::numbered(self.types, numbers).collect();
        }
        picks.filter_map(|pick| Party::nth(self.types, self.number_of(size, pick))).collect()
    }

    pub fn contains(&self, party: Party) -> bool {
        let Some(size) = self.sizes.iter().find(|size| size.size == party.size()) else {
            return false;
        };
        let number = party.number(self.types);
        let pick = u128::from(number - size.first_number) * u128::from(size.picks)
            / u128::from(size.parties);
        self.number_of(size, pick as u64) == number
    }

    fn number_of(&self, size: &SizeSample, pick: u64) -> u64 {
        let start = size.stretch_start(pick);
        let length = size.stretch_start(pick + 1) - start;
        let offset = random(self.seed, pick as usize, size.size as u8) * length as f64;
        size.first_number + start + offset as u64
    }
}
