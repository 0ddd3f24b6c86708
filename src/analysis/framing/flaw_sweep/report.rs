//! What a sweep for flaws found, in memory that does not grow with the number of parties.

use super::{JudgedParty, PartyJudgement};
use crate::analysis::framing::{FlawSet, Party, SweepInputs};
use crate::base::choice::Choice;
use crate::scene::{Flaw, MAX_MEMBERS};

/// Heights are added up in whole billionths, because a sum of floats would depend on the threads.
const HEIGHT_UNITS: f64 = 1e9;

/// How many parties have something wrong, and the worst of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlawCount {
    pub parties: u64,
    pub worst: Option<JudgedParty>,
}

impl FlawCount {
    fn add(&mut self, other: Self) {
        self.parties += other.parties;
        self.worst = self.worst.into_iter().chain(other.worst).min_by(JudgedParty::order);
    }
}

/// How some parties came out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlawTally {
    pub judged: u64,
    /// Those with a flaw that the team does not accept.
    pub flawed: FlawCount,
    /// In the order of [`Flaw::ALL`]. Accepted flaws are counted here too.
    by_flaw: [FlawCount; Flaw::ALL.len()],
}

impl FlawTally {
    pub fn with(&self, flaw: Flaw) -> FlawCount {
        self.by_flaw[flaw.index()]
    }

    /// Those with this flaw, or with `None` those that are flawed.
    pub fn count_of(&self, flaw: Option<Flaw>) -> FlawCount {
        flaw.map_or(self.flawed, |flaw| self.with(flaw))
    }

    /// The flaws that any of the parties has, accepted or not.
    pub fn flaws(&self) -> FlawSet {
        Flaw::ALL.iter().copied().filter(|&flaw| self.with(flaw).parties > 0).collect()
    }

    /// Counts one party. `worst_with` gives its worst photo among those that have a flaw.
    fn record(
        &mut self,
        flaws: FlawSet,
        worst: JudgedParty,
        worst_with: impl Fn(Flaw) -> Option<JudgedParty>,
    ) {
        self.judged += 1;
        if !worst.counted_flaws.is_empty() {
            self.flawed.add(FlawCount { parties: 1, worst: Some(worst) });
        }
        for flaw in flaws.iter() {
            self.by_flaw[flaw.index()].add(FlawCount { parties: 1, worst: worst_with(flaw) });
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.judged += other.judged;
        self.flawed.add(other.flawed);
        for (count, other) in self.by_flaw.iter_mut().zip(other.by_flaw) {
            count.add(other);
        }
    }
}

/// The heights of the sampled parties of one size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct HeightSum {
    /// How many parties of this size there are, sampled or not.
    stands_for: u64,
    sampled: u64,
    units: u128,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlawSweep {
    /// How many parties there are. All other counts are of those that were judged.
    pub parties: u64,
    /// The flaws that the team accepts.
    pub ignored: FlawSet,
    /// Each party once, with the flaws that it has on any screen.
    pub total: FlawTally,
    /// How many parties the level hides, gives no room, or holds the camera of.
    pub blocked: u64,
    /// For each screen, by party size from 1.
    pub tallies: Vec<[FlawTally; MAX_MEMBERS]>,
    /// Each party's worst photo, worst first. If few are flawed, those that came nearest follow.
    pub worst: Vec<JudgedParty>,
    /// By party size from 1.
    heights: [HeightSum; MAX_MEMBERS],
    /// How many of the worst parties are kept.
    keep: usize,
}

impl FlawSweep {
    pub fn flawed(&self) -> u64 {
        self.total.flawed.parties
    }

    /// The flaws that make parties flawed.
    pub fn counted_flaws(&self) -> FlawSet {
        self.total.flaws() - self.ignored
    }

    /// The characters' mean height over all parties, as a share of the picture's shorter side.
    pub fn height(&self) -> f64 {
        // A sample holds far more than their share of small parties, so each size is weighted.
        let total_of = |size: &HeightSum| {
            size.units as f64 / size.sampled.max(1) as f64 * size.stands_for as f64
        };
        self.heights.iter().map(total_of).sum::<f64>() / HEIGHT_UNITS / self.parties as f64
    }

    /// A sweep of no parties yet.
    pub(super) fn blank(inputs: &SweepInputs, keep: usize) -> Self {
        let mut heights = [HeightSum::default(); MAX_MEMBERS];
        for size in inputs.rules.limits.party_sizes() {
            let numbers = Party::numbers(inputs.type_count(), size..=size);
            heights[size - 1].stands_for = numbers.end - numbers.start;
        }
        Self {
            parties: inputs.party_count(),
            ignored: inputs.rules.ignored(),
            total: FlawTally::default(),
            blocked: 0,
            tallies: vec![Default::default(); inputs.camera.screens.len()],
            worst: Vec::new(),
            heights,
            keep,
        }
    }

    /// Counts a party of the sample, which also stands for others in the mean height.
    pub(super) fn record_sampled(&mut self, judgement: &PartyJudgement) {
        let heights = &mut self.heights[judgement.worst.party.size() - 1];
        heights.sampled += 1;
        heights.units += u128::from((judgement.mean_height * HEIGHT_UNITS) as u64);
        self.record(judgement);
    }

    pub(super) fn record(&mut self, judgement: &PartyJudgement) {
        let size = judgement.worst.party.size();
        for (tallies, &(flaws, worst)) in self.tallies.iter_mut().zip(&judgement.screens) {
            tallies[size - 1].record(flaws, worst, |_| Some(worst));
        }
        let worst_with = |flaw| {
            let screens_with = judgement.screens.iter().filter(|(flaws, _)| flaws.contains(flaw));
            screens_with.map(|&(_, worst)| worst).min_by(JudgedParty::order)
        };
        self.total.record(judgement.overall.flaws, judgement.worst, worst_with);
        self.blocked += u64::from(judgement.overall.is_level_at_fault);
        self.worst.push(judgement.worst);
        // Sorting only once the list has doubled keeps the cost for each party nearly constant.
        if self.worst.len() > 2 * self.keep {
            self.keep_only_the_worst();
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.total.add(&other.total);
        self.blocked += other.blocked;
        for (tally, other) in self.tallies.iter_mut().flatten().zip(other.tallies.iter().flatten())
        {
            tally.add(other);
        }
        for (heights, other) in self.heights.iter_mut().zip(other.heights) {
            heights.sampled += other.sampled;
            heights.units += other.units;
        }
        self.worst.extend(other.worst);
        self.keep_only_the_worst();
        self
    }

    pub(super) fn keep_only_the_worst(&mut self) {
        self.worst.sort_unstable_by(JudgedParty::order);
        self.worst.truncate(self.keep);
    }
}
