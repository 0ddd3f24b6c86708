//! The place where a party stands, whatever its formation: a base point, a facing and the ground.

use glam::DVec3;

use super::Ground;
use crate::base::rotation::{Axes, Rotation};
use crate::scene::{FormationSettings, LightSettings};

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub ground: Ground,
    pub light: LightSettings,
    /// The base point, which a formation is centred on.
    pub origin: DVec3,
    /// The way that the formation faces, in degrees and as axes.
    pub yaw: f64,
    pub axes: Axes,
    /// How far feet are lifted off the ground.
    pub lift: f64,
    /// How far above the base point a ground ray starts.
    ray_start: f64,
    ray_length: f64,
}

/// Where someone's feet come to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub feet: DVec3,
    /// Whether the ground ray hit anything. If not, the feet are at the base point's height.
    pub grounded: bool,
}

/// Where someone on a marker has their feet, and the way that they face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StagedMarker {
    pub feet: DVec3,
    pub yaw: f64,
}

impl Site {
    /// The lift and the ground rays come from `settings`.
    pub fn new(
        origin: DVec3,
        yaw: f64,
        settings: &FormationSettings,
        ground: Ground,
        light: LightSettings,
    ) -> Self {
        Self {
            ground,
            light,
            origin,
            yaw,
            axes: Rotation::new(0.0, yaw).axes(),
            lift: settings.z_offset,
            ray_start: settings.trace_up,
            ray_length: settings.trace_down,
        }
    }

    /// The two ends of the ground ray through a spot.
    pub fn ground_ray(&self, spot: DVec3) -> [DVec3; 2] {
        let start = spot.with_z(self.origin.z + self.ray_start);
        [start, start - DVec3::Z * self.ray_length]
    }

    /// Only the spot's X and Y count.
    pub fn stand(&self, spot: DVec3) -> Footing {
        let [start, _] = self.ground_ray(spot);
        let drop = self.ground.cast(start, DVec3::NEG_Z, self.ray_length);
        let z = drop.map_or(self.origin.z, |drop| start.z - drop);
        Footing { feet: spot.with_z(z + self.lift), grounded: drop.is_some() }
    }
}
