//! The least distance limits with which the game's camera is too near for nobody.
//!
//! That camera stands on one line through its aim, and backing along it draws everyone toward the
//! picture's centre: off the edges, and out from under the interface. So each party has a least
//! distance, and one pass that raises the limits whenever a party is too near finds both.

use super::Tuning;
use super::trial::{TrialDungeon, with_slack};
use crate::analysis::framing::{FlawSet, LineUps, Party, PartyJudge};
use crate::scene::Flaw;

/// The limits are multiples of this, in cm.
const STEP_CM: f64 = 5.0;
const NEAREST_CM: f64 = 100.0;
/// From further than this, a group photo is no longer one.
const FURTHEST_CM: f64 = 10_000.0;
/// The camera backs away by this factor at a time, until it is far enough.
const BACKING_FACTOR: f64 = 1.25;

/// The least and the greatest distance.
pub fn least_limits(tuning: &Tuning, dungeons: &[TrialDungeon]) -> [f64; 2] {
    let mut min = NEAREST_CM;
    let mut max = NEAREST_CM;
    for TrialDungeon { inputs, parties, memory } in dungeons {
        let inputs = with_slack(tuning.applied_to(inputs));
        let mut probe = DistanceProbe(inputs.line_ups_with(memory));
        for &(party, _) in parties {
            if let Some(too_near) = probe.distance_if_too_near(party, [min, max])
                && let Some(needed) = probe.least_distance(party, too_near)
            {
                max = max.max(needed);
                // If it is still too near, the formula asks for too little, and only the minimum helps.
                if probe.distance_if_too_near(party, [min, max]).is_some() {
                    min = needed;
                }
            }
        }
    }
    [min, max]
}

/// Judges a party under any distance limits.
struct DistanceProbe<'a>(LineUps<'a>);

impl DistanceProbe<'_> {
    /// The flaws that count, and the camera's distance.
    fn judge(&mut self, party: Party, limits: [f64; 2]) -> (FlawSet, f64) {
        self.0.rigs[0].limit_distance(limits);
        let overall = PartyJudge::new(&self.0).of_distance().judge(party).overall;
        (overall.flaws - self.0.inputs.rules.ignored(), overall.camera_distance)
    }

    fn distance_if_too_near(&mut self, party: Party, limits: [f64; 2]) -> Option<f64> {
        let (flaws, distance) = self.judge(party, limits);
        is_too_near(flaws).then_some(distance)
    }

    /// There is none if someone becomes too small first.
    fn least_distance(&mut self, party: Party, mut too_near: f64) -> Option<f64> {
        let in_steps = |distance: f64| (distance / STEP_CM).ceil() * STEP_CM;
        let mut far_enough = loop {
            let tried = in_steps(too_near * BACKING_FACTOR);
            let (flaws, _) = self.judge(party, [tried; 2]);
            if !is_too_near(flaws) {
                break tried;
            }
            if flaws.contains(Flaw::Small) || tried > FURTHEST_CM {
                return None;
            }
            too_near = tried;
        };
        loop {
            let tried = in_steps(too_near.midpoint(far_enough));
            if tried >= far_enough {
                return Some(far_enough);
            }
            match self.distance_if_too_near(party, [tried; 2]) {
                Some(_) => too_near = tried,
                None => far_enough = tried,
            }
        }
    }
}

fn is_too_near(flaws: FlawSet) -> bool {
    let of_nearness =
        [Flaw::Cropped, Flaw::OutsideSafeArea, Flaw::UnderUi, Flaw::FaceUnderUi, Flaw::Badge];
    of_nearness.into_iter().any(|flaw| flaws.contains(flaw))
}
