//! Turns one dial at a time for as long as that helps, in ever finer strides.
//!
//! Each try is scored on few parties, so the best may fail one of the rest. It is therefore swept,
//! the parties that it fails join the trial, and the search goes on from there.

use rayon::prelude::*;

use super::dials::Dial;
use super::distance_limits::least_limits;
use super::trial::{Trial, TrialDungeon, with_slack};
use super::{FixKind, Lock, Tuning};
use crate::analysis::framing::{FlawSet, PhotoReport, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::Fit;

/// The strides of each round, in a dial's steps. Later rounds only make room for a few more parties.
const ROUNDS: [&[f64]; 4] = [&[8.0, 8.0, 4.0, 4.0, 2.0, 1.0], &[2.0, 1.0], &[1.0], &[]];
/// Between rounds, this many parties of each dungeon are swept, and this many of the worst are kept.
const PARTIES_SWEPT: usize = 4000;
const PARTIES_ADDED: usize = 8;
/// Turning every dial once takes about as long as judging this many parties in each dungeon.
const WORK_OF_A_STRIDE: u64 = 3000;

pub struct TuningSearch {
    own: Tuning,
    locks: Vec<Lock>,
    /// Those that there are before any fix.
    flaws: FlawSet,
    dungeons: Vec<TrialDungeon>,
}

impl TuningSearch {
    pub fn new(inputs: &[SweepInputs], present: &PhotoReport, locks: &[Lock]) -> Self {
        let dungeons = inputs.iter().map(|of_one| TrialDungeon::new(of_one, inputs.len()));
        let mut search = Self {
            own: Tuning::of(&inputs[0]),
            locks: locks.into(),
            flaws: present.counted_flaws(),
            dungeons: dungeons.collect(),
        };
        search.add_flawed_parties(present);
        search
    }

    /// The most that [`Self::run`] advances its progress.
    pub fn work(inputs: &[SweepInputs]) -> u64 {
        let strides: usize = ROUNDS.iter().map(|strides| strides.len()).sum();
        let swept: Vec<_> = inputs.iter().map(|it| it.sampling_at_most(PARTIES_SWEPT)).collect();
        (strides * inputs.len()) as u64 * WORK_OF_A_STRIDE
            + ROUNDS.len() as u64 * PhotoReport::work(&swept)
    }

    pub fn run(&mut self, kind: FixKind, start: &Tuning, progress: &Progress) -> Result<Tuning> {
        let dials = Dial::all_for(kind, &self.dungeons[0].inputs, self.flaws, &self.locks);
        let mut tuning = start.clone();
        for (round, strides) in ROUNDS.into_iter().enumerate() {
            let mut best = self.try_out(&tuning);
            for (pass, &stride) in strides.iter().enumerate() {
                for dial in &dials {
                    let is_first_pass = round == 0 && pass == 0;
                    let neighbours =
                        dial.neighbours(&best.tuning, &self.own, stride, is_first_pass);
                    let trials: Vec<_> = neighbours.par_iter().map(|it| self.try_out(it)).collect();
                    best = trials.into_iter().fold(best, better);
                    progress.advance(
                        WORK_OF_A_STRIDE * self.dungeons.len() as u64 / dials.len() as u64,
                    )?;
                }
            }
            tuning = best.tuning;
            // While even the trial's parties have flaws, more of them would teach it little.
            let is_hopeless = best.flawed > 0.0 && round > 0;
            if is_hopeless || !self.add_parties_that_fail(&tuning, progress)? {
                break;
            }
        }
        Ok(tuning)
    }

    /// Scores a tuning with the best distance limits that it can have.
    fn try_out(&self, tuning: &Tuning) -> Trial {
        let with_limits =
            |limits| Trial::new(tuning.with_limits(limits), &self.own, &self.dungeons);
        let [own_min, own_max] = [self.own.camera.min_distance, self.own.camera.max_distance];
        if self.locks.contains(&Lock::Distance) || tuning.camera.fit != Fit::Game {
            return with_limits([own_min, own_max]);
        }
        let [min, max] = least_limits(tuning, &self.dungeons);
        let only_raised = [min.max(own_min), max.max(own_max)];
        let best = better(with_limits(only_raised), with_limits([min, max]));
        // Backing away may do more harm than good, in a small room or with very small members.
        if best.flawed > 0.0 { better(best, with_limits([own_min, own_max])) } else { best }
    }

    /// Returns whether there were any.
    fn add_parties_that_fail(&mut self, tuning: &Tuning, progress: &Progress) -> Result<bool> {
        let to_sweep = |dungeon: &TrialDungeon| {
            with_slack(tuning.applied_to(&dungeon.inputs)).sampling_at_most(PARTIES_SWEPT)
        };
        let inputs: Vec<_> = self.dungeons.iter().map(to_sweep).collect();
        Ok(self.add_flawed_parties(&PhotoReport::as_part_of(&inputs, PARTIES_ADDED, progress)?))
    }

    /// Adds the very worst, and the worst with each flaw. Returns whether any was new.
    fn add_flawed_parties(&mut self, report: &PhotoReport) -> bool {
        let mut is_any_new = false;
        for (dungeon, swept) in self.dungeons.iter_mut().zip(&report.dungeons) {
            let sweep = &swept.sweep;
            let by_flaw =
                sweep.counted_flaws().iter().filter_map(|flaw| sweep.total.with(flaw).worst);
            let worst = sweep.worst.iter().copied().take(PARTIES_ADDED).chain(by_flaw);
            for judged in worst.filter(|judged| !judged.counted_flaws.is_empty()) {
                is_any_new |= dungeon.add_hard_party(judged.party);
            }
        }
        is_any_new
    }
}

/// A tie goes to the first.
fn better(first: Trial, second: Trial) -> Trial {
    if second.order(&first).is_lt() { second } else { first }
}
