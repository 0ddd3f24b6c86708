//! What formations and fits need to know of a body.

use glam::DVec3;

use super::Bounds;

/// It is a trait so that the previewer's bodies, which carry whole models, are lined up without being
/// copied. Points are forward, right and up from the feet.
pub trait Physique {
    /// The capsule's radius. It spaces the line-up, also when there is a hull.
    fn radius(&self) -> f64;

    fn height(&self) -> f64;

    /// The box that the game's own fit frames.
    fn bounds(&self) -> Bounds;

    /// Whether that box stands for wings or weapons, which the other fits then keep in frame too.
    fn has_own_bounds(&self) -> bool;

    /// The corners of the posed model's convex hull at one moment of its clip. The camera is fitted
    /// to moment 0, and a body that has none there is its capsule.
    fn hull_at(&self, moment: usize) -> Option<&[DVec3]>;

    /// What the hulls are enlarged by.
    fn scale(&self) -> f64 {
        1.0
    }
}
