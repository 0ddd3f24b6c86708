//! Every flaw, over every party of a dungeon.
//!
//! Past the team's limit on parties, a seeded sample is judged in their place (`sample`). A rare
//! flaw can slip through any sample, so the search then climbs from the parties that came nearest
//! to each flaw (`climb`).

mod climb;
mod party_judge;
mod photo_report;
mod report;
mod sample;

use climb::Leaders;
pub use party_judge::{JudgedParty, PartyJudge, PartyJudgement};
pub use photo_report::{DungeonSweep, PhotoReport};
use rayon::prelude::*;
pub use report::{FlawSweep, FlawTally};
pub use sample::PartySample;

use super::SweepInputs;
use crate::base::problem::Result;
use crate::base::progress::Progress;

impl SweepInputs {
    /// The parties that the team's settings ask to have judged.
    pub fn sample(&self) -> PartySample {
        PartySample::new(self)
    }

    /// These inputs, with a sample of at most this many parties.
    pub fn sampling_at_most(&self, parties: usize) -> Self {
        let mut inputs = self.clone();
        let limit = &mut inputs.rules.limits.sample_above;
        *limit = (parties as i64).min(*limit);
        inputs
    }

    /// How far [`Self::flaw_sweep`] advances its progress.
    pub fn flaw_sweep_work(&self) -> u64 {
        let sample = self.sample();
        sample.count() + climb::work(&sample, self.type_count())
    }

    /// Keeps the `keep` worst parties. It advances `progress`, but leaves beginning it to the caller.
    pub fn flaw_sweep(&self, keep: usize, progress: &Progress) -> Result<FlawSweep> {
        let line_ups = self.line_ups();
        let judge = PartyJudge::new(&line_ups);
        let sample = self.sample();
        let start = || (FlawSweep::blank(self, keep), Leaders::default());
        let judge_batch = |(mut sweep, mut leaders): (FlawSweep, Leaders), batch| {
            let parties = sample.parties_in(batch);
            progress.advance(parties.len() as u64)?;
            for party in parties {
                let judgement = judge.judge(party);
                sweep.record_sampled(&judgement);
                leaders.consider(party, &judgement.overall);
            }
            Ok((sweep, leaders))
        };
        let merge = |a: (FlawSweep, Leaders), b: (FlawSweep, Leaders)| {
            Ok((a.0.merge(b.0), a.1.merge(&b.1)))
        };
        let (mut sweep, leaders) = sample
            .batches()
            .into_par_iter()
            .try_fold(start, judge_batch)
            .try_reduce(start, merge)?;

        for judgement in leaders.climb(&judge, &sample, self.type_count(), progress)? {
            sweep.record(&judgement);
        }
        sweep.keep_only_the_worst();
        Ok(sweep)
    }
}
