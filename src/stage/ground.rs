//! What the party stands on.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Mesh, dungeon};
use crate::scene::{GroundKind, GroundSettings};

#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    /// Has no edge. `z` is its height at X = Y = 0.
    Plane {
        z: f64,
        slope: DVec2,
    },
    Level {
        mesh: Arc<Mesh>,
        origin: DVec3,
        torches: &'static [DVec3],
    },
}

impl Ground {
    pub fn new(settings: &GroundSettings) -> Self {
        let origin = settings.location.extend(settings.z);
        match settings.kind {
            GroundKind::Plane => Self::Plane { z: settings.z, slope: settings.slope },
            GroundKind::Dungeon => {
                Self::Level { mesh: dungeon::mesh(), origin, torches: &dungeon::TORCHES }
            }
        }
    }

    /// How many times `direction` the ground is from `start`, if that is within `limit`.
    pub fn cast(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        match self {
            Self::Plane { z, slope } => {
                let normal = (-*slope).extend(1.0);
                let along = (z - start.dot(normal)) / direction.dot(normal);
                (0.0..=limit).contains(&along).then_some(along)
            }
            Self::Level { mesh, origin, .. } => mesh.cast(start - origin, direction, limit),
        }
    }
}
