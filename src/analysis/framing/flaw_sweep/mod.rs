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
        let (mut sweep, leaders) = sample
            .batches()
            .into_par_iter()
            .try_fold(start, |(mut sweep, mut leaders), (size, picks)| {
                progress.advance(picks.end - picks.start)?;
                for party in size.picked(picks) {
                    let judgement = judge.judge(party);
                    sweep.record_sampled(&judgement);
                    leaders.consider(party, &judgement.overall);
                }
                Result::<_>::Ok((sweep, leaders))
            })
            .try_reduce(start, |a, b| Ok((a.0.merge(b.0), a.1.merge(&b.1))))?;
        for judgement in leaders.climb(&judge, &sample, self.type_count(), progress)? {
            sweep.record(&judgement);
        }
        sweep.keep_only_the_worst();
        Ok(sweep)
    }
}
