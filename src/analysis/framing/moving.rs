//! Checks a moving camera: when the MVP is cropped or hidden, when it is inside the level, and when it rolls.

use glam::DVec3;

use super::is_cropped;
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::scene::{BodyPart, Member, Screen};
use crate::sim::{Participant, RunSetup, Tween};
use crate::world::{Body, CameraTrack, GameCamera, Outline, Pose, Span, Stage, StagedMarker};

const SAMPLES_PER_SEC: f64 = 60.0;
const MOST_SAMPLES: f64 = 6000.0;
/// A roll of fewer degrees than this does not read as a tilted horizon.
const NOTICEABLE_ROLL: f64 = 1.0;
/// The level may hide this share of what a move must show, but never the face.
const MOST_HIDDEN: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveFlaw {
    Cropped(Screen),
    InLevel,
    Hidden,
    Rolls,
}

/// A stretch of a move with one flaw.
#[derive(Clone, Debug, PartialEq)]
pub struct FlawedStretch {
    pub flaw: MoveFlaw,
    /// In seconds from the move's start.
    pub secs: [f64; 2],
    /// The greatest reach, hidden share or roll.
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
    check(
        stage,
        &MoveSubject { body: body.in_close_up(), keeps: track.keeps },
        [0.0, track.secs],
        |secs| track.eye(secs, stage.markers[0]),
    )
}

/// Checks the camera that shows a member as the MVP: their close-up, or else their table's pose.
pub fn check_as_mvp(setup: &RunSetup, participant: &Participant) -> Vec<FlawedStretch> {
    let still = GameCamera {
        pose: participant.camera.pose(setup.stage.markers[0].feet),
        fov: setup.settings.camera.fov,
    };
    match &participant.camera.close_up {
        Some(track) => check_close_up(&setup.stage, &participant.body, track),
        None => check(&setup.stage, &MoveSubject::whole(&participant.body), [0.0; 2], |_| still),
    }
}

/// The tween looks at the MVP only in its last hold.
pub fn check_tween(setup: &RunSetup, order: &[usize]) -> Vec<FlawedStretch> {
    let Some(&mvp) = order.first() else { return Vec::new() };
    let tween = Tween::new(setup, order);
    let last_hold = [tween.secs() - setup.settings.settlement.tween_hold, tween.secs()];
    check(&setup.stage, &MoveSubject::whole(&setup.party[mvp].body), last_hold, |secs| {
        tween.eye(secs)
    })
}

/// Follows a move from its start to the end of `on_mvp`, the seconds in which it should show the MVP.
fn check(
    stage: &Stage,
    subject: &MoveSubject,
    on_mvp: [f64; 2],
    camera_at: impl Fn(f64) -> GameCamera,
) -> Vec<FlawedStretch> {
    let [mvp_from, length] = on_mvp;
    let samples = (length * SAMPLES_PER_SEC).ceil().clamp(1.0, MOST_SAMPLES);
    let mut stretches: Vec<FlawedStretch> = Vec::new();
    let mut previous_secs = None;
    for secs in (0..=samples as u32).map(|sample| length * f64::from(sample) / samples) {
        let camera = camera_at(secs);
        let mut flaws = if secs >= mvp_from {
            subject.flaws(&camera, stage, secs - mvp_from)
        } else {
            Vec::new()
        };
        flaws.extend(camera_flaws(&camera, stage, subject));
        for (flaw, amount) in flaws {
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

/// The flaws of one moment that do not depend on the MVP, each with its roll.
fn camera_flaws(camera: &GameCamera, stage: &Stage, subject: &MoveSubject) -> Vec<(MoveFlaw, f64)> {
    let Pose { location, rotation } = camera.pose;
    let mut flaws = Vec::new();
    if stage.site.ground.buries(location) {
        flaws.push((MoveFlaw::InLevel, 0.0));
    }
    let roll = normalize_degrees(rotation.roll).abs();
    if roll > NOTICEABLE_ROLL && subject.keeps.is_none() {
        flaws.push((MoveFlaw::Rolls, roll));
    }
    flaws
}

/// The MVP, and how much of them a move must show.
struct MoveSubject {
    body: Body,
    keeps: Option<BodyPart>,
}

impl MoveSubject {
    fn whole(body: &Body) -> Self {
        Self { body: body.clone(), keeps: None }
    }

    /// Each comes with its reach or its hidden share. `secs` is how long their clip has played.
    fn flaws(&self, camera: &GameCamera, stage: &Stage, secs: f64) -> Vec<(MoveFlaw, f64)> {
        let Pose { location, rotation } = camera.pose;
        let StagedMarker { feet, yaw } = stage.markers[0];
        let facing = Rotation::new(0.0, yaw).axes();
        let axes = rotation.axes();
        let in_world = |point: DVec3| feet + facing.world_from_local(point);
        let span_of = |points: &[DVec3]| {
            Span::around(points.iter().map(|&it| axes.view_from_world(in_world(it) - location)))
        };

        let part = self.keeps.unwrap_or(BodyPart::Whole);
        let moment = self.body.figure_shape().map_or(0, |shape| shape.moment_at(secs));
        let span = match (part, self.body.moments().get(moment)) {
            (BodyPart::Whole, Some(posed)) => span_of(&posed.hull),
            (BodyPart::Whole, None) => {
                Outline::new(&self.body, &facing, &axes).span(axes.view_from_world(feet - location))
            }
            _ => span_of(&self.body.bounds_of(part, moment).corners()),
        };
        let mut flaws = Vec::new();
        for &screen in &stage.camera.screens {
            let tangents = camera.view(&stage.camera, screen.aspect()).tangents;
            let reach = span.map_or(f64::INFINITY, |span| (span.extent() / tangents).max_element());
            if is_cropped(reach) {
                flaws.push((MoveFlaw::Cropped(screen), reach));
            }
        }

        let ground = &stage.site.ground;
        let is_hidden =
            |point: DVec3| ground.cast_sight(location, in_world(point) - location, 1.0).is_some();
        let share = self.hidden_share(part, moment, facing.local_from_world(axes.right), is_hidden);
        if (share > MOST_HIDDEN || is_hidden(self.body.face_at(moment))) && !ground.buries(location)
        {
            flaws.push((MoveFlaw::Hidden, share));
        }
        flaws
    }

    /// It goes by a grid of points down the middle of the part. `across` is the camera's right.
    fn hidden_share(
        &self,
        part: BodyPart,
        moment: usize,
        across: DVec3,
        is_hidden: impl Fn(DVec3) -> bool,
    ) -> f64 {
        const STEPS: [f64; 5] = [-0.8, -0.4, 0.0, 0.4, 0.8];
        let bounds = self.body.bounds_of(part, moment);
        let middle = self.body.face_at(moment).with_z(bounds.centre().z);
        let to_side = across.with_z(0.0) * bounds.extent().y.min(self.body.radius);
        let points = STEPS.iter().flat_map(|up| {
            STEPS.map(|side| middle + to_side * side + DVec3::Z * bounds.extent().z * up)
        });
        points.filter(|&point| is_hidden(point)).count() as f64 / STEPS.len().pow(2) as f64
    }
}
