//! Searches the game's own constants for values that crop nobody and keep characters large.
//!
//! The game's camera always stands on one line through its aim point, so each party has a least
//! distance at which it is whole. For any FOV, spacing and margin the best distance limits follow
//! from those directly (`distance_limits`), and only the other three need trying (`candidates`).

mod candidates;
mod distance_limits;

use std::cmp::Ordering;

use rayon::prelude::*;

use super::sweep::CropJudge;
use super::{CropSweep, Heights, LineUp, PartyJudge, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{CameraSettings, FormationSettings};

/// A constant is only worth changing if it makes characters this much larger.
pub(super) const GAIN_WORTH_A_CHANGE: f64 = 1.02;
const WORST_KEPT: usize = 12;
/// How many parties of each scene are tried for being behind the level.
const PARTIES_LOOKED_FOR: usize = 4000;

/// The constants that must keep their values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locks {
    pub distance: bool,
    pub fov: bool,
    pub spacing: bool,
    pub margin: bool,
}

/// The values to give some constants. Where one is `None`, each scene keeps its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Constants {
    min_distance: Option<f64>,
    max_distance: Option<f64>,
    fov: Option<f64>,
    space: Option<f64>,
    margin: Option<f64>,
}

/// One constant's part in a suggestion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// As `--set` spells it.
    pub key: &'static str,
    pub from: f64,
    pub to: f64,
}

impl Constants {
    /// Returns each value that it changed.
    fn apply(&self, camera: &mut CameraSettings, formation: &mut FormationSettings) -> Vec<Change> {
        let mut changes = Vec::new();
        for (key, setting, value) in [
            ("camera.min_distance", &mut camera.min_distance, self.min_distance),
            ("camera.max_distance", &mut camera.max_distance, self.max_distance),
            ("camera.fov", &mut camera.fov, self.fov),
            ("formation.space", &mut formation.space, self.space),
            ("camera.margin", &mut camera.margin, self.margin),
        ] {
            if let Some(to) = value.filter(|value| value != setting) {
                changes.push(Change { key, from: *setting, to });
                *setting = to;
            }
        }
        changes
    }

    fn applied_to(&self, inputs: &SweepInputs) -> SweepInputs {
        let mut inputs = inputs.clone();
        self.apply(&mut inputs.camera, &mut inputs.formation);
        inputs
    }
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    constants: Constants,
    pub before: Heights,
    /// Each scene, swept with the suggested constants. If nothing mends every crop, these are the
    /// constants that came nearest, and their cropped parties are the ones in the way.
    pub after: Vec<CropSweep>,
}

impl Suggestion {
    pub fn cropped(&self) -> u64 {
        self.after.iter().map(|sweep| sweep.cropped).sum()
    }

    pub fn heights(&self) -> Heights {
        self.after.iter().map(|sweep| sweep.heights).fold(Heights::NONE, Heights::merge)
    }

    /// Each constant that differs from its value in any of these scenes.
    pub fn changes(&self, scenes: &[SweepInputs]) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        for mut scene in scenes.iter().cloned() {
            for change in self.constants.apply(&mut scene.camera, &mut scene.formation) {
                if changes.iter().all(|listed| listed.key != change.key) {
                    changes.push(change);
                }
            }
        }
        changes
    }

    /// Best first: fewer crops win, and then larger characters.
    fn order(&self, other: &Self) -> Ordering {
        let by_size = other.discounted_height().total_cmp(&self.discounted_height());
        self.cropped().cmp(&other.cropped()).then(by_size)
    }

    /// Whether the level hides a party under these constants. That would be no cure for a crop.
    fn hides_a_party(&self, scenes: &[SweepInputs], progress: &Progress) -> Result<bool> {
        for scene in scenes {
            let inputs = self.constants.applied_to(scene).sampling_at_most(PARTIES_LOOKED_FOR);
            let line_ups = inputs.line_ups();
            let judge = PartyJudge::new(&line_ups);
            let extremes = inputs.extreme_parties(inputs.rules.limits.party_sizes());
            let sampled = inputs.sample().weighted_parties().into_iter().map(|(party, _)| party);
            let parties: Vec<_> = extremes.into_iter().chain(sampled).collect();
            progress.advance(0)?;
            if parties.par_iter().any(|&party| judge.judge(party).overall.is_behind_level) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The characters' mean height, less a price for each changed constant but the distance limits.
    fn discounted_height(&self) -> f64 {
        let Constants { fov, space, margin, .. } = self.constants;
        let changed = [fov, space, margin].iter().flatten().count();
        self.heights().mean() / GAIN_WORTH_A_CHANGE.powi(changed as i32)
    }
}

/// Finds one set of constants for all the scenes, since the game has one.
pub fn suggest(scenes: &[SweepInputs], locks: Locks, progress: &Progress) -> Result<Suggestion> {
    let parties: u64 = scenes.iter().map(SweepInputs::party_count).sum();
    let as_they_are = scenes.iter().map(|scene| scene.sweep(WORST_KEPT, progress));
    let after = as_they_are.collect::<Result<_>>()?;
    let mut best = Suggestion { constants: Constants::default(), before: Heights::NONE, after };
    best.before = best.heights();

    for round in candidates::rounds(&scenes[0], locks) {
        if best.cropped() == 0 {
            break;
        }
        // Each group visits every party twice: for its limits, and to be judged.
        progress.begin(2 * parties * round.len() as u64);
        let mut trials = Vec::new();
        for group in round {
            let group = distance_limits::with_best_limits(scenes, &group, locks, progress)?;
            for (&constants, after) in group.iter().zip(sweep_each(scenes, &group, progress)?) {
                trials.push(Suggestion { constants, before: best.before, after });
            }
        }
        trials.retain(|trial| trial.order(&best).is_lt());
        trials.sort_by(Suggestion::order);
        for trial in trials {
            if !trial.hides_a_party(scenes, progress)? {
                best = trial;
                break;
            }
        }
    }
    Ok(best)
}

/// For each candidate of a group, a sweep of every scene. Each party is lined up only once.
fn sweep_each(
    scenes: &[SweepInputs],
    group: &[Constants],
    progress: &Progress,
) -> Result<Vec<Vec<CropSweep>>> {
    let mut results = vec![Vec::new(); group.len()];
    let Some(first) = group.first() else { return Ok(results) };
    for scene in scenes {
        let judges: Vec<_> = group
            .iter()
            .map(|constants| CropJudge::new(constants.applied_to(scene).rig()))
            .collect();
        let start = || judges.iter().map(|judge| judge.blank(WORST_KEPT)).collect();
        let visit = |sweeps: &mut Vec<CropSweep>, line_ups: &[LineUp]| {
            for (judge, sweep) in judges.iter().zip(sweeps) {
                judge.record(sweep, line_ups);
            }
        };
        let merge = |a: Vec<CropSweep>, b: Vec<CropSweep>| {
            a.into_iter().zip(b).map(|(a, b)| a.merge(b)).collect()
        };
        let sweeps = first.applied_to(scene).fold(progress, start, visit, merge)?;
        for (result, sweep) in results.iter_mut().zip(sweeps) {
            result.push(sweep);
        }
    }
    Ok(results)
}
