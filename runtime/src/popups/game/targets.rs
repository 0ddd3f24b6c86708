//! Where a game says that the targets of its hits are now.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::DVec3;

use super::hit::QueuedHit;
use crate::Ticks;
use crate::popups::{Popup, TargetFinder};

/// It is `CcTarget` in the header.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// As its hits have it.
    pub id: u64,
    pub place: DVec3,
}

pub(super) type TargetPlaces = HashMap<u64, DVec3, FixedState>;

pub(super) struct TickedTargets<'a> {
    pub places: &'a TargetPlaces,
    /// This tick's hits, and the number of the first.
    pub batch: &'a [QueuedHit],
    pub first_hit: u32,
}

impl TargetFinder for TickedTargets<'_> {
    fn target_of(&self, popup: &Popup) -> Option<u64> {
        let queued = self.batch.get(popup.hit_number.checked_sub(self.first_hit)? as usize)?;
        Some(queued.hit.target).filter(|&id| id != 0)
    }

    fn place_of(&self, target: u64, _: Ticks) -> Option<DVec3> {
        self.places.get(&target).copied()
    }
}
