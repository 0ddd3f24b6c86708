//! The popups alive at a time. Playing costs only the new hits, and seeking only the live ones.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Batch, Combat, CrowdOutcome, LivePopups, Popup};
use crate::base::time::Ticks;

/// Hits are applied this many at a time, which bounds the entities' buffers after a seek.
const HITS_PER_BATCH: usize = 1 << 16;

fn batches(numbers: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    numbers
        .clone()
        .step_by(HITS_PER_BATCH)
        .map(move |first| first..numbers.end.min(first + HITS_PER_BATCH))
}

#[derive(Debug)]
pub struct Playback {
    pub combat: Combat,
    lifetime: Ticks,
    /// How long ago a popup that is still alive may have opened.
    memory: Ticks,
    live: LivePopups,
    now: Ticks,
    next_hit: usize,
    /// Kept between frames for its memory.
    batch: Batch,
}

impl Playback {
    pub fn new(combat: Combat, lifetime: Ticks) -> Self {
        let (memory, live) = (lifetime + combat.longest_merge(), LivePopups::default());
        Self {
            combat,
            lifetime,
            memory,
            live,
            now: Ticks(i64::MIN),
            next_hit: 0,
            batch: Batch::new(),
        }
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
            self.live = LivePopups::default();
        }
        let Self { combat, live, batch, .. } = self;
        let horizon = now - self.memory;
        live.begin_step(horizon);
        let start = if (horizon..=now).contains(&self.now) {
            self.next_hit
        } else {
            combat.hits.count_until(horizon)
        };
        (self.now, self.next_hit) = (now, combat.hits.count_until(now));
        for numbers in batches(start..self.next_hit) {
            combat.collect(numbers, batch);
            for (popup, culled) in batch.iter().flatten() {
                let role = combat.role(popup);
                match role {
                    CrowdOutcome::Joins { popup: total } => {
                        live.rewrite(total, |total| combat.merged(total, popup))
                    }
                    CrowdOutcome::Replaces { popup: old, .. } => {
                        live.rewrite(old, |old| Popup { evicted: true, ..*old })
                    }
                    CrowdOutcome::Filtered | CrowdOutcome::Opens { .. } => {}
                }
                if let (CrowdOutcome::Opens { lane } | CrowdOutcome::Replaces { lane, .. }, false) =
                    (role, culled)
                {
                    live.push(Popup { lane, ..*popup });
                }
            }
        }
    }

    /// Every popup there will be, in order, with its final total and whether it is culled.
    pub fn for_each_final<E>(
        &mut self,
        mut visit: impl FnMut(&Popup, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { combat, batch, .. } = self;
        let window = combat.longest_merge();
        let mut open: VecDeque<(Popup, bool)> = VecDeque::new();
        for numbers in batches(0..combat.hits.count()) {
            combat.collect(numbers, batch);
            for &(popup, culled) in batch.iter().flatten() {
                while let Some((closed, culled)) =
                    open.pop_front_if(|(first, _)| first.opened + window < popup.birth)
                {
                    visit(&closed, culled)?;
                }
                match combat.role(&popup) {
                    CrowdOutcome::Filtered => {}
                    CrowdOutcome::Opens { .. } | CrowdOutcome::Replaces { .. } => {
                        open.push_back((popup, culled))
                    }
                    CrowdOutcome::Joins { popup: total } => {
                        if let Ok(index) =
                            open.binary_search_by_key(&total, |(popup, _)| popup.hit_number)
                        {
                            open[index].0 = combat.merged(&open[index].0, &popup);
                        }
                    }
                }
            }
        }
        open.iter().try_for_each(|(popup, culled)| visit(popup, *culled))
    }

    /// From just before the first hit until the last popup is gone.
    pub fn span(&self) -> [Ticks; 2] {
        let [first, last] = self.combat.hits.span().unwrap_or_default();
        [Ticks::from_secs(first.secs().floor()), last + self.lifetime]
    }

    /// A time with something to see: a hit soon after the start has just landed.
    pub fn lively_time(&self) -> Ticks {
        let hits = &self.combat.hits;
        let Some([first, _]) = hits.span() else { return Ticks(0) };
        hits.time(hits.count_until(first + self.lifetime + self.lifetime) - 1)
            + Ticks(self.lifetime.0 / 5)
    }
}
