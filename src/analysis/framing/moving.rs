//! Checks a moving camera: when it crops the MVP, when it is inside the level, and when it rolls.

use super::is_cropped;
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::scene::{Member, Screen};
use crate::sim::{CameraTrack, Participant, RunSetup, Tween};
use crate::world::{Body, GameCamera, Outline, Pose, Stage, StagedMarker};

const SAMPLES_PER_SEC: f64 = 60.0;
const MOST_SAMPLES: f64 = 6000.0;
/// A roll of fewer degrees than this does not read as a tilted horizon.
const NOTICEABLE_ROLL: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveFlaw {
    Cropped(Screen),
    InLevel,
    Rolls,
}

/// A stretch of a move with one flaw.
#[derive(Clone, Debug, PartialEq)]
pub struct FlawedStretch {
    pub flaw: MoveFlaw,
    /// In seconds from the move's start.
    pub secs: [f64; 2],
    /// The greatest reach or roll.
    pub worst: f64,
}

/// One move of the camera in the settlement, with its flaws.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedMove {
    /// Whose close-up it is. It is `None` for the tween.
    pub close_up_of: Option<Member>,
    pub flaws: Vec<FlawedStretch>,
}

/// Checks the tween if it is on, and then each member as if they were the MVP. `order` is the members'
/// order in the results.
pub fn check_every_move(setup: &RunSetup, order: &[usize]) -> Vec<CheckedMove> {
    let mut moves = Vec::new();
    if setup.settings.settlement.tween {
        moves.push(CheckedMove { close_up_of: None, flaws: check_tween(setup, order) });
    }
    for participant in &setup.party {
        let close_up_of = Some(participant.member.clone());
        moves.push(CheckedMove { close_up_of, flaws: check_as_mvp(setup, participant) });
    }
    moves
}

pub fn check_close_up(stage: &Stage, body: &Body, track: &CameraTrack) -> Vec<FlawedStretch> {
    check(stage, body, [0.0, track.secs], |secs| track.eye(secs, stage.markers[0]))
}

/// Checks the camera that shows a member as the MVP: their close-up, or else their table's pose.
pub fn check_as_mvp(setup: &RunSetup, participant: &Participant) -> Vec<FlawedStretch> {
    let still = GameCamera {
        pose: participant.camera.pose(setup.stage.markers[0].feet),
        fov: setup.settings.camera.fov,
    };
    match &participant.camera.close_up {
        Some(track) => check_close_up(&setup.stage, &participant.body, track),
        None => check(&setup.stage, &participant.body, [0.0; 2], |_| still),
    }
}

/// The tween looks at the MVP only in its last hold.
pub fn check_tween(setup: &RunSetup, order: &[usize]) -> Vec<FlawedStretch> {
    let Some(&mvp) = order.first() else { return Vec::new() };
    let tween = Tween::new(setup, order);
    let last_hold = [tween.secs() - setup.settings.settlement.tween_hold, tween.secs()];
    check(&setup.stage, &setup.party[mvp].body, last_hold, |secs| tween.eye(secs))
}

/// Follows a move from its start to the end of `on_mvp`, the seconds in which it should show the MVP.
fn check(
    stage: &Stage,
    body: &Body,
    on_mvp: [f64; 2],
    camera_at: impl Fn(f64) -> GameCamera,
) -> Vec<FlawedStretch> {
    let [mvp_from, length] = on_mvp;
    let samples = (length * SAMPLES_PER_SEC).ceil().clamp(1.0, MOST_SAMPLES);
    let mut stretches: Vec<FlawedStretch> = Vec::new();
    let mut previous_secs = None;
    for secs in (0..=samples as u32).map(|sample| length * f64::from(sample) / samples) {
        let mvp = (secs >= mvp_from).then_some(body);
        for (flaw, amount) in flaws_of(&camera_at(secs), stage, mvp) {
            let is_going_on = |stretch: &&mut FlawedStretch| {
                stretch.flaw == flaw && Some(stretch.secs[1]) == previous_secs
            };
            match stretches.iter_mut().rfind(is_going_on) {
                Some(stretch) => {
                    stretch.secs[1] = secs;
                    stretch.worst = stretch.worst.max(amount);
                }
                None => stretches.push(FlawedStretch { flaw, secs: [secs; 2], worst: amount }),
            }
        }
        previous_secs = Some(secs);
    }
    stretches
}

/// The flaws of one moment, each with its reach or its roll. `mvp` is the body that should be whole.
fn flaws_of(camera: &GameCamera, stage: &Stage, mvp: Option<&Body>) -> Vec<(MoveFlaw, f64)> {
    let Pose { location, rotation } = camera.pose;
    let mut flaws = Vec::new();
    if let Some(body) = mvp {
        let StagedMarker { feet, yaw } = stage.markers[0];
        let axes = rotation.axes();
        let outline = Outline::new(body, &Rotation::new(0.0, yaw).axes(), &axes);
        let span = outline.span(axes.view_from_world(feet - location));
        for &screen in &stage.camera.screens {
            let tangents = camera.view(&stage.camera, screen.aspect()).tangents;
            let reach = span.map_or(f64::INFINITY, |span| (span.extent() / tangents).max_element());
            if is_cropped(reach) {
                flaws.push((MoveFlaw::Cropped(screen), reach));
            }
        }
    }
    if stage.site.ground.buries(location) {
        flaws.push((MoveFlaw::InLevel, 0.0));
    }
    let roll = normalize_degrees(rotation.roll).abs();
    if roll > NOTICEABLE_ROLL {
        flaws.push((MoveFlaw::Rolls, roll));
    }
    flaws
}
