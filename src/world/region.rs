//! A part of space, such as that between a camera and one body. Asking once whether the level reaches
//! into it usually saves any closer look at the level.

use glam::DVec3;
use smallvec::SmallVec;

use super::{Bounds, Span};
use crate::base::rotation::Axes;

/// Keeps the floor out of the beam of a body that stands right on it, in cm.
const FLOOR_CLEARANCE: f64 = 1e-3;
const SIDES: usize = 6;

/// What is left of a triangle. Each side adds at most one corner.
pub type Polygon = SmallVec<[DVec3; 3 + SIDES]>;

/// A convex volume with six sides.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub origin: DVec3,
    /// The height beneath which it does not reach.
    pub floor: f64,
    /// Each side's inward normal, and how far inside that side the origin is, in lengths of the normal.
    sides: [(DVec3, f64); SIDES],
}

impl Region {
    /// A pyramid from the eye, cut off behind a body and beneath both. `span` is the body's
    /// silhouette, `depth` how far it reaches along the view, and `lowest` the height of its lowest point.
    pub fn beam(eye: DVec3, axes: &Axes, span: &Span, depth: f64, lowest: f64) -> Self {
        let Span { min, max } = span;
        let floor = lowest.min(eye.z) + FLOOR_CLEARANCE;
        let sides = [
            (DVec3::Z, eye.z - floor),
            (axes.right - axes.forward * min.x, 0.0),
            (axes.forward * max.x - axes.right, 0.0),
            (axes.up - axes.forward * min.y, 0.0),
            (axes.forward * max.y - axes.up, 0.0),
            (-axes.forward, depth),
        ];
        Self { origin: eye, floor, sides }
    }

    /// An upright box, which is measured from `origin` along the axes of `facing`.
    pub fn of_box(origin: DVec3, facing: &Axes, Bounds { min, max }: Bounds) -> Self {
        let sides = [
            (facing.up, -min.z),
            (facing.right, -min.y),
            (-facing.right, max.y),
            (facing.forward, -min.x),
            (-facing.forward, max.x),
            (-facing.up, max.z),
        ];
        Self { origin, floor: origin.z + min.z, sides }
    }

    /// The same region, measured from `point`.
    pub fn seen_from(&self, point: DVec3) -> Self {
        Self { origin: self.origin - point, floor: self.floor - point.z, sides: self.sides }
    }

    /// It may say yes for a box that only comes near.
    pub fn may_touch_box(&self, bounds: &Bounds) -> bool {
        let centre = bounds.centre() - self.origin;
        let extent = bounds.extent();
        self.sides
            .iter()
            .all(|&(normal, offset)| normal.dot(centre) + normal.abs().dot(extent) + offset >= 0.0)
    }

    /// The part of a triangle that is inside, measured from the origin. Each side cuts it in turn
    /// (Sutherland and Hodgman).
    pub fn part_of(&self, triangle: [DVec3; 3]) -> Polygon {
        let mut polygon: Polygon = triangle.iter().map(|&corner| corner - self.origin).collect();
        for &(normal, offset) in &self.sides {
            let Some(mut from) = polygon.last().copied() else { break };
            let mut kept = Polygon::new();
            for &to in &polygon {
                let [from_inside, to_inside] = [from, to].map(|corner| normal.dot(corner) + offset);
                if (from_inside < 0.0) != (to_inside < 0.0) {
                    kept.push(from.lerp(to, from_inside / (from_inside - to_inside)));
                }
                if to_inside >= 0.0 {
                    kept.push(to);
                }
                from = to;
            }
            polygon = kept;
        }
        polygon
    }
}
