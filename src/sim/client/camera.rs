//! The player's own camera.

use glam::{DVec3, Vec2, dvec3};

use super::Client;
use crate::base::rotation::Rotation;
use crate::base::time::Ticks;
use crate::scene::Perspective;
use crate::sim::{Life, MatchState, RunSetup, STEP, Step};
use crate::world::{GameCamera, PLAYER_FOV, Pose, behind_player};

/// Where a first-person weapon is. It pitches about the camera's position and not its own, so it
/// stays put on the screen.
pub fn held_weapon(camera: &Pose) -> Pose {
    /// Forward, right and up from the camera.
    const GRIP_CM: DVec3 = dvec3(48.0, 24.0, -27.0);
    let rotation = Rotation::new(camera.rotation.pitch, camera.rotation.yaw);
    Pose { location: camera.location + rotation.axes().world_from_local(GRIP_CM), rotation }
}

impl Client {
    /// Turns the camera as a player would, while they have something to do and can do it.
    pub(super) fn turn_camera(&mut self, step: &Step) {
        /// The camera takes this long to come most of the way round behind the body.
        const TURN_SECS: f64 = 1.2;
        let Some(pawn) = self.snapshot.party.get(step.setup.local) else { return };
        let stride = pawn.stride;
        let is_fighting = self.snapshot.wave > 0 && self.status.state == MatchState::InProgress;
        let is_moving = stride.from != stride.to;
        if (is_fighting || is_moving) && !self.own_death.input_locked {
            let turned = self.heading.lerp(stride.facing, (STEP.secs() / TURN_SECS) as f32);
            self.heading = turned.normalize_or(stride.facing);
        }
    }

    /// A player who has fallen is always seen from outside.
    pub fn is_first_person(&self, setup: &RunSetup) -> bool {
        setup.settings.game.view == Perspective::First
            && self.settlement.holds.camera.is_none()
            && self.snapshot.pawn_in_play(setup.local).is_some()
            && self.mirrors[setup.local].life == Life::Alive
    }

    /// The camera in use: the settlement's, or else the player's own.
    pub fn camera(&self, setup: &RunSetup, now: Ticks) -> GameCamera {
        let claimed = self.settlement.claimed_camera(setup, now);
        claimed
            .unwrap_or_else(|| GameCamera { pose: self.player_pose(setup, now), fov: PLAYER_FOV })
    }

    fn player_pose(&self, setup: &RunSetup, now: Ticks) -> Pose {
        // Without a body, the camera follows an imaginary one on the party's side of the field.
        const BODILESS_AHEAD_SHARE: f32 = 0.6;
        const BODILESS_HEIGHT_CM: f64 = 180.0;
        const EYE_HEIGHT_SHARE: f64 = 0.88;
        const FIRST_PERSON_PITCH: f64 = -5.0;

        let bodiless_spot = setup.field.half_size * Vec2::X * BODILESS_AHEAD_SHARE;
        let feet = setup.field.ground_at(self.spot_of(setup.local, now).unwrap_or(bodiless_spot));
        let player = setup.party.get(setup.local);
        let height = player.map_or(BODILESS_HEIGHT_CM, |player| player.body.height);
        let yaw = setup.field.yaw(self.heading);
        if self.is_first_person(setup) {
            let eye_height = height * EYE_HEIGHT_SHARE - self.fall_depth_cm(setup.local, now);
            let rotation = Rotation::new(FIRST_PERSON_PITCH, yaw);
            return Pose { location: feet + DVec3::Z * eye_height, rotation };
        }
        behind_player(feet + DVec3::Z * height / 2.0, yaw, &setup.stage.site.ground)
    }
}
