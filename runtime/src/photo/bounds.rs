//! Boxes aligned with the axes.

use glam::{BVec3, DAffine3, DVec3};

use crate::rotation::Axes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    #[inline]
    pub fn at(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().map(Self::at).reduce(Self::union).unwrap_or(Self::at(DVec3::ZERO))
    }

    /// A box of this size that stands on the origin.
    #[inline]
    pub fn standing(size: DVec3) -> Self {
        let half = (size / 2.0).with_z(0.0);
        Self { min: -half, max: half.with_z(size.z) }
    }

    /// The box around a standing capsule, which is never lower than it is wide.
    #[inline]
    pub fn of_capsule(radius: f64, height: f64) -> Self {
        let diameter = 2.0 * radius;
        Self::standing(DVec3::new(diameter, diameter, height.max(diameter)))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn moved(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        Self { min: self.min * factor, max: self.max * factor }
    }

    /// The box around this one once it has turned.
    #[inline]
    pub fn turned(&self, axes: &Axes) -> Self {
        let centre = axes.world_from_local(self.centre());
        let extent = self.extent();
        let extent =
            axes.forward.abs() * extent.x + axes.right.abs() * extent.y + axes.up.abs() * extent.z;
        Self { min: centre - extent, max: centre + extent }
    }

    /// The box around this one once it has been moved, turned and scaled.
    #[inline]
    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let centre = transform.transform_point3(self.centre());
        let extent = transform.matrix3.abs() * self.extent();
        Self { min: centre - extent, max: centre + extent }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Half the size.
    #[inline]
    pub fn extent(&self) -> DVec3 {
        (self.max - self.min) / 2.0
    }

    /// Bits 0, 1 and 2 of a corner's index say whether it is high in X, Y and Z.
    #[inline]
    pub fn corners(&self) -> [DVec3; 8] {
        let is_high = |bits: usize| BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        std::array::from_fn(|bits| DVec3::select(is_high(bits), self.max, self.min))
    }
}
