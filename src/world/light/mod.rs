//! The light that a picture is drawn under.

use glam::{DVec3, Vec3};

use super::{Ground, Site};
use crate::base::color::Color;
use crate::base::rotation::Rotation;

/// This and [`DAYLIGHT`] are in use where the settings say nothing.
const MOONLIGHT: Light = Light {
    direction: Rotation { pitch: -90.0, yaw: 0.0, roll: 0.0 },
    key: Vec3::new(0.40, 0.52, 0.80),
    sky: Vec3::new(0.06, 0.09, 0.18),
    bounce: Vec3::new(0.05, 0.042, 0.05),
    has_fog: true,
    ceiling_z: None,
};
/// It is nearly white, so that textures keep the colours that they were painted in.
const DAYLIGHT: Light = Light {
    key: Vec3::new(1.0, 0.93, 0.82),
    sky: Vec3::new(0.42, 0.45, 0.52),
    bounce: Vec3::new(0.27, 0.25, 0.24),
    has_fog: false,
    ..MOONLIGHT
};
/// The moon's is in the world's axes. Daylight's is from the party's facing, and so lights their faces.
const KEY_YAW: f64 = 140.0;

/// Colours are in linear light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The way that the key light shines.
    pub direction: Rotation,
    pub key: Vec3,
    /// The ambient light from above, and from below.
    pub sky: Vec3,
    pub bounce: Vec3,
    pub has_fog: bool,
    /// Nothing above this height casts a shadow, so that a roof lets the key light in.
    pub ceiling_z: Option<f64>,
}

impl Default for Light {
    fn default() -> Self {
        MOONLIGHT
    }
}

impl Site {
    /// `focus` is the place on the floor that the picture is about.
    pub fn light_at(&self, focus: DVec3) -> Light {
        let settings = &self.light;
        let is_day = matches!(&self.ground, Ground::Level { level, .. } if level.has_materials());
        let Light { key, sky, bounce, has_fog, .. } = if is_day { DAYLIGHT } else { MOONLIGHT };
        let tinted = |usual: Vec3, tint: Option<Color>, strength: f64| {
            tint.map_or(usual, |tint| tint.linear() * usual.max_element()) * strength as f32
        };
        let usual_yaw = if is_day { self.yaw + KEY_YAW } else { KEY_YAW };
        Light {
            direction: Rotation::new(settings.pitch, settings.yaw.unwrap_or(usual_yaw)),
            key: tinted(key, settings.color, settings.strength),
            sky: tinted(sky, settings.ambient_color, settings.ambient),
            bounce: tinted(bounce, settings.ambient_color, settings.ambient),
            has_fog,
            ceiling_z: self.ground.ceiling_over(focus),
        }
    }
}
