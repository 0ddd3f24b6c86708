//! The close-up: a keyed camera around the MVP. Keys are relative to the MVP's feet and yaw.

use glam::DVec3;

use super::shots::{AT_ORIGIN, centre_of, default_keys, key_at, keys_of_shot};
use crate::base::rotation::{Rotation, normalize_degrees};
use crate::base::rounding::to_decimals;
use crate::formats::close_up::{CameraSample, MAX_CAMERA_KEYS};
use crate::formats::unreal::{Curve, Interpolation, Key};
use crate::scene::{BodyPart, CameraKey, Easing, MAX_KEY_FOV, MIN_KEY_FOV};
use crate::world::{Body, GameCamera, LoadedScene, Pose, StagedMarker};

#[derive(Clone, Debug, PartialEq)]
pub struct CameraTrack {
    /// In time order.
    pub keys: Vec<CameraKey>,
    takes: Vec<Take>,
    pub secs: f64,
    /// What it must have in frame, if its director has said.
    pub keeps: Option<BodyPart>,
}

/// The stretch between two cuts. As in Unreal's Sequencer, each of the camera's numbers follows a
/// curve of its own.
#[derive(Clone, Debug, PartialEq)]
struct Take {
    start_secs: f64,
    location: [Curve; 3],
    /// Pitch, yaw and roll.
    rotation: [Curve; 3],
    fov: Curve,
    target: [Curve; 3],
    /// It is 1 at a key that looks at the MVP, and 0 at one that has its own rotation.
    aim_share: Curve,
}

impl CameraTrack {
    /// A role's own keys, or else those of its shot or the default ones, for this body.
    pub fn of_role(role_id: i64, body: &Body, scene: &LoadedScene) -> Self {
        let listed = scene.close_ups.iter().find(|close_up| close_up.role_id == role_id);
        let shot = listed.and_then(|close_up| close_up.shot);
        let body = &body.in_close_up();
        let keys = match (scene.tables.close_up_keys(scene, role_id), shot) {
            (Some(keys), _) => keys.to_vec(),
            (None, Some(shot)) => keys_of_shot(shot, body, &scene.camera),
            (None, None) => default_keys(body, &scene.camera),
        };
        let keeps = listed.and_then(|close_up| close_up.keeps).or(shot.map(|shot| shot.keeps()));
        Self { keeps, ..Self::new(&keys, body) }
    }

    pub fn new(keys: &[CameraKey], body: &Body) -> Self {
        let mut keys = keys.to_vec();
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut played = keys.clone();
        played.dedup_by(|a, b| a.time == b.time);
        let takes = played
            .split_inclusive_mut(|key| key.easing == Easing::Cut)
            .map(|it| Take::new(it, body));
        Self {
            takes: takes.collect(),
            secs: keys.last().map_or(0.0, |key| key.time),
            keys,
            keeps: None,
        }
    }

    /// The camera at `secs` from the start, for an MVP who stands on `marker`.
    pub fn eye(&self, secs: f64, marker: StagedMarker) -> GameCamera {
        let take = &self.takes
            [self.takes.partition_point(|take| take.start_secs <= secs).saturating_sub(1)];
        let vector =
            |curves: &[Curve; 3]| DVec3::from_array(curves.each_ref().map(|it| it.value_at(secs)));
        let offset = vector(&take.location);
        let keyed = vector(&take.rotation);
        let to_aim = (aimed(offset, vector(&take.target), keyed.z) - keyed).map(normalize_degrees);
        let [pitch, yaw, roll] = (keyed + to_aim * take.aim_share.value_at(secs)).to_array();
        let pose = Pose {
            location: marker.feet + Rotation::new(0.0, marker.yaw).axes().world_from_local(offset),
            rotation: Rotation { roll, ..Rotation::new(pitch, marker.yaw + yaw) },
        };
        // A cubic curve can overshoot its keys.
        GameCamera { pose, fov: take.fov.value_at(secs).clamp(MIN_KEY_FOV, MAX_KEY_FOV) }
    }

    /// Keys that give the same move with nothing but smooth curves and cuts, as a file has them.
    pub fn samples(&self) -> Vec<CameraSample> {
        const KEYS_PER_SEC: f64 = 30.0;
        let is_plain = |key: &CameraKey| {
            key.look_at.is_none() && matches!(key.easing, Easing::Smooth | Easing::Cut)
        };
        if self.keys.iter().all(is_plain) {
            return self.keys.iter().map(CameraKey::to_sample).collect();
        }
        let rate = KEYS_PER_SEC.min((MAX_CAMERA_KEYS - self.keys.len()) as f64 / self.secs);
        let mut samples = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            let cuts_after = key.easing == Easing::Cut;
            let next = self.keys.get(index + 1).filter(|_| !cuts_after);
            let gap = next.map_or(0.0, |next| next.time - key.time);
            let pieces = (gap * rate).floor().max(1.0);
            for piece in 0..pieces as u32 {
                let time = key.time + to_decimals(gap * f64::from(piece) / pieces, 4);
                let baked = key_at(time, &self.eye(time, AT_ORIGIN), AT_ORIGIN);
                samples.push(CameraSample { cuts_after, ..baked.to_sample() });
            }
        }
        samples
    }
}

impl Take {
    fn new(keys: &mut [CameraKey], body: &Body) -> Self {
        let first_part = keys.iter().find_map(|key| key.look_at).unwrap_or(BodyPart::Whole);
        let target = |key: &CameraKey| centre_of(key.look_at.unwrap_or(first_part), body);
        for key in keys.iter_mut().filter(|key| key.look_at.is_some()) {
            key.rotation = aimed(key.location, target(key), key.rotation.z);
        }
        // Each turn takes the short way: from 170 to -170 is 20 degrees, not 340.
        for index in 1..keys.len() {
            let before = keys[index - 1].rotation;
            keys[index].rotation = before + (keys[index].rotation - before).map(normalize_degrees);
        }
        let aims = keys.iter().map(|key| Key::linear(key.time, f64::from(key.look_at.is_some())));
        Self {
            start_secs: keys[0].time,
            location: std::array::from_fn(|axis| curve_through(keys, |key| key.location[axis])),
            rotation: std::array::from_fn(|axis| curve_through(keys, |key| key.rotation[axis])),
            fov: curve_through(keys, |key| key.fov),
            target: std::array::from_fn(|axis| curve_through(keys, |key| target(key)[axis])),
            aim_share: Curve::new(aims.collect()),
        }
    }
}

/// The pitch, yaw and roll of a camera that looks at a target.
fn aimed(location: DVec3, target: DVec3, roll: f64) -> DVec3 {
    let way = target - location;
    let pitch = way.z.atan2(way.truncate().length());
    DVec3::new(pitch.to_degrees(), way.truncate().to_angle().to_degrees(), roll)
}

fn curve_through(keys: &[CameraKey], value_of: impl Fn(&CameraKey) -> f64) -> Curve {
    let cubic_key = |key: &CameraKey| Key {
        interpolation: Interpolation::Cubic,
        ..Key::linear(key.time, value_of(key))
    };
    let mut curve = Curve::new(keys.iter().map(cubic_key).collect());
    curve.update_auto_tangents();
    for (index, key) in keys[..keys.len() - 1].iter().enumerate() {
        match key.easing {
            Easing::Linear => curve.keys[index].interpolation = Interpolation::Linear,
            Easing::Ease => {
                curve.keys[index].tangents[Key::LEAVE] = 0.0;
                curve.keys[index + 1].tangents[Key::ARRIVE] = 0.0;
            }
            Easing::Smooth | Easing::Cut => {}
        }
    }
    curve
}
