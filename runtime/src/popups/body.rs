//! Whoever stands in the fight, as far as it bears on where a popup may go.

use glam::{DVec3, Vec2};

/// An upright capsule. It is `CcBody` in the header.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StandingBody {
    pub centre: DVec3,
    /// Its radius, and half of its height.
    pub half_size: Vec2,
    /// It is 0 for an enemy.
    pub is_member: u32,
}
