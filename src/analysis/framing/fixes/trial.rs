//! Scores one tuning on a small set of parties that stands for all of them.

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;

use super::Tuning;
use crate::analysis::framing::{CastMemory, Party, PartyJudge, SweepInputs};
use crate::scene::Fit;

/// A constant is only worth changing if it makes characters this much larger.
const GAIN_WORTH_A_CHANGE: f64 = 1.02;
/// About how many sampled parties a trial has over all dungeons, and the fewest in any one.
const SAMPLED_PARTIES: usize = 48;
const FEWEST_SAMPLED: usize = 16;

/// The same inputs with slightly stricter limits. What passes them is not undone by rounding, or by
/// a slightly other floor.
pub fn with_slack(mut inputs: SweepInputs) -> SweepInputs {
    const SHARE_SLACK: f64 = 0.02;
    const SCREEN_SLACK: f64 = 0.005;

    let limits = &mut inputs.rules.limits;
    limits.hidden = (limits.hidden - SHARE_SLACK).max(0.0);
    limits.under_ui = (limits.under_ui - SHARE_SLACK).max(0.0);
    limits.min_height *= 1.0 + SHARE_SLACK;
    for area in &mut inputs.rules.covered_areas {
        area.corners[0] -= SCREEN_SLACK;
        area.corners[1] += SCREEN_SLACK;
    }
    // The other fits work from the safe area, and so keep to it on any floor.
    if inputs.camera.fit == Fit::Game {
        inputs.camera.safe *= 1.0 - 2.0 * SCREEN_SLACK;
    }
    inputs
}

/// The parties that are tried in one dungeon.
pub struct TrialDungeon {
    pub inputs: SweepInputs,
    /// Each with how many parties it stands for. One that was chosen for being hard has 0.
    pub parties: Vec<(Party, f64)>,
    pub(super) memory: Arc<CastMemory>,
}

impl TrialDungeon {
    pub fn new(inputs: &SweepInputs, dungeon_count: usize) -> Self {
        let sampled = (SAMPLED_PARTIES / dungeon_count).max(FEWEST_SAMPLED);
        let parties = inputs.sampling_at_most(sampled).sample().weighted_parties();
        let mut dungeon = Self { inputs: inputs.clone(), parties, memory: Arc::default() };
        for party in inputs.extreme_parties(inputs.rules.limits.party_sizes()) {
            dungeon.add_hard_party(party);
        }
        dungeon
    }

    /// Returns whether it is new. It goes first, as the distance limits settle sooner that way.
    pub fn add_hard_party(&mut self, party: Party) -> bool {
        let party = party.without_mvp();
        let is_new = self.parties.iter().all(|&(tried, _)| tried != party);
        if is_new {
            self.parties.insert(0, (party, 0.0));
        }
        is_new
    }
}

/// A tuning, and how it did.
#[derive(Clone, Debug)]
pub struct Trial {
    pub tuning: Tuning,
    /// An estimate of how many parties are flawed.
    pub flawed: f64,
    /// The same with each flaw weighted. It gives the search a slope where every party is flawed.
    badness: f64,
    /// The characters' height, less a price for each changed setting.
    worth: f64,
}

impl Trial {
    pub fn new(tuning: Tuning, own: &Tuning, dungeons: &[TrialDungeon]) -> Self {
        let changes = tuning.changes_from(own).len();
        let mut trial = Self { tuning, flawed: 0.0, badness: 0.0, worth: 0.0 };
        for TrialDungeon { inputs, parties, memory } in dungeons {
            let inputs = with_slack(trial.tuning.applied_to(inputs));
            let line_ups = inputs.line_ups_with(memory);
            let judge = PartyJudge::new(&line_ups);
            // The sums are made in order afterwards, so that threads cannot change them.
            let judged: Vec<_> = parties.par_iter().map(|&(party, _)| judge.judge(party)).collect();
            for (judgement, &(_, weight)) in judged.iter().zip(parties) {
                trial.flawed += f64::from(judgement.is_flawed()) * weight.max(1.0);
                trial.badness += judgement.worst.badness.floor() * weight.max(1.0);
                trial.worth += judgement.mean_height * weight;
            }
        }
        trial.worth /= GAIN_WORTH_A_CHANGE.powi(changes as i32);
        trial
    }

    /// Best first.
    pub fn order(&self, other: &Self) -> Ordering {
        let by_badness = self.badness.total_cmp(&other.badness);
        self.flawed
            .total_cmp(&other.flawed)
            .then(by_badness)
            .then(other.worth.total_cmp(&self.worth))
    }
}
