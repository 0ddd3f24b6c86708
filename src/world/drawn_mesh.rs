//! Triangles for the renderer. No rule looks at them: rays hit a [`super::CollisionMesh`].

use std::fmt;
use std::ops::Range;

use glam::Vec3;

use super::Bounds;
use crate::formats::triangles::Triangles;

const TRIANGLES_PER_CLUSTER: usize = 2048;

/// A run of triangles, which a camera draws only if it sees their box.
pub struct Cluster {
    pub triangles: Range<u32>,
    pub bounds: Bounds,
}

pub struct DrawnMesh {
    pub positions: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
    pub clusters: Vec<Cluster>,
}

impl DrawnMesh {
    /// Clusters are tight only if triangles that are near each other follow each other.
    pub fn new(Triangles { positions, indices }: Triangles) -> Self {
        let mut clusters = Vec::new();
        let mut first = 0;
        for run in indices.chunks(TRIANGLES_PER_CLUSTER) {
            let corners = run.as_flattened().iter().map(|&index| positions[index as usize]);
            let end = first + run.len() as u32;
            clusters.push(Cluster { triangles: first..end, bounds: Bounds::around(corners) });
            first = end;
        }
        let positions = positions.iter().map(|position| position.as_vec3()).collect();
        Self { positions, indices, clusters }
    }
}

/// Meshes never change, so identity stands in for comparing a million triangles.
impl PartialEq for DrawnMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for DrawnMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DrawnMesh of {} triangles", self.indices.len())
    }
}
