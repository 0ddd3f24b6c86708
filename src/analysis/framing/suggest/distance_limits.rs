//! The best minimum and maximum distance for a FOV, a spacing and a margin.

use super::{Constants, Locks};
use crate::analysis::framing::{LineUp, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::Fit;
use crate::world::{FramedParty, Ground, NEAR_PLANE, PhotoRig};

/// From further than this, in cm, a group photo is no longer one.
const FURTHEST: f64 = 10_000.0;

/// What some parties ask of the distance limits, and what the level allows them.
#[derive(Clone, Copy)]
struct DistanceNeeds {
    /// The greatest distance that a party needs, among those that the formula leaves too near.
    needed_min: f64,
    /// The greatest distance that any party needs.
    needed_max: f64,
    /// The highest values of the two limits that put no camera into the level.
    allowed_min: f64,
    allowed_max: f64,
}

impl DistanceNeeds {
    const NONE: Self = Self {
        needed_min: 0.0,
        needed_max: 0.0,
        allowed_min: f64::INFINITY,
        allowed_max: f64::INFINITY,
    };

    fn of_party(rig: &PhotoRig, framed: &FramedParty, room: f64) -> Self {
        let shot = rig.game_fit(framed);
        let by_formula = shot.for_width.max(shot.for_height);
        let needed = rig.uncropped_distance(framed);
        Self {
            needed_min: if by_formula < needed { needed } else { 0.0 },
            needed_max: needed,
            allowed_min: room,
            allowed_max: if by_formula > room { room } else { f64::INFINITY },
        }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            needed_min: self.needed_min.max(other.needed_min),
            needed_max: self.needed_max.max(other.needed_max),
            allowed_min: self.allowed_min.min(other.allowed_min),
            allowed_max: self.allowed_max.min(other.allowed_max),
        }
    }
}

fn merge_each(a: Vec<DistanceNeeds>, b: Vec<DistanceNeeds>) -> Vec<DistanceNeeds> {
    a.into_iter().zip(b).map(|(a, b)| a.merge(b)).collect()
}

/// Gives each candidate of a group its best limits. If the limits are locked, it drops the
/// candidates that would put a camera into the level.
pub fn with_best_limits(
    scenes: &[SweepInputs],
    group: &[Constants],
    locks: Locks,
    progress: &Progress,
) -> Result<Vec<Constants>> {
    let mut needs = vec![DistanceNeeds::NONE; group.len()];
    let mut present_max: f64 = 0.0;
    // Only the game's formula heeds the limits.
    for scene in scenes.iter().filter(|scene| scene.camera.fit == Fit::Game) {
        needs = merge_each(needs, needs_in_scene(scene, group, progress)?);
        present_max = present_max.max(scene.camera.max_distance);
    }

    let mut limited = Vec::new();
    for (&constants, needs) in group.iter().zip(needs) {
        if !locks.distance {
            let max = needs.needed_max.ceil().min(FURTHEST).max(present_max);
            let max = max.min(needs.allowed_max.floor());
            let min = needs.needed_min.ceil().min(needs.allowed_min.floor()).min(max);
            limited.push(Constants {
                min_distance: Some(min),
                max_distance: Some(max),
                ..constants
            });
        } else if present_max <= needs.allowed_max || constants.fov.or(constants.margin).is_none() {
            limited.push(constants);
        }
    }
    Ok(limited)
}

/// The needs of all of a scene's parties, under each candidate of a group.
fn needs_in_scene(
    scene: &SweepInputs,
    group: &[Constants],
    progress: &Progress,
) -> Result<Vec<DistanceNeeds>> {
    let present_rig = scene.rig();
    let rigs: Vec<_> = group.iter().map(|constants| constants.applied_to(scene).rig()).collect();
    let visit = |needs: &mut Vec<DistanceNeeds>, line_ups: &[LineUp]| {
        for LineUp { framed, .. } in line_ups {
            let room = room_to_back_into(&present_rig, framed, &scene.site.ground);
            for (needs, rig) in needs.iter_mut().zip(&rigs) {
                *needs = needs.merge(DistanceNeeds::of_party(rig, framed, room));
            }
        }
    };
    let start = || vec![DistanceNeeds::NONE; group.len()];
    group[0].applied_to(scene).fold(progress, start, visit, merge_each)
}

/// How far the camera can stand from its aim before the level is in the way.
fn room_to_back_into(rig: &PhotoRig, framed: &FramedParty, ground: &Ground) -> f64 {
    let to_level = ground.cast(rig.aim(framed), -rig.axes.forward, f64::MAX);
    to_level.map_or(f64::INFINITY, |distance| (distance - NEAR_PLANE).max(0.0))
}
