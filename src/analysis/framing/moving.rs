//! Checks a moving camera: when the MVP is cropped or hidden, when it is inside the level, and when it
//! rolls. Each moment is held up to the photo's own judge.

use super::{FlawRules, PhotoJudge};
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::scene::{BodyPart, Flaw, Screen};
use crate::sim::{RunSetup, Tween};
use crate::world::{
    Body, CameraTrack, Footing, FramedParty, GameCamera, OutlinedBody, PlacedBody, RoleCamera,
    Stage, StagedMarker,
};

const SAMPLES_PER_SEC: f64 = 60.0;
const MOST_SAMPLES: f64 = 6000.0;
/// A roll of fewer degrees than this does not read as a tilted horizon.
const NOTICEABLE_ROLL: f64 = 1.0;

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

/// Judges the cameras that show whoever stands on a stage's first marker.
#[derive(Clone, Copy)]
pub struct MoveJudge<'a> {
    pub stage: &'a Stage,
    pub rules: &'a FlawRules,
}

impl MoveJudge<'_> {
    pub fn close_up(self, body: &Body, track: &CameraTrack) -> Vec<FlawedStretch> {
        let eye = |secs| track.eye(secs, self.stage.markers[0]);
        self.follow(&body.in_close_up(), track.keeps, [0.0, track.secs], eye)
    }

    /// The camera that shows a role as the MVP: its close-up, or else its table's pose with this FOV.
    pub fn role(self, body: &Body, camera: &RoleCamera, fov: f64) -> Vec<FlawedStretch> {
        let still = GameCamera { pose: camera.pose(self.stage.markers[0].feet), fov };
        match &camera.close_up {
            Some(track) => self.close_up(body, track),
            None => self.follow(body, None, [0.0; 2], |_| still),
        }
    }

    /// `order` is the members' order in the results. The tween looks at the MVP only in its last hold.
    pub fn tween(self, setup: &RunSetup, order: &[usize]) -> Vec<FlawedStretch> {
        let Some(&mvp) = order.first() else { return Vec::new() };
        let tween = Tween::new(setup, order);
        let last_hold = [tween.secs() - setup.settings.settlement.tween_hold, tween.secs()];
        self.follow(&setup.party[mvp].body, None, last_hold, |secs| tween.eye(secs))
    }

    /// Follows a move from its start to the end of `on_mvp`, the seconds in which it should show the
    /// MVP. A director who has said what it `keeps` in frame is taken to mean any roll.
    fn follow(
        self,
        body: &Body,
        keeps: Option<BodyPart>,
        on_mvp: [f64; 2],
        camera_at: impl Fn(f64) -> GameCamera,
    ) -> Vec<FlawedStretch> {
        let [mvp_from, length] = on_mvp;
        let samples = (length * SAMPLES_PER_SEC).ceil().min(MOST_SAMPLES);
        let mut stretches: Vec<FlawedStretch> = Vec::new();
        let mut previous_secs = None;
        for secs in (0..=samples as u32).map(|sample| length * f64::from(sample) / samples.max(1.0))
        {
            let camera = camera_at(secs);
            let mut flaws = Vec::new();
            if secs >= mvp_from {
                flaws = self.flaws_of_mvp(
                    body,
                    keeps.unwrap_or(BodyPart::Whole),
                    camera,
                    secs - mvp_from,
                );
            }
            if self.stage.site.ground.buries(camera.pose.location) {
                flaws.push((MoveFlaw::InLevel, 0.0));
            }
            let roll = normalize_degrees(camera.pose.rotation.roll).abs();
            if roll > NOTICEABLE_ROLL && keeps.is_none() {
                flaws.push((MoveFlaw::Rolls, roll));
            }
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

    /// Each comes with its reach or its hidden share. `secs` is how long their clip has played.
    fn flaws_of_mvp(
        self,
        body: &Body,
        part: BodyPart,
        camera: GameCamera,
        secs: f64,
    ) -> Vec<(MoveFlaw, f64)> {
        let Stage { site, rig, markers, .. } = self.stage;
        let rig = rig.fixed_at(Some(camera));
        let StagedMarker { feet, yaw } = markers[0];
        let outlined = OutlinedBody::new(body.clone(), &Rotation::new(0.0, yaw).axes(), &rig.axes);
        let placed = PlacedBody::new(0, &outlined, Footing::at(feet), yaw);
        let alone = FramedParty::of_bodies([placed].into_iter().collect(), site.origin, &rig.axes);

        let mut flaws = Vec::new();
        let mut hidden = None;
        PhotoJudge::new(&rig, site, self.rules).judge_part(&alone, part, secs, |screen, seen| {
            let has = |flaw| seen.flaws.contains(flaw);
            if has(Flaw::Cropped) {
                flaws.push((MoveFlaw::Cropped(rig.camera.screens[screen]), seen.reach));
            }
            // That a buried camera sees nobody goes without saying.
            if (has(Flaw::Hidden) || has(Flaw::FaceHidden)) && !has(Flaw::CameraInLevel) {
                hidden = Some((MoveFlaw::Hidden, seen.hidden));
            }
        });
        flaws.extend(hidden);
        flaws
    }
}
