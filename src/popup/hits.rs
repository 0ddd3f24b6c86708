//! Hits in time order, whether they are made up, simulated or read from a log.

use std::sync::Arc;

use curtaincall_runtime::popups::Side;
use glam::DVec3;

use super::{CastEntry, EntityKind, FightHits, Hit, LogCast, Stream, UnknownName};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitLog;

/// A source of hits. A hit's number is its index in time order.
#[derive(Clone, Debug, PartialEq)]
pub enum Hits {
    Stream(Arc<Stream>),
    Fight(Shared<FightHits>),
    Log { log: Shared<HitLog>, cast: Arc<LogCast> },
}

impl Hits {
    pub fn count(&self) -> usize {
        match self {
            Self::Stream(stream) => stream.count(),
            Self::Fight(fight) => fight.hits.len(),
            Self::Log { log, .. } => log.rows.len(),
        }
    }

    #[inline]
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
            Self::Log { log, cast } => cast.entries[log.rows[number].target as usize].entity,
        }
    }

    #[inline]
    pub fn hit(&self, number: usize) -> Hit {
        match self {
            Self::Stream(stream) => stream.hit(number),
            Self::Fight(fight) => fight.hit(number),
            Self::Log { log, cast } => {
                let row = &log.rows[number];
                let source = cast.entries[row.source as usize].entity;
                Hit {
                    amount: row.amount,
                    kind: row.kind(),
                    entity: self.entity(number),
                    is_own: match log.side(number) {
                        Some(side) => side == Side::Own,
                        None => Some(source) == cast.local_player,
                    },
                    max_health: log
                        .max_health(number)
                        .or_else(|| cast.unknown_health.filter(|_| !self.target(number).is_known)),
                    location: log.location(number),
                }
            }
        }
    }

    /// An index into [`Self::words`], if this hit's popup says a word in place of its amount.
    pub fn word(&self, number: usize) -> Option<u8> {
        self.log()?.rows[number].word()
    }

    pub fn words(&self) -> &[String] {
        self.log().map_or(&[], |log| &log.words)
    }

    pub fn log(&self) -> Option<&HitLog> {
        if let Self::Log { log, .. } = self { Some(log) } else { None }
    }

    /// The log's names that the scene lacks.
    pub fn unknown_names(&self) -> &[UnknownName] {
        if let Self::Log { cast, .. } = self { &cast.unknown } else { &[] }
    }

    /// Who was hit. Only a log has more individuals than entities.
    pub fn target(&self, number: usize) -> CastEntry {
        if let Self::Log { log, cast } = self {
            return cast.entries[log.rows[number].target as usize];
        }
        let entity = self.entity(number);
        let is_member = match self {
            Self::Fight(fight) => fight.targets[entity as usize].kind == EntityKind::Member,
            _ => false,
        };
        CastEntry { entity, individual: entity, may_be_several: false, is_member, is_known: true }
    }

    /// Whether the local player dealt it or took it.
    pub fn concerns_local_player(&self, number: usize) -> bool {
        let local_player = match self {
            Self::Stream(_) => None,
            Self::Fight(fight) => Some(fight.local_player),
            Self::Log { cast, .. } => cast.local_player,
        };
        self.hit(number).is_own || Some(self.entity(number)) == local_player
    }

    /// A number that tells who dealt a hit from all others, if the hit says.
    pub fn source(&self, number: usize) -> Option<u32> {
        match self {
            Self::Stream(stream) => Some(stream.source(number)),
            Self::Fight(fight) => fight.hits[number].source.map(u32::from),
            Self::Log { log, cast } => {
                let name = log.rows[number].source as usize;
                (name > 0).then(|| cast.entries[name].individual)
            }
        }
    }

    pub(super) fn side(&self, number: usize) -> Side {
        if let Some(side) = self.log().and_then(|log| log.side(number)) {
            return side;
        }
        let is_from_party = match self {
            Self::Log { log, cast } => cast.entries[log.rows[number].source as usize].is_member,
            _ => self.source(number).is_some(),
        };
        let is_from_party =
            (is_from_party || self.source(number).is_some()).then_some(is_from_party);
        Side::of(self.hit(number).is_own, is_from_party, self.target(number).is_member)
    }

    /// Where the camera was for a hit at this time, if the camera moves.
    pub(super) fn camera_at(&self, time: Ticks) -> Option<DVec3> {
        match self {
            Self::Fight(fight) => fight.camera_at(time),
            Self::Log { log, cast } if !cast.is_camera_placed => log.camera_at(time)?.location(),
            _ => None,
        }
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

    /// The numbers of at most `limit` hits, in order, one from each equal stretch.
    pub fn sample(&self, limit: usize) -> impl Iterator<Item = usize> + use<> {
        let (count, taken) = (self.count(), self.count().min(limit));
        (0..taken).map(move |index| {
            let [start, end] = [index, index + 1].map(|it| it * count / taken);
            // An even step could miss someone altogether, in a log where they take turns.
            let along = (index as f64 * std::f64::consts::SQRT_2).fract();
            start + (along * (end - start) as f64) as usize
        })
    }

    /// When the first and the last hit land.
    pub fn span(&self) -> Option<[Ticks; 2]> {
        let last = self.count().checked_sub(1)?;
        Some([self.time(0), self.time(last)])
    }
}
