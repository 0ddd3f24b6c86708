//! Triangles that are both drawn and hit by rays.

use std::fmt;

use glam::{DVec3, Vec3};
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;

use crate::problem::{Problem, Result};

/// Loose triangles, in cm around their own origin.
///
/// For corners a, b and c, (b - a) × (c - a) points out of the solid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    pub positions: Vec<DVec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// Adds a convex face whose corners turn anticlockwise about its normal.
    pub fn push_face(&mut self, corners: &[DVec3]) {
        let first = self.positions.len() as u32;
        self.positions.extend(corners);
        self.indices.extend((2..corners.len() as u32).map(|i| [first, first + i - 1, first + i]));
    }

    /// Adds a sheet whose rows run along +X and follow each other along +Y.
    pub fn push_grid(&mut self, columns: u32, points: impl IntoIterator<Item = DVec3>) {
        let first = self.positions.len() as u32;
        self.positions.extend(points);
        let rows = (self.positions.len() as u32 - first) / columns;
        for row in 1..rows {
            for column in 1..columns {
                let far = first + row * columns + column;
                let near = far - columns - 1;
                self.indices.extend([[near, near + 1, far], [near, far, far - 1]]);
            }
        }
    }
}

/// Triangles with a bounding volume hierarchy over them.
pub struct Mesh(TriMesh);

impl Mesh {
    pub fn new(triangles: Triangles) -> Result<Self> {
        let positions = triangles.positions.into_iter().map(to_parry).collect();
        TriMesh::new(positions, triangles.indices)
            .map(Self)
            .map_err(|_| Problem::new("has no triangles; export it with its meshes"))
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.0.vertices().iter().map(|&position| from_parry(position).as_vec3())
    }

    pub fn indices(&self) -> &[[u32; 3]] {
        self.0.indices()
    }

    /// How many times `direction` the first triangle is from `start`, from either side.
    pub fn cast(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        // The library leaves the ray's far end out, and the game does not.
        self.0.cast_local_ray(
            &Ray::new(to_parry(start), to_parry(direction)),
            limit.next_up(),
            false,
        )
    }
}

/// Meshes never change, so identity stands in for comparing a million triangles.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh of {} triangles", self.indices().len())
    }
}

fn to_parry(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

fn from_parry(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}
