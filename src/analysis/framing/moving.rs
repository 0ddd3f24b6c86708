//! Checks a moving camera: when it crops the MVP, when it is inside the level, and when it rolls.

use super::is_cropped;
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::scene::Screen;
use crate::sim::{CameraTrack, Participant, RunSetup, Tween};
use crate::world::{Body, GameCamera, Outline, Stage, StagedMarker};

const SAMPLES_PER_SEC: f64 = 60.0;
const MOST_SAMPLES: f64 = 6000.0;
/// Less than this does not read as a tilted horizon.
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

pub fn check_close_up(stage: &Stage, body: &Body, track: &CameraTrack) -> Vec<FlawedStretch> {
    check(stage, body, [0.0, track.secs], |secs| track.eye(secs, stage.markers[0]))
}

/// What a member is seen through as the MVP: their close-up, or with none their table pose.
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

/// Crops count only within `on_mvp`, which ends with the move.
fn check(
    stage: &Stage,
    body: &Body,
    on_mvp: [f64; 2],
    eye_at: impl Fn(f64) -> GameCamera,
) -> Vec<FlawedStretch> {
    let StagedMarker { feet, yaw } = stage.markers[0];
    let length = on_mvp[1];
    let samples = (length * SAMPLES_PER_SEC).ceil().clamp(1.0, MOST_SAMPLES);
    let (mut stretches, mut before) = (Vec::<FlawedStretch>::new(), f64::NAN);
    for secs in (0..=samples as u32).map(|sample| length * f64::from(sample) / samples) {
        let eye = eye_at(secs);
        let (axes, roll) =
            (eye.pose.rotation.axes(), normalize_degrees(eye.pose.rotation.roll).abs());
        let outline = Outline::new(body, &Rotation::new(0.0, yaw).axes(), &axes);
        let span = outline.span(axes.view_from_world(feet - eye.pose.location));
        let crops = stage.camera.screens.iter().filter_map(|&screen| {
            let tangents = eye.view(&stage.camera, screen.aspect()).tangents;
            let reach = span.map_or(f64::INFINITY, |span| (span.extent() / tangents).max_element());
            (secs >= on_mvp[0] && is_cropped(reach)).then_some((MoveFlaw::Cropped(screen), reach))
        });
        let in_level =
            stage.site.ground.buries(eye.pose.location).then_some((MoveFlaw::InLevel, 0.0));
        for (flaw, worst) in
            crops.chain(in_level).chain((roll > NOTICEABLE_ROLL).then_some((MoveFlaw::Rolls, roll)))
        {
            match stretches.iter_mut().rfind(|it| it.flaw == flaw && it.secs[1] == before) {
                Some(stretch) => {
                    (stretch.secs[1], stretch.worst) = (secs, stretch.worst.max(worst))
                }
                None => stretches.push(FlawedStretch { flaw, secs: [secs; 2], worst }),
            }
        }
        before = secs;
    }
    stretches
}
