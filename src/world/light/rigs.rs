//! The ready ways to light a scene. Colours are in linear light, as on a white wall that faces them.

use std::sync::OnceLock;

use glam::{Vec3, vec3};

use super::Sky;
use crate::base::choice::Choice;
use crate::base::shared::Shared;
use crate::scene::LightRig;

pub struct RigLights {
    /// The way that the key light shines, from the party's facing.
    pub pitch: f64,
    pub yaw: f64,
    pub key: Vec3,
    pub fill: Vec3,
    pub rim: Vec3,
    /// The sky's mean luminance, and the share of that at which it is seen.
    pub ambient: f32,
    pub sky_shown: f32,
    /// Each such stretch of fog lets 1/e of the light through.
    pub fog_depth_cm: f32,
    /// It multiplies the level's lamps.
    pub lamps: f32,
    /// Whether it brings two torches, to a level that has no lamps.
    pub has_torches: bool,
    /// Straight up, at the horizon, and straight down.
    sky_colors: [Vec3; 3],
    /// How bright the two large, soft lights are that give metal something to mirror.
    softboxes: f32,
}

const DAYLIGHT: RigLights = RigLights {
    pitch: -48.0,
    yaw: 140.0,
    key: vec3(1.1, 0.95, 0.75),
    fill: vec3(0.16, 0.15, 0.14),
    rim: vec3(0.9, 1.0, 1.2),
    ambient: 0.27,
    sky_shown: 1.6,
    fog_depth_cm: 20_000.0,
    lamps: 0.5,
    has_torches: false,
    sky_colors: [vec3(0.55, 0.75, 1.25), vec3(0.85, 1.05, 1.4), vec3(0.5, 0.44, 0.38)],
    softboxes: 1.5,
};

const SUNSET: RigLights = RigLights {
    pitch: -33.0,
    yaw: 135.0,
    key: vec3(1.5, 0.8, 0.38),
    fill: vec3(0.16, 0.13, 0.14),
    rim: vec3(2.2, 1.3, 1.2),
    ambient: 0.2,
    lamps: 0.8,
    sky_colors: [vec3(0.42, 0.5, 1.1), vec3(1.9, 1.0, 0.65), vec3(0.4, 0.3, 0.3)],
    ..DAYLIGHT
};

const MOONLIGHT: RigLights = RigLights {
    pitch: -55.0,
    key: vec3(0.66, 0.82, 1.15),
    fill: vec3(0.27, 0.22, 0.16),
    rim: vec3(1.3, 1.7, 2.6),
    ambient: 0.3,
    sky_shown: 0.13,
    fog_depth_cm: 2600.0,
    lamps: 1.0,
    sky_colors: [vec3(0.62, 0.85, 1.55), vec3(0.7, 0.88, 1.35), vec3(0.5, 0.45, 0.5)],
    ..DAYLIGHT
};

const TORCHLIGHT: RigLights = RigLights {
    pitch: -42.0,
    key: vec3(0.72, 0.5, 0.3),
    fill: vec3(0.2, 0.15, 0.11),
    rim: vec3(1.2, 2.0, 3.8),
    ambient: 0.12,
    sky_shown: 0.22,
    fog_depth_cm: 1800.0,
    has_torches: true,
    ..MOONLIGHT
};

const STUDIO: RigLights = RigLights {
    pitch: -40.0,
    yaw: 145.0,
    key: vec3(0.9, 0.86, 0.8),
    fill: vec3(0.2, 0.2, 0.21),
    rim: vec3(3.2, 3.3, 3.6),
    ambient: 0.28,
    sky_shown: 0.3,
    fog_depth_cm: 900.0,
    lamps: 0.0,
    has_torches: false,
    sky_colors: [vec3(0.8, 0.82, 0.88), vec3(0.5, 0.52, 0.58), vec3(0.4, 0.4, 0.4)],
    softboxes: 6.0,
};

impl LightRig {
    pub(super) fn lights(self) -> &'static RigLights {
        match self {
            Self::Studio => &STUDIO,
            Self::Daylight => &DAYLIGHT,
            Self::Sunset => &SUNSET,
            Self::Torchlight => &TORCHLIGHT,
            Self::Moonlight => &MOONLIGHT,
        }
    }

    /// Its +X is behind the party.
    pub(super) fn sky(self) -> Shared<Sky> {
        /// They are beside the camera and above it, where the photo does not show them.
        const SOFTBOXES: [Vec3; 2] = [vec3(-0.6, -0.55, 0.58), vec3(-0.55, 0.75, 0.37)];
        static SKIES: [OnceLock<Shared<Sky>>; LightRig::ALL.len()] = [const { OnceLock::new() }; _];
        let &RigLights { sky_colors: [zenith, horizon, ground], softboxes, .. } = self.lights();
        let color_toward = |way: Vec3| {
            let open = if way.z > 0.0 {
                horizon.lerp(zenith, 1.0 - (1.0 - way.z).powi(3))
            } else {
                horizon.lerp(ground, (-8.0 * way.z).min(1.0))
            };
            open + softboxes
                * SOFTBOXES
                    .iter()
                    .map(|it| ((way.dot(*it) - 0.88) * 14.0).clamp(0.0, 1.0))
                    .sum::<f32>()
        };
        SKIES[self.index()].get_or_init(|| Shared::new(Sky::painted(color_toward))).clone()
    }
}
