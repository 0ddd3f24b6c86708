//! The round block that a raised member stands on.

use glam::DVec3;

use super::{Body, Footing};

/// It reaches down into the ground, so a slope leaves no gap under it.
#[derive(Clone, Copy, Debug)]
pub struct Riser {
    /// The middle of its top.
    pub top: DVec3,
    pub radius: f64,
}

impl Riser {
    /// `lift` is how far feet are above what they stand on.
    pub fn under(footing: Footing, body: &Body, lift: f64) -> Option<Self> {
        (footing.riser > 0.0)
            .then(|| Self { top: footing.feet - DVec3::Z * lift.max(0.0), radius: body.radius })
    }

    /// Whether the line from `start` to `end` passes through it.
    pub fn blocks(&self, start: DVec3, end: DVec3) -> bool {
        let [start, end] = [start, end].map(|it| it - self.top);
        if start.z.min(end.z) >= 0.0 {
            return false;
        }
        // Only the part of the line that is lower than the top can.
        let at_top = || start.lerp(end, start.z / (start.z - end.z));
        let [from, to] = [start, end].map(|it| if it.z > 0.0 { at_top() } else { it }.truncate());
        let along = (-from.dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE))
            .clamp(0.0, 1.0);
        from.lerp(to, along).length() < self.radius
    }
}
