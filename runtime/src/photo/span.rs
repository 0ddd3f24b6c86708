//! Boxes in a camera's picture.

use glam::{DVec2, DVec3};

use crate::NEAR_PLANE;

/// Rounding must not crop a body that a fit placed exactly on an edge.
pub const EDGE_TOLERANCE: f64 = 1e-9;
/// The same for a body that a fit placed exactly on the near plane, in cm.
pub(super) const NEAR_PLANE_TOLERANCE: f64 = 1e-6;

/// The tangents of the angles at which a silhouette starts and ends, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub min: DVec2,
    pub max: DVec2,
}

impl Span {
    pub const ALL: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    /// The span of some points in view space. There is none if one is nearer than the near plane.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        let mut span = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        let mut nearest = f64::INFINITY;
        for point in points {
            let spot = point.truncate() / point.z;
            span = Self { min: span.min.min(spot), max: span.max.max(spot) };
            nearest = nearest.min(point.z);
        }
        (nearest >= NEAR_PLANE - NEAR_PLANE_TOLERANCE).then_some(span)
    }

    /// The tangents that a picture needs to show all of it.
    #[inline]
    pub fn extent(&self) -> DVec2 {
        self.max.max(-self.min)
    }

    #[inline]
    pub fn height(&self) -> f64 {
        self.max.y - self.min.y
    }

    /// The same distance on each side of the picture's centre.
    #[inline]
    pub fn centred(extent: DVec2) -> Self {
        Self { min: -extent, max: extent }
    }

    /// For a span in which the picture runs from -1 to 1: its corners as shares of the picture, from
    /// the top left.
    #[inline]
    pub fn in_picture(self) -> [DVec2; 2] {
        let corners = [DVec2::new(self.min.x, -self.max.y), DVec2::new(self.max.x, -self.min.y)];
        corners.map(|corner| corner / 2.0 + 0.5)
    }

    #[inline]
    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    #[inline]
    pub fn contains(&self, spot: DVec2) -> bool {
        (spot.cmpge(self.min) & spot.cmple(self.max)).all()
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its size is negative on an axis where the two do not overlap.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// How far a spot lies outside, on the axis where that is furthest. Inside, it is 0 or less.
    #[inline]
    pub fn clearance(&self, spot: DVec2) -> f64 {
        (self.min - spot).max(spot - self.max).max_element()
    }
}
