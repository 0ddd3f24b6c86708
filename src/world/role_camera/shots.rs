//! Close-ups whose keys are worked out from the MVP's body, so that they fit whoever that is.

use glam::{DVec2, DVec3};

use crate::base::rotation::{Rotation, normalize_degrees};
use crate::base::rounding::to_decimals;
use crate::scene::{BodyPart, CameraKey, CameraSettings, ShotKind};
use crate::world::{Body, Bounds, GameCamera, Pose, StagedMarker, narrowest_tangents};

/// An MVP who stands here has keys that are in the world's own axes.
pub(super) const AT_ORIGIN: StagedMarker = StagedMarker { feet: DVec3::ZERO, yaw: 0.0 };
const SCREEN_SHARE_FILLED: f64 = 0.86;
/// The yaw of a camera that looks the MVP in the face.
const FACING_YAW: f64 = 180.0;

/// Where the camera is at one time, on its way round the MVP.
struct OrbitKey {
    time: f64,
    /// How far round from straight in front, in degrees.
    yaw: f64,
    pitch: f64,
    /// In multiples of the nearest distance at which the framed part fits.
    distance: f64,
}

impl OrbitKey {
    fn rotation(&self) -> Rotation {
        Rotation::new(self.pitch, FACING_YAW + self.yaw)
    }

    fn around(&self, centre: DVec3, nearest_cm: f64, fov: f64) -> CameraKey {
        let rotation = self.rotation();
        let location = centre - rotation.axes().forward * nearest_cm * self.distance;
        key_at(self.time, &GameCamera { pose: Pose { location, rotation }, fov }, AT_ORIGIN)
    }
}

/// The box around all that a part does while the clip plays.
fn swept_bounds(part: BodyPart, body: &Body) -> Bounds {
    let later = (1..body.moment_count()).map(|moment| body.bounds_of(part, moment));
    later.fold(body.bounds_of(part, 0), Bounds::union)
}

/// What a key that looks at this part aims at. It holds still, as a cameraman would.
pub fn centre_of(part: BodyPart, body: &Body) -> DVec3 {
    swept_bounds(part, body).centre()
}

pub fn keys_of_shot(shot: ShotKind, body: &Body, settings: &CameraSettings) -> Vec<CameraKey> {
    let key = |time, yaw, pitch, part, distance| (OrbitKey { time, yaw, pitch, distance }, part);
    let part = shot.keeps();
    // A long lens flatters a face, and a wider one needs less room for a whole figure.
    let (fov, keys) = match shot {
        ShotKind::Face => {
            (30.0, vec![key(0.0, -16.0, 0.0, part, 1.25), key(4.0, 4.0, 0.0, part, 1.05)])
        }
        ShotKind::Bust => {
            (36.0, vec![key(0.0, -24.0, -2.0, part, 1.25), key(4.0, 6.0, 2.0, part, 1.05)])
        }
        ShotKind::Full => {
            (50.0, vec![key(0.0, -20.0, -6.0, part, 1.2), key(4.0, 0.0, -2.0, part, 1.03)])
        }
        ShotKind::Orbit => {
            let at_second =
                |second: f64| key(second, -70.0 + 22.0 * second, -14.0 + 3.0 * second, part, 1.08);
            (50.0, [0.0, 1.0, 2.0, 3.0, 4.0].map(at_second).into())
        }
        ShotKind::PushIn => {
            (42.0, vec![key(0.0, 0.0, -4.0, BodyPart::Whole, 1.4), key(4.0, 0.0, 0.0, part, 1.05)])
        }
    };
    let tangents =
        narrowest_tangents(&CameraSettings { fov, ..settings.clone() }) * SCREEN_SHARE_FILLED;
    let framed = |(orbit, part): (OrbitKey, BodyPart)| {
        let axes = orbit.rotation().axes();
        let bounds = swept_bounds(part, body);
        let seen = bounds.corners().map(|corner| axes.view_from_world(corner - bounds.centre()));
        let needed_cm = seen.map(|it| (it.truncate().abs() / tangents).max_element() - it.z);
        let nearest_cm = needed_cm.into_iter().fold(0.0, f64::max);
        CameraKey { look_at: Some(part), ..orbit.around(bounds.centre(), nearest_cm, fov) }
    };
    keys.into_iter().map(framed).collect()
}

/// The default close-up, which always looks at the body's centre.
const DEFAULT_ORBIT: [OrbitKey; 4] = [
    OrbitKey { time: 0.0, yaw: -38.0, pitch: -12.0, distance: 1.55 },
    OrbitKey { time: 1.4, yaw: -22.0, pitch: -7.0, distance: 1.28 },
    OrbitKey { time: 2.7, yaw: -2.0, pitch: -3.0, distance: 1.08 },
    OrbitKey { time: 4.0, yaw: 10.0, pitch: -1.0, distance: 1.0 },
];

/// Sweeps in from one side, and stops where the whole body fits every listed screen.
pub fn default_keys(body: &Body, settings: &CameraSettings) -> Vec<CameraKey> {
    const FOV: f64 = 50.0;
    let tangents = narrowest_tangents(&CameraSettings { fov: FOV, ..settings.clone() });
    let bounds = swept_bounds(BodyPart::Whole, body);
    let height = if body.figure_shape().is_some() { bounds.max.z } else { body.height };
    let half_width = bounds.extent().truncate().max_element();
    let half_size = DVec2::new(half_width, height / 2.0);
    let nearest_cm = (half_size / (tangents * SCREEN_SHARE_FILLED)).max_element() + half_width;
    DEFAULT_ORBIT.map(|orbit| orbit.around(DVec3::Z * (height / 2.0), nearest_cm, FOV)).into()
}

/// The key that gives this camera, for an MVP who stands on `marker`.
pub fn key_at(time: f64, camera: &GameCamera, marker: StagedMarker) -> CameraKey {
    // Hundredths keep a saved scene readable, and adding 0 turns -0 into 0.
    let rounded = |vector: DVec3| vector.map(|it| to_decimals(it, 2));
    let Pose { location, rotation } = camera.pose;
    let location = Rotation::new(0.0, marker.yaw).axes().local_from_world(location - marker.feet);
    let rotation = Rotation { yaw: normalize_degrees(rotation.yaw - marker.yaw), ..rotation };
    CameraKey {
        time,
        location: rounded(location),
        rotation: rounded(rotation.into()),
        fov: camera.fov,
        ..CameraKey::default()
    }
}
