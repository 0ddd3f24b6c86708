//! Triangles that rays hit.

use std::fmt;
use std::ops::Range;

use glam::{DAffine3, DVec3, Vec3};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::Triangle;

use super::{Bounds, Polygon, Region};
use crate::base::shared::Shared;
use crate::formats::material::Opacity;
use crate::formats::mesh::{Mesh, MeshPart};

/// Some parts of a mesh, with a bounding volume hierarchy over them. It copies no triangle.
pub struct CollisionMesh {
    positions: Shared<Vec<Vec3>>,
    mesh: Shared<Mesh>,
    /// Those that may have holes or be clear, in the order of their triangles.
    see_through: Vec<MeshPart>,
    /// A leaf of the hierarchy takes 150 bytes, so in a large mesh each holds a run of triangles.
    leaves: Vec<Range<u32>>,
    hierarchy: Bvh,
    bounds: Bounds,
}

impl CollisionMesh {
    /// `positions` are the mesh's own, or those of one of its poses.
    pub fn new(
        mesh: &Shared<Mesh>,
        positions: Shared<Vec<Vec3>>,
        parts: &[&MeshPart],
        max_leaves: usize,
    ) -> Self {
        let triangle_count: usize = parts.iter().map(|part| part.triangles.len()).sum();
        let per_leaf = triangle_count.div_ceil(max_leaves).next_power_of_two();
        let leaves: Vec<_> = parts.iter().flat_map(|part| runs_of(part, per_leaf as u32)).collect();
        let bounds_of = |leaf: &Range<u32>| bounds_of_run(mesh, &positions, leaf.clone());
        let boxes: Vec<_> = leaves.iter().map(bounds_of).collect();
        let for_parry = boxes.iter().map(|it| Aabb::new(to_parry(it.min), to_parry(it.max)));
        let is_see_through = |part: &&MeshPart| {
            mesh.materials.get(part.material).is_some_and(|it| it.opacity != Opacity::Opaque)
        };
        Self {
            see_through: parts.iter().copied().filter(is_see_through).cloned().collect(),
            hierarchy: Bvh::from_iter(BvhBuildStrategy::Binned, for_parry.enumerate()),
            bounds: boxes.into_iter().reduce(Bounds::union).unwrap_or(Bounds::at(DVec3::ZERO)),
            mesh: mesh.clone(),
            positions,
            leaves,
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn first_triangle(&self) -> Option<[DVec3; 3]> {
        Some(self.triangle(self.leaves.first()?.start))
    }

    fn triangle(&self, index: u32) -> [DVec3; 3] {
        self.mesh.triangles[index as usize].map(|corner| self.positions[corner as usize].as_dvec3())
    }

    fn for_parry(&self, index: u32) -> Triangle {
        let [a, b, c] = self.triangle(index).map(to_parry);
        Triangle::new(a, b, c)
    }

    fn triangles_in(&self, leaves: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        leaves.flat_map(|leaf| self.leaves[leaf as usize].clone())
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
            let triangle = self.for_parry(index);
            let rise = triangle.cast_local_ray(&ray, f64::MAX, false)?;
            let step = if triangle.scaled_normal().z > 0.0 { LEAVES } else { ENTERS };
            // Rounding lets two faces that touch sort as one place, where leaving comes first.
            Some(((rise * 1e3).round() as i64, step))
        };
        let above = self.triangles_in(self.hierarchy.intersect_aabb(&column));
        let mut crossings: Vec<_> = above.filter_map(crossing).collect();
        crossings.sort_unstable();
        let mut solids_entered = 0;
        crossings.into_iter().any(|(_, step)| {
            solids_entered += step;
            solids_entered < 0
        })
    }

    /// The triangles of the leaves whose boxes `is_near` accepts. It must accept a box that holds one of those.
    pub fn triangles_near(
        &self,
        is_near: impl Fn(&Bounds) -> bool,
    ) -> impl Iterator<Item = [DVec3; 3]> {
        let leaves = self.hierarchy.leaves(move |node| is_near(&bounds_of_node(node)));
        self.triangles_in(leaves).map(|index| self.triangle(index))
    }

    /// What is left of each triangle that reaches into a region, measured from the region's origin.
    pub fn pieces_in(&self, region: Region) -> impl Iterator<Item = Polygon> {
        let near = self.triangles_near(move |bounds| region.may_touch_box(bounds));
        near.map(move |triangle| region.part_of(triangle)).filter(|piece| !piece.is_empty())
    }

    /// A point at which a triangle passes through this surface.
    pub fn crossing_of(&self, triangle: [DVec3; 3]) -> Option<DVec3> {
        let around = Bounds::around(triangle);
        let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
        let is_near = |it: &Bounds| {
            it.overlaps(&around)
                && normal.dot(it.centre() - triangle[0]).abs() <= normal.abs().dot(it.extent())
        };
        self.triangles_near(is_near).find_map(|own| crossing(own, triangle))
    }

    /// A point at which another surface passes through this one.
    pub fn crossing_with(&self, other: &Self, own_from_other: &DAffine3) -> Option<DVec3> {
        let are_near = |own: &BvhNode, theirs: &BvhNode| {
            bounds_of_node(theirs).transformed(own_from_other).overlaps(&bounds_of_node(own))
        };
        self.hierarchy.leaf_pairs(&other.hierarchy, are_near).find_map(|(own, theirs)| {
            other.leaves[theirs as usize].clone().find_map(|index| {
                let moved = other.triangle(index).map(|it| own_from_other.transform_point3(it));
                self.leaves[own as usize].clone().find_map(|it| crossing(self.triangle(it), moved))
            })
        })
    }

    /// How far along a ray the first triangle is, in lengths of `direction`. Both sides count.
    pub fn cast(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        self.first_hit(start, direction, limit, |_, _| true).map(|(_, along)| along)
    }

    /// The same for a line of sight, which passes through cut-outs and clear glass.
    pub fn cast_sight(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        self.first_seen(start, direction, limit).map(|(_, along)| along)
    }

    /// The same, with the index of a triangle of the part that is seen.
    pub fn first_seen(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<(u32, f64)> {
        self.first_hit(start, direction, limit, |triangle, along| {
            self.see_through.is_empty() || self.shows_at(triangle, start + direction * along)
        })
    }

    fn shows_at(&self, triangle: u32, point: DVec3) -> bool {
        let part = self
            .see_through
            .get(self.see_through.partition_point(|part| part.triangles.end <= triangle));
        let Some(part) = part.filter(|part| part.triangles.contains(&triangle)) else {
            return true;
        };
        let [a, b, c] = self.triangle(triangle).map(|corner| corner - point);
        let areas = DVec3::new(b.cross(c).length(), c.cross(a).length(), a.cross(b).length());
        self.mesh.shows_at(
            &self.mesh.materials[part.material],
            triangle,
            (areas / areas.element_sum()).as_vec3(),
        )
    }

    /// `counts` is given each triangle that is hit, and how far along the ray.
    fn first_hit(
        &self,
        start: DVec3,
        direction: DVec3,
        limit: f64,
        counts: impl Fn(u32, f64) -> bool,
    ) -> Option<(u32, f64)> {
        /// These two let a ray that runs along a box's face hit it.
        const STEEPEST: f64 = 1e200;
        const BOX_PADDING_CM: f64 = 1e-6;
        let ray = Ray::new(to_parry(start), to_parry(direction));
        let in_leaf = |leaf: u32, limit| {
            let triangles = self.leaves[leaf as usize].clone();
            triangles
                .filter_map(|it| {
                    self.for_parry(it)
                        .cast_local_ray(&ray, limit, false)
                        .filter(|&along| counts(it, along))
                })
                .reduce(f64::min)
        };
        // Parry's own test of a box divides anew each time, which took half of a sweep's time.
        let inverse = direction.recip().clamp(DVec3::splat(-STEEPEST), DVec3::splat(STEEPEST));
        let [from_min, from_max] = [start + BOX_PADDING_CM, start - BOX_PADDING_CM];
        let to_box = |node: &BvhNode, limit: f64| {
            let Bounds { min, max } = bounds_of_node(node);
            let [a, b] = [(min - from_min) * inverse, (max - from_max) * inverse];
            let enters = a.min(b).max_element().max(0.0);
            if enters <= a.max(b).min_element().min(limit) { enters } else { f64::MAX }
        };
        // Parry leaves the ray's far end out, and the game does not.
        let (leaf, along) = self.hierarchy.find_best(limit + 1e-9, to_box, in_leaf)?;
        Some((self.leaves[leaf as usize].start, along))
    }
}

impl fmt::Debug for CollisionMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CollisionMesh of {} leaves", self.leaves.len())
    }
}

/// A part's triangles, cut into runs. Each lies close together if `length` is a power of two.
pub fn runs_of(part: &MeshPart, length: u32) -> impl Iterator<Item = Range<u32>> {
    part.triangles
        .clone()
        .step_by(length as usize)
        .map(move |first| first..part.triangles.end.min(first + length))
}

pub fn bounds_of_run(mesh: &Mesh, positions: &[Vec3], run: Range<u32>) -> Bounds {
    let corners = mesh.triangles[run.start as usize..run.end as usize].as_flattened();
    Bounds::around(corners.iter().map(|&corner| positions[corner as usize].as_dvec3()))
}

/// The corners of the convex hull.
pub fn convex_hull(points: impl Iterator<Item = Vec3>) -> Vec<DVec3> {
    let points: Vec<_> = points.map(|point| to_parry(point.as_dvec3())).collect();
    // A shape too flat or too ragged for a hull has the same outline from all its points.
    let hull = parry3d_f64::transformation::try_convex_hull(&points)
        .map_or(points, |(corners, _)| corners);
    hull.into_iter().map(from_parry).collect()
}

/// Where two triangles pass through each other, an edge of one passes through the other.
fn crossing(first: [DVec3; 3], second: [DVec3; 3]) -> Option<DVec3> {
    let edge_through = |edges: [DVec3; 3], [a, b, c]: [DVec3; 3]| {
        let normal = (b - a).cross(c - a);
        let heights = edges.map(|corner| normal.dot(corner - a));
        let is_inside = |point: &DVec3| {
            [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
        };
        let through_plane = [(0, 1), (1, 2), (2, 0)]
            .into_iter()
            .filter(|&(from, to)| (heights[from] < 0.0) != (heights[to] < 0.0));
        through_plane
            .map(|(from, to)| {
                edges[from].lerp(edges[to], heights[from] / (heights[from] - heights[to]))
            })
            .find(is_inside)
    };
    edge_through(first, second).or_else(|| edge_through(second, first))
}

fn bounds_of_node(node: &BvhNode) -> Bounds {
    Bounds { min: from_parry(node.mins()), max: from_parry(node.maxs()) }
}

pub(super) fn to_parry(vector: DVec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub(super) fn from_parry(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array())
}
