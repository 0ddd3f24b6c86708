//! The popups alive at a time. Playing costs only the new hits, and seeking only the live ones.

use std::collections::VecDeque;
use std::ops::Range;

use super::crowd::CrowdOutcome;
use super::{Batch, Combat, LivePopups, Popup};
use crate::base::time::Ticks;

/// Hits are applied this many at a time, which bounds the entities' buffers after a seek.
const HITS_PER_BATCH: usize = 1 << 16;

#[derive(Debug)]
pub struct Playback {
    pub combat: Combat,
    lifetime: Ticks,
    /// How long ago a popup that is still alive may have opened. Merging prolongs its life.
    max_age: Ticks,
    live: LivePopups,
    now: Ticks,
    /// The number of the first hit after `now`.
    next_hit: usize,
    /// Scratch space, kept so that a frame allocates nothing.
    batch: Batch,
}

impl Playback {
    pub fn new(combat: Combat, lifetime: Ticks) -> Self {
        Self {
            max_age: lifetime + combat.longest_merge(),
            combat,
            lifetime,
            live: LivePopups::default(),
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

    /// Plays or seeks to `now`. The result does not depend on the times that came before.
    pub fn go_to(&mut self, now: Ticks) {
        if now < self.now {
            self.live = LivePopups::default();
        }
        let Self { combat, live, batch, .. } = self;
        let expired_until = now - self.max_age;
        live.begin_step(expired_until);
        let is_playing_on = (expired_until..=now).contains(&self.now);
        let first_hit =
            if is_playing_on { self.next_hit } else { combat.hits.count_until(expired_until) };
        self.now = now;
        self.next_hit = combat.hits.count_until(now);

        for numbers in batches(first_hit..self.next_hit) {
            combat.collect(numbers, batch);
            for (popup, culled) in batch.iter().flatten() {
                let lane = match combat.outcome(popup) {
                    CrowdOutcome::Filtered => continue,
                    CrowdOutcome::Joins { popup: total } => {
                        live.rewrite(total, |total| combat.merged(total, popup));
                        continue;
                    }
                    CrowdOutcome::Replaces { lane, popup: old } => {
                        live.rewrite(old, |old| Popup { evicted: true, ..*old });
                        lane
                    }
                    CrowdOutcome::Opens { lane } => lane,
                };
                if !culled {
                    live.push(Popup { lane, ..*popup });
                }
            }
        }
    }

    /// Visits every popup there will be, in order, with its final total and whether it is culled.
    pub fn for_each_final<E>(
        &mut self,
        mut visit: impl FnMut(&Popup, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { combat, batch, .. } = self;
        let merge_window = combat.longest_merge();
        // A popup waits here until no later hit can join it.
        let mut waiting: VecDeque<(Popup, bool)> = VecDeque::new();
        for numbers in batches(0..combat.hits.count()) {
            combat.collect(numbers, batch);
            for &(popup, culled) in batch.iter().flatten() {
                while let Some((finished, culled)) =
                    waiting.pop_front_if(|(oldest, _)| oldest.opened + merge_window < popup.birth)
                {
                    visit(&finished, culled)?;
                }
                match combat.outcome(&popup) {
                    CrowdOutcome::Filtered => {}
                    CrowdOutcome::Opens { .. } | CrowdOutcome::Replaces { .. } => {
                        waiting.push_back((popup, culled));
                    }
                    CrowdOutcome::Joins { popup: first_hit } => {
                        if let Ok(index) =
                            waiting.binary_search_by_key(&first_hit, |(total, _)| total.hit_number)
                        {
                            let (total, _) = &mut waiting[index];
                            *total = combat.merged(total, &popup);
                        }
                    }
                }
            }
        }
        waiting.iter().try_for_each(|(popup, culled)| visit(popup, *culled))
    }

    /// From the whole second before the first hit until the last popup is gone.
    pub fn span(&self) -> [Ticks; 2] {
        let [first, last] = self.combat.hits.span().unwrap_or_default();
        [Ticks::from_secs(first.secs().floor()), last + self.lifetime]
    }

    /// An early time with popups to see: a fifth of a lifetime after the last hit of the first two
    /// lifetimes.
    pub fn lively_time(&self) -> Ticks {
        let hits = &self.combat.hits;
        let Some([first, _]) = hits.span() else { return Ticks(0) };
        let last_early_hit = hits.count_until(first + self.lifetime + self.lifetime) - 1;
        hits.time(last_early_hit) + Ticks(self.lifetime.0 / 5)
    }
}

fn batches(numbers: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = numbers.end;
    numbers.step_by(HITS_PER_BATCH).map(move |first| first..end.min(first + HITS_PER_BATCH))
}
