//! The cameras that the table and the scene give one role: its pose, and its close-up.

mod close_up;
mod shots;

use glam::DVec3;

use crate::base::rotation::Rotation;
use crate::formats::unreal::Curve;
use crate::world::tables::roles::{self, Roles};
use crate::world::{Body, GameCamera, LoadedScene, Pose, StagedMarker};
pub use close_up::CameraTrack;
pub use shots::key_at;

#[derive(Clone, Debug, PartialEq)]
pub struct RoleCamera {
    offset: DVec3,
    rotation: Rotation,
    /// How long the tween takes to move to this camera.
    pub move_secs: f64,
    /// How that move blends X, Y and Z.
    move_curves: Option<Vec<Curve>>,
    /// False if the role is in neither the table nor the scene, so that all of this is a default.
    pub has_row: bool,
    /// From the close-up's announcement to the Settle button.
    pub button_secs: f64,
    pub close_up: Option<CameraTrack>,
}

impl RoleCamera {
    pub fn new(role_id: i64, body: &Body, scene: &LoadedScene, roles: &Roles) -> Self {
        let role = roles.current(scene, role_id);
        let has_own_keys = scene.tables.has_own_close_up(scene, role_id);
        let has_close_up =
            scene.settlement.close_up && (has_own_keys || !roles.names_no_close_up(scene, role_id));
        let curve_asset = roles::curve(&role, &scene.tables).ok().flatten();
        let button_secs = roles.button_time(scene, role_id);
        Self {
            offset: role.offset.unwrap_or_default(),
            rotation: role.rotation.unwrap_or_default().into(),
            move_secs: role.duration.unwrap_or_default().max(0.0),
            move_curves: curve_asset.map(|asset| asset.channels),
            has_row: roles.has(scene, role_id),
            button_secs: button_secs.unwrap_or(scene.settlement.button_delay).max(0.0),
            close_up: has_close_up.then(|| CameraTrack::of_role(role_id, body, scene)),
        }
    }

    /// The offset and the rotation are in the world's axes, so the marker's yaw turns neither.
    pub fn pose(&self, marker_feet: DVec3) -> Pose {
        Pose { location: marker_feet + self.offset, rotation: self.rotation }
    }

    /// What the photo is taken with when the game computes no camera for it, if this role is the
    /// MVP's: the table's pose, or else the camera that the close-up leaves. `fov` is the photo's.
    pub fn fallback(&self, marker: StagedMarker, fov: f64) -> GameCamera {
        match &self.close_up {
            Some(track) if !self.has_row => track.eye(track.secs, marker),
            _ => GameCamera { pose: self.pose(marker.feet), fov },
        }
    }

    /// The pose `secs` into a move that ends at this camera. Only the location follows the curves.
    pub fn blend(&self, from: Pose, to: Pose, secs: f64) -> Pose {
        let share = if self.move_secs > 0.0 { (secs / self.move_secs).min(1.0) } else { 1.0 };
        let shares = match &self.move_curves {
            Some(curves) => {
                DVec3::from_array(std::array::from_fn(|axis| curves[axis].value_at(share)))
            }
            None => DVec3::splat(share),
        };
        Pose {
            location: from.location + (to.location - from.location) * shares,
            rotation: from.rotation.slerp(to.rotation, share),
        }
    }
}

impl LoadedScene {
    /// The camera that takes the photo with this role as the MVP's, unless the game computes one.
    pub fn fallback_camera(&self, role_id: i64, body: &Body, roles: &Roles) -> Option<GameCamera> {
        (!self.settlement.computed_camera).then(|| {
            RoleCamera::new(role_id, body, self, roles).fallback(self.marker(0), self.camera.fov)
        })
    }
}
