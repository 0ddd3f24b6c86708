//! The game's formula for the photo camera, flaws included.

use glam::DVec3;

use super::{Axes, Figure, Pose, Rotation, Row, half_angle_tangent};
use crate::scene::Camera;

/// A box aligned with the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn at(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Half the size.
    pub fn extent(&self) -> DVec3 {
        (self.max - self.min) / 2.0
    }
}

/// The box around every member's bounds, which turn with the formation.
pub fn party_bounds(row: &Row, figures: &[Figure]) -> Bounds {
    let (forward, right) = (row.axes.forward.abs(), row.axes.right.abs());
    let boxes = figures.iter().map(|&Figure { body, feet, .. }| {
        let half = (forward * body.bounds.x + right * body.bounds.y) / 2.0;
        Bounds { min: feet - half, max: feet + half.with_z(body.bounds.z) }
    });
    boxes.reduce(Bounds::union).unwrap_or(Bounds::at(row.formation.origin))
}

/// What decided the camera's distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DistanceTerm {
    Width,
    Height,
    MinDistance,
    MaxDistance,
}

impl DistanceTerm {
    pub fn key(self) -> &'static str {
        match self {
            Self::Width => "width",
            Self::Height => "height",
            Self::MinDistance => "min_distance",
            Self::MaxDistance => "max_distance",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Width => "the party's width",
            Self::Height => "the party's height",
            Self::MinDistance => "the minimum distance",
            Self::MaxDistance => "the maximum distance",
        }
    }
}

/// A photo camera, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub pose: Pose,
    pub distance: f64,
    pub set_by: DistanceTerm,
    /// The distances that the party's width and height each ask for.
    pub for_width: f64,
    pub for_height: f64,
}

/// The camera's settings with their trigonometry done, ready to frame any party.
#[derive(Clone, Debug)]
pub struct Rig<'a> {
    pub camera: &'a Camera,
    pub rotation: Rotation,
    pub axes: Axes,
    tangent: f64,
}

impl<'a> Rig<'a> {
    pub fn new(camera: &'a Camera, row: &Row) -> Self {
        let rotation = Rotation::new(camera.pitch, row.formation.yaw + 180.0);
        Self { camera, rotation, axes: rotation.axes(), tangent: half_angle_tangent(camera.fov) }
    }

    /// Ignores the party's depth and the real screen, as the game does.
    pub fn game_fit(&self, figures: &[Figure], bounds: &Bounds) -> Shot {
        let camera = self.camera;
        let extent = bounds.extent();
        let radii: f64 = figures.iter().map(|figure| figure.body.radius).sum();
        let margin = camera.margin * radii / figures.len().max(1) as f64;
        let half_width = extent.dot(self.axes.right.abs()) + margin;
        let for_width = half_width / self.tangent;
        let for_height = (extent.z + camera.headroom) * camera.aspect.aspect() / self.tangent;

        let (distance, set_by) = match for_width.max(for_height) {
            wanted if wanted < camera.min_distance => {
                (camera.min_distance, DistanceTerm::MinDistance)
            }
            wanted if wanted > camera.max_distance => {
                (camera.max_distance, DistanceTerm::MaxDistance)
            }
            wanted if for_width >= for_height => (wanted, DistanceTerm::Width),
            wanted => (wanted, DistanceTerm::Height),
        };
        let aim = bounds.centre() + DVec3::Z * camera.aim_height;
        let pose = Pose { location: aim - self.axes.forward * distance, rotation: self.rotation };
        Shot { pose, distance, set_by, for_width, for_height }
    }
}
