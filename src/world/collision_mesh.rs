//! Triangles that rays hit. What is drawn in their place is a [`super::DrawnMesh`].

use std::fmt;

use glam::DVec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::TriMesh;

use super::{Beam, Bounds};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::triangles::Triangles;

/// Triangles with a bounding volume hierarchy over them.
pub struct CollisionMesh {
    shape: TriMesh,
    bounds: Bounds,
}

impl CollisionMesh {
    pub fn new(triangles: Triangles) -> Result<Self> {
        let used = triangles.indices.as_flattened().iter();
        let bounds = Bounds::around(used.map(|&index| triangles.positions[index as usize]));
        let positions = triangles.positions.into_iter().map(to_parry).collect();
        let shape = TriMesh::new(positions, triangles.indices)
            .map_err(|_| Problem::new(text!("has no triangles; export it with its meshes")))?;
        Ok(Self { shape, bounds })
    }

    /// The triangles in the hierarchy's order, in which neighbours in space follow each other.
    pub fn sorted_triangles(&self) -> Triangles {
        let leaves = self.shape.bvh().leaves(|_| true);
        Triangles {
            positions: self.shape.vertices().iter().copied().map(from_parry).collect(),
            indices: leaves.map(|leaf| self.shape.indices()[leaf as usize]).collect(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn triangle(&self, index: u32) -> [DVec3; 3] {
        self.shape.indices()[index as usize]
            .map(|corner| from_parry(self.shape.vertices()[corner as usize]))
    }

    /// Whether a point is inside a solid or under a surface: going straight up from it, one comes
    /// out through more faces than one has gone in by.
    pub fn buries(&self, point: DVec3) -> bool {
        /// Levels are symmetrical, and a ray through an edge would count both of its triangles.
        const NUDGE: DVec3 = DVec3::new(0.001_414, 0.001_732, 0.0);
        const ENTERS: i32 = 1;
        const LEAVES: i32 = -1;

        let start = to_parry(point + NUDGE);
        let ray = Ray::new(start, Vector::Z);
        let column = Aabb::new(start, start.with_z(f64::MAX));
        let crossing = |index| {
            let triangle = self.shape.triangle(index);
            let rise = triangle.cast_local_ray(&ray, f64::MAX, false)?;
            let step = if triangle.scaled_normal().z > 0.0 { LEAVES } else { ENTERS };
            // Rounding lets two faces that touch sort as one place, where leaving comes first.
            Some(((rise * 1e3).round() as i64, step))
        };
        let mut crossings: Vec<_> =
            self.shape.bvh().intersect_aabb(&column).filter_map(crossing).collect();
        crossings.sort_unstable();
        let mut solids_entered = 0;
        crossings.into_iter().any(|(_, step)| {
            solids_entered += step;
            solids_entered < 0
        })
    }

    pub fn reaches_into(&self, beam: &Beam) -> bool {
        let mut near_beam = self.shape.bvh().leaves(|node| {
            beam.may_touch_box(&Bounds {
                min: from_parry(node.mins()),
                max: from_parry(node.maxs()),
            })
        });
        near_beam.any(|index| beam.touches_triangle(self.triangle(index)))
    }

    /// How far along a ray the first triangle is, in lengths of `direction`. Both sides count.
    pub fn cast(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        let ray = Ray::new(to_parry(start), to_parry(direction));
        // Parry leaves the ray's far end out, and the game does not.
        self.shape.cast_local_ray(&ray, limit + 1e-9, false)
    }
}

/// Meshes never change, so identity stands in for comparing a million triangles.
impl PartialEq for CollisionMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for CollisionMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CollisionMesh of {} triangles", self.shape.indices().len())
    }
}

/// The corners of the convex hull of the positions that triangles use.
pub fn convex_hull(triangles: &Triangles) -> Vec<DVec3> {
    let mut used: Vec<_> = triangles.indices.as_flattened().into();
    used.sort_unstable();
    used.dedup();
    let points: Vec<_> =
        used.iter().map(|&index| to_parry(triangles.positions[index as usize])).collect();
    // A shape too flat or too ragged for a hull has the same outline from all its points.
    let hull = parry3d_f64::transformation::try_convex_hull(&points)
        .map_or(points, |(corners, _)| corners);
    hull.into_iter().map(from_parry).collect()
}

fn to_parry(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

fn from_parry(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}
