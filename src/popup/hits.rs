//! Hits in time order, whether they are made up, simulated or read from a log.

use std::sync::Arc;

use glam::DVec3;

use super::{FightHits, Stream};
use crate::base::time::Ticks;
use crate::formats::hit_log::{HitKind, HitLog};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub amount: f64,
    pub kind: HitKind,
    /// Who was hit, as an index into the combat's entities.
    pub entity: u32,
    /// Whether the local player dealt it.
    pub is_own: bool,
    /// Replaces the entity's own, where a log gives it.
    pub max_health: Option<f64>,
    /// Each coordinate that is given replaces the entity's own.
    pub location: [Option<f64>; 3],
}

/// A source of hits. A hit's number is its index in time order.
#[derive(Clone, Debug, PartialEq)]
pub enum Hits {
    Stream(Stream),
    Fight(Arc<FightHits>),
    Log {
        log: Arc<HitLog>,
        /// The entity that each of the log's names means.
        entity_of_name: Vec<u32>,
        /// The local player's entity, if the party has that member.
        local_player: Option<u32>,
    },
}

impl Hits {
    pub fn count(&self) -> usize {
        match self {
            Self::Stream(stream) => stream.count(),
            Self::Fight(fight) => fight.hits.len(),
            Self::Log { log, .. } => log.rows.len(),
        }
    }

    pub fn time(&self, number: usize) -> Ticks {
        match self {
            Self::Stream(stream) => stream.time(number),
            Self::Fight(fight) => fight.hits[number].time,
            Self::Log { log, .. } => Ticks::from_secs(log.rows[number].time),
        }
    }

    pub fn entity(&self, number: usize) -> u32 {
        match self {
            Self::Stream(stream) => stream.entity(number),
            Self::Fight(fight) => fight.hits[number].target,
            Self::Log { log, entity_of_name, .. } => {
                entity_of_name[log.rows[number].target as usize]
            }
        }
    }

    pub fn hit(&self, number: usize) -> Hit {
        match self {
            Self::Stream(stream) => stream.hit(number),
            Self::Fight(fight) => fight.hit(number),
            Self::Log { log, entity_of_name, local_player } => {
                let row = &log.rows[number];
                let source = entity_of_name[row.source as usize];
                Hit {
                    amount: row.amount,
                    kind: row.kind,
                    entity: self.entity(number),
                    is_own: Some(source) == *local_player,
                    max_health: log.max_health(number),
                    location: log.location(number),
                }
            }
        }
    }

    /// Which of a log's names was hit. This tells apart the targets that the scene does not know,
    /// which share one entity.
    pub(super) fn target_name_index(&self, number: usize) -> u32 {
        match self {
            Self::Stream(_) | Self::Fight(_) => 0,
            Self::Log { log, .. } => log.rows[number].target,
        }
    }

    /// Where the camera was for a hit at this time, if the camera moves.
    pub(super) fn camera_at(&self, time: Ticks) -> Option<DVec3> {
        if let Self::Fight(fight) = self { fight.camera_at(time) } else { None }
    }

    /// How many hits have landed by `time`. The search is written out because a stream has no slice.
    pub fn count_until(&self, time: Ticks) -> usize {
        let (mut low, mut high) = (0, self.count());
        while low < high {
            let middle = low.midpoint(high);
            if self.time(middle) <= time { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The numbers of at most `limit` hits, spread evenly.
    pub fn sample(&self, limit: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.count()).step_by(self.count().div_ceil(limit).max(1))
    }

    /// When the first and the last hit land.
    pub fn span(&self) -> Option<[Ticks; 2]> {
        let last = self.count().checked_sub(1)?;
        Some([self.time(0), self.time(last)])
    }
}
