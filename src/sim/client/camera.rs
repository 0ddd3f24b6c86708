//! The player's own camera.

use glam::{DVec3, Vec2, dvec3};

use super::Client;
use crate::base::rotation::Rotation;
use crate::base::time::Ticks;
use crate::scene::Perspective;
use crate::sim::{Life, MatchState, RunSetup, STEP, Step};
use crate::world::{GameCamera, Pose};

const FOV: f64 = 80.0;
/// How long the camera takes to come most of the way round behind the body.
const TURN_SECS: f64 = 1.2;
const BOOM_CM: f64 = 700.0;
const BOOM_PITCH: f64 = -22.0;
const CLEARANCE_CM: f64 = 30.0;
/// Forward, right and up from the camera.
const GRIP: DVec3 = dvec3(48.0, 24.0, -27.0);

/// Where a first-person weapon is. It pitches about the camera's position and not its own, so it
/// stays put on the screen.
pub fn held_weapon(camera: &Pose) -> Pose {
    let rotation = Rotation::new(camera.rotation.pitch, camera.rotation.yaw);
    Pose { location: camera.location + rotation.axes().world_from_local(GRIP), rotation }
}

impl Client {
    /// Turns the camera as a player would, while they have something to do and can do it.
    pub(super) fn follow_the_fight(&mut self, step: &Step) {
        let Some(figure) = self.world.party.get(step.setup.local) else { return };
        let is_fighting = self.world.wave > 0 && self.standing.state == MatchState::InProgress;
        if (is_fighting || figure.stride.from != figure.stride.to) && !self.own.input_locked {
            let turned = self.heading.lerp(figure.stride.facing, (STEP.secs() / TURN_SECS) as f32);
            self.heading = turned.normalize_or(figure.stride.facing);
        }
    }

    /// Someone who has fallen is always seen from outside.
    pub fn is_first_person(&self, setup: &RunSetup, now: Ticks) -> bool {
        setup.settings.game.view == Perspective::First
            && self.settlement.holds.camera.is_none()
            && setup.party.get(setup.local).is_some()
            && self.spot_of(setup.local, now).is_some()
            && self.mirrors[setup.local].life == Life::Alive
    }

    /// The camera in use: the settlement's, or else the player's own.
    pub fn camera(&self, setup: &RunSetup, now: Ticks) -> GameCamera {
        self.settlement.eye(setup, now).unwrap_or_else(|| self.player_camera(setup, now))
    }

    fn player_camera(&self, setup: &RunSetup, now: Ticks) -> GameCamera {
        let participant = setup.party.get(setup.local);
        let spot = participant.and_then(|_| self.spot_of(setup.local, now));
        let feet = setup.field.world(spot.unwrap_or(setup.field.half * Vec2::X * 0.6));
        let height = participant.map_or(180.0, |participant| participant.body.height);
        let yaw = setup.field.yaw(self.heading);
        if self.is_first_person(setup, now) {
            let location = feet + DVec3::Z * (height * 0.88 - self.depth_of(setup.local, now));
            return GameCamera {
                pose: Pose { location, rotation: Rotation::new(-5.0, yaw) },
                fov: FOV,
            };
        }
        let (pivot, rotation) =
            (feet + DVec3::Z * (height * 0.5 + 60.0), Rotation::new(BOOM_PITCH, yaw));
        let back = -rotation.axes().forward;
        let boom = setup.stage.site.ground.cast(pivot, back, BOOM_CM + CLEARANCE_CM);
        let location = pivot + back * boom.map_or(BOOM_CM, |wall| wall - CLEARANCE_CM);
        GameCamera { pose: Pose { location, rotation }, fov: FOV }
    }

    /// How far a member has dropped into the pit, in cm.
    pub fn depth_of(&self, who: usize, now: Ticks) -> f64 {
        const GRAVITY: f64 = 980.0;
        let since = self.world.party.get(who).and_then(|figure| figure.falling_since);
        since.map_or(0.0, |since| GRAVITY / 2.0 * (self.shown_time(now) - since).secs().powi(2))
    }
}
