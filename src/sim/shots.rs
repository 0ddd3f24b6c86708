//! The settlement's moving cameras: the tween along the party, and the close-up.

use glam::{DVec2, DVec3};

use super::RunSetup;
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::formats::unreal::{Curve, Interpolation, Key};
use crate::scene::{Camera, CameraKey, Member};
use crate::world::tables::roles::{self, Roles};
use crate::world::{Body, GameCamera, LoadedScene, Pose, StagedMarker, narrowest_tangents};

/// A member's row of the camera table.
#[derive(Clone, Debug, PartialEq)]
pub struct RoleCamera {
    offset: DVec3,
    rotation: Rotation,
    duration: f64,
    /// For X, Y and Z.
    curve: Option<Vec<Curve>>,
    pub has_row: bool,
    pub button_secs: f64,
    pub close_up: Option<CameraTrack>,
}

impl RoleCamera {
    pub fn new(member: &Member, body: &Body, scene: &LoadedScene, roles: &Roles) -> Self {
        let tables = &scene.tables;
        let (role, has_row) =
            (roles.current(scene, member.role_id), roles.has(scene, member.role_id));
        let own_keys = tables.close_up_keys(scene, member.role_id);
        let has_close_up = scene.settlement.close_up
            && (own_keys.is_some() || !roles.names_no_close_up(scene, member.role_id));

        Self {
            offset: role.offset.unwrap_or_default(),
            rotation: role.rotation.unwrap_or_default().into(),
            duration: role.duration.unwrap_or_default().max(0.0),
            curve: roles::curve(&role, tables).ok().flatten().map(|asset| asset.channels),
            has_row,
            button_secs: roles
                .button_time(scene, member.role_id)
                .unwrap_or(scene.settlement.button_delay)
                .max(0.0),
            close_up: has_close_up
                .then(|| CameraTrack::new(&close_up_keys(member.role_id, body, scene))),
        }
    }

    /// Both are in the world's axes: the marker's yaw turns neither.
    pub fn pose(&self, marker: DVec3) -> Pose {
        Pose { location: marker + self.offset, rotation: self.rotation }
    }
}

/// From the last member's camera back to the MVP's, with a stop at each.
pub struct Tween<'a> {
    /// In the order they are visited.
    stops: Vec<(Pose, &'a RoleCamera)>,
    hold: f64,
    fov: f64,
}

impl<'a> Tween<'a> {
    /// `order` is the results', which must not be empty.
    pub fn new(setup: &'a RunSetup, order: &[usize]) -> Self {
        let stops = order.iter().zip(&setup.stage.markers).map(|(&who, marker)| {
            let camera = &setup.party[who].camera;
            (camera.pose(marker.feet), camera)
        });
        Self {
            stops: stops.rev().collect(),
            hold: setup.settings.settlement.tween_hold,
            fov: setup.settings.camera.fov,
        }
    }

    pub fn secs(&self) -> f64 {
        self.hold
            + self.stops[1..].iter().map(|(_, camera)| camera.duration + self.hold).sum::<f64>()
    }

    pub fn eye(&self, secs: f64) -> GameCamera {
        let (mut pose, mut elapsed) = (self.stops[0].0, secs - self.hold);
        for (&(goal, camera), later) in self.stops[1..].iter().zip((0..self.stops.len() - 1).rev())
        {
            if elapsed < 0.0 {
                break;
            }
            if elapsed < camera.duration + self.hold || later == 0 {
                let t =
                    if camera.duration > 0.0 { (elapsed / camera.duration).min(1.0) } else { 1.0 };
                let blend =
                    |axis: usize| camera.curve.as_ref().map_or(t, |curve| curve[axis].value_at(t));
                let location = pose.location
                    + (goal.location - pose.location) * DVec3::from_array([0, 1, 2].map(blend));
                pose = Pose { location, rotation: pose.rotation.slerp(goal.rotation, t) };
                break;
            }
            (pose, elapsed) = (goal, elapsed - camera.duration - self.hold);
        }
        GameCamera { pose, fov: self.fov }
    }
}

/// A keyed camera. As in Sequencer, each number follows a cubic curve of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraTrack {
    /// Location, rotation and FOV.
    channels: [Curve; 7],
    pub secs: f64,
}

impl CameraTrack {
    pub fn new(keys: &[CameraKey]) -> Self {
        let mut keys = keys.to_vec();
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        keys.dedup_by(|a, b| a.time == b.time);
        // From 170 to -170 is 20 degrees, not 340.
        for index in 1..keys.len() {
            let before = keys[index - 1].rotation;
            keys[index].rotation = before + (keys[index].rotation - before).map(normalize_degrees);
        }
        let channels = std::array::from_fn(|channel| {
            let key = |key: &CameraKey| {
                let value =
                    [key.location, key.rotation, DVec3::splat(key.fov)][channel / 3][channel % 3];
                Key { interpolation: Interpolation::Cubic, ..Key::linear(key.time, value) }
            };
            let mut curve = Curve::new(keys.iter().map(key).collect());
            curve.update_auto_tangents();
            curve
        });
        Self { channels, secs: keys.last().map_or(0.0, |key| key.time) }
    }

    /// `marker` is where the MVP stands, and their yaw.
    pub fn eye(&self, secs: f64, StagedMarker { feet, yaw }: StagedMarker) -> GameCamera {
        let [x, y, z, pitch, turn, roll, fov] =
            self.channels.each_ref().map(|curve| curve.value_at(secs));
        let location = feet + Rotation::new(0.0, yaw).axes().world_from_local(DVec3::new(x, y, z));
        let rotation = Rotation { roll, ..Rotation::new(pitch, yaw + turn) };
        GameCamera { pose: Pose { location, rotation }, fov: fov.clamp(1.0, 170.0) }
    }
}

/// The key that puts the camera at `eye`, for an MVP on `marker`.
pub fn key_at(time: f64, eye: &GameCamera, StagedMarker { feet, yaw }: StagedMarker) -> CameraKey {
    let tidy = |vector: DVec3| (vector * 100.0).round() / 100.0 + 0.0;
    let location = Rotation::new(0.0, yaw).axes().local_from_world(eye.pose.location - feet);
    let rotation =
        Rotation { yaw: normalize_degrees(eye.pose.rotation.yaw - yaw), ..eye.pose.rotation };
    CameraKey { time, location: tidy(location), rotation: tidy(rotation.into()), fov: eye.fov }
}

/// A role's own keys, or else the default ones for this body.
pub fn close_up_keys(role_id: i64, body: &Body, scene: &LoadedScene) -> Vec<CameraKey> {
    scene
        .tables
        .close_up_keys(scene, role_id)
        .map_or_else(|| default_close_up(body, &scene.camera), <[_]>::to_vec)
}

/// Sweeps in from one side, and stops where the whole body fits every listed screen.
fn default_close_up(body: &Body, rules: &Camera) -> Vec<CameraKey> {
    const FOV: f64 = 50.0;
    let tangents = narrowest_tangents(&Camera { fov: FOV, ..rules.clone() });
    let half = DVec2::new(body.bounds.extent().truncate().max_element(), body.height / 2.0);
    let nearest = (half / (tangents * 0.86)).max_element() + half.x;
    let key = |(time, around, pitch, further): (f64, f64, f64, f64)| {
        let rotation = Rotation::new(pitch, 180.0 + around);
        let location = body.centre(DVec3::ZERO) - rotation.axes().forward * nearest * further;
        key_at(
            time,
            &GameCamera { pose: Pose { location, rotation }, fov: FOV },
            StagedMarker { feet: DVec3::ZERO, yaw: 0.0 },
        )
    };
    [
        (0.0, -38.0, -12.0, 1.55),
        (1.4, -22.0, -7.0, 1.28),
        (2.7, -2.0, -3.0, 1.08),
        (4.0, 10.0, -1.0, 1.0),
    ]
    .map(key)
    .into()
}
