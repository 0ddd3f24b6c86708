//! The part of space between a camera and one body. Asking once whether the level reaches into it
//! usually saves casting any ray at the level.

use glam::DVec3;
use smallvec::SmallVec;

use super::{Bounds, Span};
use crate::base::rotation::Axes;

/// Keeps the floor out of the beam of a body that stands right on it, in cm.
const FLOOR_CLEARANCE: f64 = 1e-3;
const SIDES: usize = 6;

/// A convex volume: a pyramid from the eye, cut off behind the body and beneath both.
#[derive(Clone, Debug)]
pub struct Beam {
    pub eye: DVec3,
    /// The height beneath which it does not reach.
    pub floor: f64,
    /// Each side's inward normal, and how far inside that side the eye is, in lengths of the normal.
    sides: [(DVec3, f64); SIDES],
}

impl Beam {
    /// `span` is the body's silhouette, `depth` how far it reaches along the view, and `lowest` the
    /// height of its lowest point.
    pub fn new(eye: DVec3, axes: &Axes, span: &Span, depth: f64, lowest: f64) -> Self {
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
        Self { eye, floor, sides }
    }

    /// The same beam, measured from `origin`.
    pub fn seen_from(&self, origin: DVec3) -> Self {
        Self { eye: self.eye - origin, floor: self.floor - origin.z, sides: self.sides }
    }

    /// It may say yes for a box that only comes near.
    pub fn may_touch_box(&self, bounds: &Bounds) -> bool {
        let centre = bounds.centre() - self.eye;
        let extent = bounds.extent();
        self.sides
            .iter()
            .all(|&(normal, offset)| normal.dot(centre) + normal.abs().dot(extent) + offset >= 0.0)
    }

    /// Clips the triangle by each side in turn (Sutherland and Hodgman), to see if any is left.
    pub fn touches_triangle(&self, triangle: [DVec3; 3]) -> bool {
        // Each side adds at most one corner.
        type Polygon = SmallVec<[DVec3; 3 + SIDES]>;
        let mut polygon: Polygon = triangle.iter().map(|&corner| corner - self.eye).collect();
        for &(normal, offset) in &self.sides {
            let Some(mut from) = polygon.last().copied() else { return false };
            let mut clipped = Polygon::new();
            for &to in &polygon {
                let [from_inside, to_inside] = [from, to].map(|corner| normal.dot(corner) + offset);
                if (from_inside < 0.0) != (to_inside < 0.0) {
                    clipped.push(from.lerp(to, from_inside / (from_inside - to_inside)));
                }
                if to_inside >= 0.0 {
                    clipped.push(to);
                }
                from = to;
            }
            polygon = clipped;
        }
        !polygon.is_empty()
    }
}
