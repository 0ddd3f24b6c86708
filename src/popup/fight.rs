//! The hits of a simulated fight, as the local player came to know of them.

use glam::{DVec3, Vec3};

use super::{EntityDescription, Hit};
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;

/// One hit, kept to 32 bytes because a mass battle has millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightHit {
    pub time: Ticks,
    /// Where it landed, relative to the fight's origin.
    pub offset: Vec3,
    pub amount: f32,
    /// An index into the fight's targets.
    pub target: u32,
    pub kind: HitKind,
    /// Whether the local player dealt it.
    pub is_own: bool,
    /// The place in the party of whoever dealt it, if a member did.
    pub source: Option<u8>,
}

#[derive(Debug)]
pub struct FightHits {
    pub origin: DVec3,
    /// They all lie at the origin, since each hit has a location of its own.
    pub targets: Vec<EntityDescription>,
    /// An index into the targets.
    pub local_player: u32,
    /// In time order.
    pub hits: Vec<FightHit>,
    /// Where the player's camera was at each time that hits arrived, in time order.
    pub cameras: Vec<(Ticks, DVec3)>,
}

impl FightHits {
    pub(super) fn hit(&self, number: usize) -> Hit {
        let FightHit { offset, amount, target, kind, is_own, .. } = self.hits[number];
        let location = (self.origin + offset.as_dvec3()).to_array().map(Some);
        Hit { amount: amount.into(), kind, entity: target, is_own, max_health: None, location }
    }

    pub(super) fn camera_at(&self, time: Ticks) -> Option<DVec3> {
        let index = self.cameras.partition_point(|&(recorded_at, _)| recorded_at < time);
        self.cameras.get(index).map(|&(_, location)| location)
    }
}
