//! A body as a camera sees it, reduced to what decides its edges in the picture.
//!
//! Each picture axis is a flat problem: circles at (across, depth). A capsule is its two end
//! spheres, and a model is the corners of its hull, which are circles with no radius.

use glam::{DMat3, DVec2, DVec3};

use super::span::NEAR_PLANE_TOLERANCE;
use super::{Physique, Span};
use crate::NEAR_PLANE;
use crate::rotation::Axes;

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The circles' centres, measured from the feet: for the picture's x, and then for its y.
    centres: [Vec<DVec2>; 2],
    radius: f64,
    /// The depths of the nearest and the furthest point, from the feet.
    pub nearest: f64,
    pub furthest: f64,
}

impl Outline {
    /// It has the pose that the game fits its camera to.
    pub fn new(body: &impl Physique, facing: &Axes, camera: &Axes) -> Self {
        Self::for_brief_use(body, facing, camera).reduced()
    }

    /// The same, but quicker to make and slower to use.
    pub fn for_brief_use(body: &impl Physique, facing: &Axes, camera: &Axes) -> Self {
        let ends = [body.radius(), body.height() - body.radius()].map(|z| DVec3::Z * z);
        let (points, radius) =
            body.hull_at(0).map_or((&ends[..], body.radius()), |hull| (hull, 0.0));
        Self::of_balls(points, radius, view_from_body(facing, camera) * body.scale())
    }

    /// One for each of a model's moments after the first.
    pub fn of_later_moments(body: &impl Physique, facing: &Axes, camera: &Axes) -> Vec<Self> {
        let view_from_shape = view_from_body(facing, camera) * body.scale();
        let later = (1..).map_while(|moment| body.hull_at(moment));
        later.map(|hull| Self::of_balls(hull, 0.0, view_from_shape).reduced()).collect()
    }

    /// That of the box which stands for a body's wings and weapons, if it has been given one.
    pub fn of_own_bounds(body: &impl Physique, facing: &Axes, camera: &Axes) -> Option<Self> {
        let of_box =
            || Self::of_balls(&body.bounds().corners(), 0.0, view_from_body(facing, camera));
        body.has_own_bounds().then(of_box)
    }

    fn reduced(self) -> Self {
        Self { centres: self.centres.map(flat_hull), ..self }
    }

    fn of_balls(points: &[DVec3], radius: f64, view_from_body: DMat3) -> Self {
        let seen: Vec<_> = points.iter().map(|&point| view_from_body * point).collect();
        Self {
            centres: [0, 1]
                .map(|axis| seen.iter().map(|point| DVec2::new(point[axis], point.z)).collect()),
            radius,
            nearest: seen.iter().map(|point| point.z).fold(f64::INFINITY, f64::min) - radius,
            furthest: seen.iter().map(|point| point.z).fold(f64::NEG_INFINITY, f64::max) + radius,
        }
    }

    /// The silhouette of the body with its feet here, in view space from the eye. A body that
    /// crosses the near plane has none.
    #[inline]
    pub fn span(&self, feet: DVec3) -> Option<Span> {
        if feet.z + self.nearest < NEAR_PLANE - NEAR_PLANE_TOLERANCE {
            return None;
        }
        let r = self.radius;
        let mut span = Span { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        for (axis, centres) in self.centres.iter().enumerate() {
            for centre in centres {
                let (x, z) = (feet[axis] + centre.x, feet.z + centre.y);
                let [low, high] = if r == 0.0 {
                    [x / z; 2]
                } else {
                    // The slopes of the two lines from the eye that touch the circle.
                    let root = r * (x * x + z * z - r * r).sqrt();
                    let scale = (z * z - r * r).recip();
                    [(x * z - root) * scale, (x * z + root) * scale]
                };
                span.min[axis] = span.min[axis].min(low);
                span.max[axis] = span.max[axis].max(high);
            }
        }
        Some(span)
    }

    /// How far the body pushes out two opposite sides of a frustum: where each side, slid until it
    /// touches, crosses depth 0. `opening` has the tangent by which each side leans outward. In both,
    /// the positive side comes first.
    #[inline]
    pub fn push(&self, feet: DVec3, axis: usize, opening: DVec2) -> DVec2 {
        let touch = |centre: &DVec2| {
            let (x, z) = (feet[axis] + centre.x, feet.z + centre.y);
            DVec2::new(x, -x) - opening * z
        };
        let furthest = self.centres[axis].iter().map(touch).fold(DVec2::NEG_INFINITY, DVec2::max);
        furthest + self.radius * (1.0 + opening * opening).map(f64::sqrt)
    }
}

/// Only the rotation.
#[inline]
pub fn view_from_body(facing: &Axes, camera: &Axes) -> DMat3 {
    let [x, y, z] =
        [facing.forward, facing.right, facing.up].map(|axis| camera.view_from_world(axis));
    DMat3::from_cols(x, y, z)
}

/// The corners of the convex hull, by Andrew's monotone chain. No other point can touch an edge.
fn flat_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut hull = Vec::new();
    for _ in ["lower", "upper"] {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && DVec2::perp_dot(b - a, point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
