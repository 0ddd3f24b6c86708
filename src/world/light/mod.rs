//! The light that a picture is drawn under: a rig, with what the level and the settings make of it.

mod lamps;
mod rigs;
mod sky;

use glam::{DVec3, Vec3, dvec3};
pub use lamps::{MAX_LAMPS, exposed, torch_at};
pub use sky::{Panorama, Sky};

use super::{Ground, Site};
use crate::base::color::{Color, luminance};
use crate::base::rotation::Rotation;
use crate::base::shared::Shared;
use crate::formats::gltf::{Lamp, LampShape};
use crate::scene::{LightRig, LightSettings};

/// Where a rig's own torches are, ahead of the party, to its right and up.
const RIG_TORCHES: [DVec3; 2] = [dvec3(-260.0, 560.0, 260.0), dvec3(-380.0, -520.0, 260.0)];

/// Colours are in linear light.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// The way that the key light shines.
    pub direction: Rotation,
    pub key: Vec3,
    /// These two light only characters: one from the camera, and one from behind them.
    pub fill: Vec3,
    pub rim: Vec3,
    /// They are placed in the world, and the strongest come first.
    pub lamps: Vec<Lamp>,
    pub sky: Shared<Sky>,
    pub sky_yaw: f64,
    /// It multiplies the sky.
    pub ambient: Vec3,
    /// How bright the sky is where it is seen, against the light that it gives.
    pub sky_shown: f32,
    /// Each such stretch of fog lets 1/e of the light through.
    pub fog_depth_cm: f32,
    /// It multiplies all light.
    pub exposure: f32,
    pub bloom: f32,
    /// Nothing above this height casts a shadow, so that a roof lets the key light in.
    pub ceiling_z: Option<f64>,
}

impl Default for Light {
    fn default() -> Self {
        Self::of_rig(LightRig::Moonlight, 0.0)
    }
}

impl Light {
    /// `yaw` is the party's facing.
    fn of_rig(rig: LightRig, yaw: f64) -> Self {
        let lights = rig.lights();
        Self {
            direction: Rotation::new(lights.pitch, yaw + lights.yaw),
            key: lights.key,
            fill: lights.fill,
            rim: lights.rim,
            lamps: Vec::new(),
            sky: rig.sky(),
            sky_yaw: yaw + 180.0,
            ambient: Vec3::splat(lights.ambient),
            sky_shown: lights.sky_shown,
            fog_depth_cm: lights.fog_depth_cm,
            exposure: 1.0,
            bloom: 0.0,
            ceiling_z: None,
        }
    }

    /// Makes the key light shine this way with this tint, as strongly as it did.
    fn follow_sun(&mut self, way: Vec3, tint: Vec3) {
        self.direction = Rotation::new(
            way.z.asin().to_degrees().min(-10.0).into(),
            way.truncate().to_angle().to_degrees().into(),
        );
        self.key = tint / tint.max_element() * self.key.max_element();
    }

    fn adjust(&mut self, settings: &LightSettings) {
        self.direction = Rotation::new(
            settings.pitch.unwrap_or(self.direction.pitch),
            settings.yaw.unwrap_or(self.direction.yaw),
        );
        self.key = settings.color.map_or(self.key, |tint| tint.linear() * self.key.max_element())
            * settings.strength as f32;
        // The tint replaces the sky's own, and does not add to it.
        let tinted = |tint: Color| {
            tint.linear() * luminance(self.sky.horizon) / self.sky.horizon.max(Vec3::splat(0.05))
        };
        self.ambient *= settings.ambient_color.map_or(Vec3::ONE, tinted) * settings.ambient as f32;
        self.fill *= settings.fill as f32;
        self.rim *= settings.rim as f32;
        (self.exposure, self.bloom) = (settings.exposure.exp2() as f32, settings.bloom as f32);
    }
}

impl Site {
    /// The one that is chosen, or else the one that suits the ground.
    pub fn rig(&self) -> LightRig {
        let usual = match &self.ground {
            Ground::Level { level, .. } if level.has_materials() => {
                let is_indoors = !level.lamps.is_empty()
                    && level.lamps.iter().all(|lamp| lamp.shape != LampShape::Sun);
                if is_indoors && self.presentation.sky.is_none() {
                    LightRig::Torchlight
                } else {
                    LightRig::Daylight
                }
            }
            _ if self.presentation.sky.is_some() => LightRig::Daylight,
            _ => LightRig::Moonlight,
        };
        self.presentation.light.rig.unwrap_or(usual)
    }

    /// `focus` is the place on the floor that the picture is about.
    pub fn light_at(&self, focus: DVec3) -> Light {
        let (settings, rig) = (&self.presentation.light, self.rig());
        let mut light =
            Light { ceiling_z: self.ground.ceiling_over(focus), ..Light::of_rig(rig, self.yaw) };
        let mut lamps: Vec<_> = match &self.ground {
            Ground::Level { level, origin, .. } => level
                .lamps
                .iter()
                .map(|&lamp| Lamp { position: origin + lamp.position, ..lamp })
                .collect(),
            Ground::Plane { .. } => Vec::new(),
        };
        if let Some(sun) =
            lamps.iter().find(|lamp| lamp.shape == LampShape::Sun && settings.rig.is_none())
        {
            light.follow_sun(sun.direction, sun.color);
        }
        if let Some(sky) = &self.presentation.sky {
            light = Light {
                sky: sky.clone(),
                sky_yaw: light.sky_yaw + settings.sky_yaw,
                sky_shown: 1.0,
                fog_depth_cm: f32::INFINITY,
                ..light
            };
            if let Some((way, tint)) = sky.sun {
                light.follow_sun(-way.rotate_z(light.sky_yaw.to_radians() as f32), tint);
            }
        }
        if lamps.is_empty() && rig.lights().has_torches {
            lamps.extend(
                RIG_TORCHES.map(|place| torch_at(focus + self.axes.world_from_local(place))),
            );
        }
        lamps.iter_mut().for_each(|lamp| lamp.color *= rig.lights().lamps * settings.lamps as f32);
        light.lamps = lamps::strongest_around(focus, lamps);
        light.adjust(settings);
        light
    }
}
