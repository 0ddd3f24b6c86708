//! The hits of a simulated fight, as the local player came to know of them.

use glam::{DVec3, Vec3};

use super::Hit;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightTarget {
    pub radius: f64,
    pub max_health: f64,
    /// Its place among the scene's enemy types. A member has none.
    pub enemy_type: Option<usize>,
}

/// Kept to 32 bytes, since a mass battle has millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightHit {
    pub time: Ticks,
    /// From the fight's origin.
    pub offset: Vec3,
    pub amount: f32,
    pub target: u32,
    pub kind: HitKind,
    pub is_own: bool,
}

#[derive(Debug)]
pub struct FightHits {
    pub origin: DVec3,
    pub targets: Vec<FightTarget>,
    pub hits: Vec<FightHit>,
    /// Where the player's camera was at each time that hits came.
    pub cameras: Vec<(Ticks, DVec3)>,
}

/// A recording never changes, so identity stands in for comparing its hits.
impl PartialEq for FightHits {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl FightHits {
    pub fn hit(&self, number: usize) -> Hit {
        let FightHit { offset, amount, target, kind, is_own, .. } = self.hits[number];
        let location = (self.origin + offset.as_dvec3()).to_array().map(Some);
        Hit { amount: amount.into(), kind, entity: target, is_own, max_health: None, location }
    }

    pub fn camera_at(&self, time: Ticks) -> Option<DVec3> {
        let first = self.cameras.partition_point(|&(at, _)| at < time);
        self.cameras.get(first).map(|&(_, location)| location)
    }
}
