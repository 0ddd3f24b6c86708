//! The popups alive at a time. Playing costs only the new hits, and seeking only the live ones.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Combat, LIFETIME, Popup};
use crate::time::Ticks;

pub const MAX_LIVE: usize = 1 << 20;
/// Hits are applied this many at a time, which bounds the entities' buffers after a seek.
pub const HITS_PER_BATCH: usize = 1 << 16;

/// Popups, oldest first. Each keeps its serial number for life, so a renderer that remembers how
/// far it got need only read what is new.
#[derive(Debug)]
pub struct LivePopups {
    /// Serial numbers mean something only within one edition.
    edition: u64,
    first_serial: usize,
    popups: VecDeque<Popup>,
    /// The births of those that would be alive but for [`MAX_LIVE`].
    overflow: VecDeque<Ticks>,
}

impl Default for LivePopups {
    fn default() -> Self {
        static EDITIONS: AtomicU64 = AtomicU64::new(0);
        let edition = EDITIONS.fetch_add(1, Ordering::Relaxed);
        Self { edition, first_serial: 0, popups: VecDeque::new(), overflow: VecDeque::new() }
    }
}

impl LivePopups {
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn serials(&self) -> Range<usize> {
        self.first_serial..self.first_serial + self.popups.len()
    }

    pub fn get(&self, serial: usize) -> &Popup {
        &self.popups[serial - self.first_serial]
    }

    /// How many went early, because too many were alive.
    pub fn overflow(&self) -> usize {
        self.overflow.len()
    }

    pub fn push(&mut self, popup: Popup) {
        if self.popups.len() == MAX_LIVE {
            self.overflow.extend(self.popups.pop_front().map(|oldest| oldest.birth));
            self.first_serial += 1;
        }
        self.popups.push_back(popup);
    }

    fn remove_born_by(&mut self, time: Ticks) {
        // From the front, which touches less memory than a search does.
        while self.overflow.pop_front_if(|birth| *birth <= time).is_some() {}
        let expired = self.popups.iter().take_while(|popup| popup.birth <= time).count();
        self.popups.drain(..expired);
        self.first_serial += expired;
    }
}

#[derive(Debug)]
pub struct Playback {
    pub combat: Combat,
    live: LivePopups,
    now: Ticks,
    next_hit: usize,
}

impl Playback {
    pub fn new(combat: Combat) -> Self {
        Self { combat, live: LivePopups::default(), now: Ticks(i64::MIN), next_hit: 0 }
    }

    pub fn live(&self) -> &LivePopups {
        &self.live
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    /// The result depends on `now` alone, not on the times that came before.
    pub fn go_to(&mut self, now: Ticks) {
        if now < self.now {
            (self.live, self.next_hit) = (LivePopups::default(), 0);
        }
        self.now = now;
        self.live.remove_born_by(now - LIFETIME);
        let start = self.next_hit.max(self.combat.hits.count_until(now - LIFETIME));
        self.next_hit = self.combat.hits.count_until(now);
        for first in (start..self.next_hit).step_by(HITS_PER_BATCH) {
            let batch = self.combat.popups(first..self.next_hit.min(first + HITS_PER_BATCH));
            batch.filter(|(_, culled)| !culled).for_each(|(popup, _)| self.live.push(popup));
        }
    }

    /// From just before the first hit until the last popup is gone.
    pub fn span(&self) -> [Ticks; 2] {
        let [first, last] = self.combat.hits.span().unwrap_or_default();
        [Ticks::from_secs(first.secs().floor()), last + LIFETIME]
    }

    /// A time with something to see: a hit soon after the start has just landed.
    pub fn lively_time(&self) -> Ticks {
        let hits = &self.combat.hits;
        let Some([first, _]) = hits.span() else { return Ticks(0) };
        hits.time(hits.count_until(first + LIFETIME + LIFETIME) - 1) + Ticks(LIFETIME.0 / 5)
    }
}
