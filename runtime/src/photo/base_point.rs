//! The point that a formation is centred on, and how those around it find the ground.

use glam::DVec3;

use super::Formation;
use crate::rotation::{Axes, Rotation};

/// Given where a ray starts and how far straight down it goes, this says at what height it meets the
/// ground, if it does.
pub trait Trace: FnMut(DVec3, f64) -> Option<f64> {}

impl<T: FnMut(DVec3, f64) -> Option<f64>> Trace for T {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BasePoint {
    pub origin: DVec3,
    /// The way that the formation faces, in degrees and as axes.
    pub yaw: f64,
    pub axes: Axes,
    /// How far feet are lifted off the ground.
    pub lift: f64,
    /// How far above the origin a ground ray starts.
    ray_start: f64,
    ray_length: f64,
}

/// Where someone's feet come to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub feet: DVec3,
    /// Whether the ground ray hit anything. If not, the feet are at the base point's height.
    pub grounded: bool,
    /// The height of what has been put between the ground and them.
    pub riser: f64,
}

impl Footing {
    /// On the ground itself.
    pub fn at(feet: DVec3) -> Self {
        Self { feet, grounded: true, riser: 0.0 }
    }

    #[inline]
    pub fn on_riser(self, riser: f64) -> Self {
        Self { feet: self.off_riser() + DVec3::Z * riser, riser, ..self }
    }

    /// Where the feet would be with no riser.
    #[inline]
    pub fn off_riser(self) -> DVec3 {
        self.feet - DVec3::Z * self.riser
    }
}

impl BasePoint {
    /// The lift and the ground rays come from `formation`.
    pub fn new(origin: DVec3, yaw: f64, formation: &Formation) -> Self {
        Self {
            origin,
            yaw,
            axes: Rotation::new(0.0, yaw).axes(),
            lift: formation.z_offset,
            ray_start: formation.trace_up,
            ray_length: formation.trace_down,
        }
    }

    /// The two ends of the ground ray through a spot.
    #[inline]
    pub fn ground_ray(&self, spot: DVec3) -> [DVec3; 2] {
        let start = spot.with_z(self.origin.z + self.ray_start);
        [start, start - DVec3::Z * self.ray_length]
    }

    /// Only the spot's X and Y count.
    #[inline]
    pub fn stand(&self, spot: DVec3, mut trace: impl Trace) -> Footing {
        let [start, _] = self.ground_ray(spot);
        let ground = trace(start, self.ray_length);
        let z = ground.unwrap_or(self.origin.z);
        Footing { feet: spot.with_z(z + self.lift), grounded: ground.is_some(), riser: 0.0 }
    }
}
