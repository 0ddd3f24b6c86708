//! A figure's real surface at one moment.

use std::sync::OnceLock;

use glam::{DAffine3, DVec3};

use super::seen_surface::{SeenSurface, SurfaceSamples};
use crate::base::rotation::Rotation;
use crate::world::{Bounds, CollisionMesh};

/// A surface is sampled from directions that are this far apart.
const STEP_DEGREES: f64 = 10.0;
const YAWS: usize = 36;
const PITCHES: usize = 19;

/// What a figure's joints show of it at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Carriage {
    /// How the head has moved since the first moment.
    pub head_motion: DAffine3,
    /// The way that the face points.
    pub gaze: DVec3,
    /// How high the higher ankle is. A figure with no such joints has none.
    pub ankle_z: Option<f64>,
}

#[derive(Debug)]
pub struct PosedShape {
    /// When it begins, from the start of the action. It lasts until the next.
    pub secs: f64,
    pub mesh: CollisionMesh,
    /// The corners of a hull around all that the figure does while it lasts. They alone decide how
    /// far it reaches in a picture.
    pub hull: Vec<DVec3>,
    pub bounds: Bounds,
    pub carriage: Carriage,
    samples: Vec<OnceLock<Box<SurfaceSamples>>>,
}

impl PosedShape {
    pub(super) fn new(
        secs: f64,
        mesh: CollisionMesh,
        hull: Vec<DVec3>,
        carriage: Carriage,
    ) -> Self {
        let bounds = Bounds::around(hull.iter().copied());
        let samples = (0..YAWS * PITCHES).map(|_| OnceLock::new()).collect();
        Self { secs, mesh, hull, bounds, carriage, samples }
    }

    /// `eye` is in the figure's own axes.
    pub fn seen_from(&self, eye: DVec3) -> SeenSurface<'_> {
        let way = self.bounds.centre() - eye;
        let in_steps = |radians: f64| (radians.to_degrees() / STEP_DEGREES).round();
        let yaw = in_steps(way.truncate().to_angle()).rem_euclid(YAWS as f64);
        let pitch = in_steps(way.z.atan2(way.truncate().length()));
        let row = (pitch + (PITCHES / 2) as f64) as usize;
        let direction = Rotation::new(pitch * STEP_DEGREES, yaw * STEP_DEGREES);
        let samples = self.samples[row * YAWS + yaw as usize]
            .get_or_init(|| Box::new(SurfaceSamples::new(direction.axes(), &self.hull)));
        SeenSurface { mesh: &self.mesh, samples }
    }
}
