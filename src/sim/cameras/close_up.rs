//! The close-up: a keyed camera around the MVP. Keys are relative to the MVP's feet and yaw.

use glam::{DVec2, DVec3};

use crate::base::rotation::{Rotation, normalize_degrees};
use crate::formats::unreal::{Curve, Interpolation, Key};
use crate::scene::{CameraKey, CameraSettings, MAX_KEY_FOV, MIN_KEY_FOV};
use crate::world::{Body, GameCamera, LoadedScene, Pose, StagedMarker, narrowest_tangents};

/// As in Unreal's Sequencer, each of the camera's numbers follows a cubic curve of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraTrack {
    location: [Curve; 3],
    /// Pitch, yaw and roll.
    rotation: [Curve; 3],
    fov: Curve,
    pub secs: f64,
}

impl CameraTrack {
    pub fn new(keys: &[CameraKey]) -> Self {
        let mut keys = keys.to_vec();
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        keys.dedup_by(|a, b| a.time == b.time);
        // Each turn takes the short way: from 170 to -170 is 20 degrees, not 340.
        for index in 1..keys.len() {
            let before = keys[index - 1].rotation;
            keys[index].rotation = before + (keys[index].rotation - before).map(normalize_degrees);
        }
        Self {
            location: std::array::from_fn(|axis| cubic_curve(&keys, |key| key.location[axis])),
            rotation: std::array::from_fn(|axis| cubic_curve(&keys, |key| key.rotation[axis])),
            fov: cubic_curve(&keys, |key| key.fov),
            secs: keys.last().map_or(0.0, |key| key.time),
        }
    }

    /// The camera at `secs` from the start, for an MVP who stands on `marker`.
    pub fn eye(&self, secs: f64, marker: StagedMarker) -> GameCamera {
        let value = |curve: &Curve| curve.value_at(secs);
        let offset = DVec3::from_array(self.location.each_ref().map(value));
        let [pitch, yaw, roll] = self.rotation.each_ref().map(value);
        let pose = Pose {
            location: marker.feet + Rotation::new(0.0, marker.yaw).axes().world_from_local(offset),
            rotation: Rotation { roll, ..Rotation::new(pitch, marker.yaw + yaw) },
        };
        // A cubic curve can overshoot its keys.
        GameCamera { pose, fov: value(&self.fov).clamp(MIN_KEY_FOV, MAX_KEY_FOV) }
    }
}

fn cubic_curve(keys: &[CameraKey], value_of: impl Fn(&CameraKey) -> f64) -> Curve {
    let cubic_key = |key: &CameraKey| Key {
        interpolation: Interpolation::Cubic,
        ..Key::linear(key.time, value_of(key))
    };
    let mut curve = Curve::new(keys.iter().map(cubic_key).collect());
    curve.update_auto_tangents();
    curve
}

/// The key that gives this camera, for an MVP who stands on `marker`.
pub fn key_at(time: f64, camera: &GameCamera, marker: StagedMarker) -> CameraKey {
    // Hundredths keep a saved scene readable, and adding 0 turns -0 into 0.
    let rounded = |vector: DVec3| (vector * 100.0).round() / 100.0 + 0.0;
    let Pose { location, rotation } = camera.pose;
    let location = Rotation::new(0.0, marker.yaw).axes().local_from_world(location - marker.feet);
    let rotation = Rotation { yaw: normalize_degrees(rotation.yaw - marker.yaw), ..rotation };
    CameraKey {
        time,
        location: rounded(location),
        rotation: rounded(rotation.into()),
        fov: camera.fov,
    }
}

/// A role's own keys, or else the default ones for this body.
pub fn close_up_keys(role_id: i64, body: &Body, scene: &LoadedScene) -> Vec<CameraKey> {
    match scene.tables.close_up_keys(scene, role_id) {
        Some(keys) => keys.to_vec(),
        None => default_keys(body, &scene.camera),
    }
}

/// A key of the default close-up, which always looks at the body's centre.
struct OrbitKey {
    time: f64,
    /// How far round from straight in front, in degrees.
    yaw: f64,
    pitch: f64,
    /// In multiples of the nearest distance at which the body fits.
    distance: f64,
}

const DEFAULT_ORBIT: [OrbitKey; 4] = [
    OrbitKey { time: 0.0, yaw: -38.0, pitch: -12.0, distance: 1.55 },
    OrbitKey { time: 1.4, yaw: -22.0, pitch: -7.0, distance: 1.28 },
    OrbitKey { time: 2.7, yaw: -2.0, pitch: -3.0, distance: 1.08 },
    OrbitKey { time: 4.0, yaw: 10.0, pitch: -1.0, distance: 1.0 },
];

/// Sweeps in from one side, and stops where the whole body fits every listed screen.
fn default_keys(body: &Body, settings: &CameraSettings) -> Vec<CameraKey> {
    const FOV: f64 = 50.0;
    const SCREEN_SHARE_FILLED: f64 = 0.86;
    const FACING_YAW: f64 = 180.0;
    const AT_ORIGIN: StagedMarker = StagedMarker { feet: DVec3::ZERO, yaw: 0.0 };

    let tangents = narrowest_tangents(&CameraSettings { fov: FOV, ..settings.clone() });
    let half_width = body.bounds.extent().truncate().max_element();
    let half_size = DVec2::new(half_width, body.height / 2.0);
    let nearest_cm = (half_size / (tangents * SCREEN_SHARE_FILLED)).max_element() + half_width;
    let key = |orbit: OrbitKey| {
        let rotation = Rotation::new(orbit.pitch, FACING_YAW + orbit.yaw);
        let location =
            body.centre(DVec3::ZERO) - rotation.axes().forward * nearest_cm * orbit.distance;
        key_at(orbit.time, &GameCamera { pose: Pose { location, rotation }, fov: FOV }, AT_ORIGIN)
    };
    DEFAULT_ORBIT.map(key).into()
}
