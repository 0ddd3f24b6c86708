//! The popups alive at a time. Playing costs only the new hits, and seeking only the live ones.

use std::collections::VecDeque;
use std::ops::Range;

use curtaincall_runtime::popups::{
    Arranger, CrowdOutcome, LaneProgress, Surroundings, TargetFinder, start_of_round,
};
use glam::DVec3;

use super::{Batch, Combat, FightHits, Hits, LivePopups, Popup, Projector, Sight, Styling, Tracks};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::world::View;

/// Hits are applied this many at a time, which bounds the entities' buffers after a seek.
const HITS_PER_BATCH: usize = 1 << 16;

#[derive(Debug)]
pub struct Playback {
    pub combat: Combat,
    lifetime: Ticks,
    /// How long ago a popup that is still alive may have opened. Merging prolongs its life.
    max_age: Ticks,
    sight: Option<Shared<Sight>>,
    arranger: Arranger,
    now: Ticks,
    /// The number of the first hit after `now`.
    next_hit: usize,
    /// What the last step left out: the popups that distance culled, and how many hits the settings hid.
    pub culled: Vec<Popup>,
    pub filtered_count: u64,
    /// Scratch space, kept so that a frame allocates nothing.
    batch: Batch,
}

impl Playback {
    /// Popups are spread only with a `sight`, which says where there is room.
    pub fn new(combat: Combat, sight: Option<Shared<Sight>>) -> Self {
        let lifetime = combat.looks.longest_lifetime();
        Self {
            max_age: lifetime + combat.crowd.rules.longest_merge,
            arranger: Arranger::new(LivePopups::default(), sight.as_ref().map(|_| &**combat.looks)),
            sight,
            combat,
            lifetime,
            now: Ticks(i64::MIN),
            next_hit: 0,
            culled: Vec::new(),
            filtered_count: 0,
            batch: Batch::new(),
        }
    }

    /// The same hits on the same screen, with other popups.
    pub fn restyled(&self, styling: Styling) -> Self {
        Self::new(self.combat.restyled(styling), self.sight.clone())
    }

    pub fn sight(&self) -> Option<&Shared<Sight>> {
        self.sight.as_ref()
    }

    /// The longest that a popup can stay after it opens.
    pub fn max_age(&self) -> Ticks {
        self.max_age
    }

    pub fn live(&self) -> &LivePopups {
        self.arranger.live()
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    /// For the popups as they are now.
    pub fn projector(&self, view: &View) -> Projector {
        let looks = &self.combat.looks;
        Projector::new(view, looks).with_lanes(LaneProgress::of(self.live(), looks, self.now))
    }

    /// Plays or seeks to `now`. The result does not depend on the times that came before.
    pub fn go_to(&mut self, now: Ticks) {
        let expired_until = now - self.max_age;
        if !(expired_until..=now).contains(&self.now) {
            self.seek(now < self.now, expired_until);
        }
        let first_hit = std::mem::replace(&mut self.next_hit, self.combat.hits.count_until(now));
        self.now = now;
        let Self { combat, sight, arranger, next_hit, batch, culled, filtered_count, .. } = self;
        culled.clear();
        *filtered_count = (*next_hit - first_hit) as u64;
        arranger.step(expired_until, |arranger| {
            for numbers in batches(first_hit..*next_hit) {
                combat.collect(numbers, batch);
                for (popup, is_culled) in batch.iter().flatten() {
                    let surroundings = || {
                        let moment =
                            sight.as_ref().expect("nothing spreads with no sight").at(popup.birth);
                        let advances = &combat.looks.glyphs().advances;
                        Surroundings {
                            looks: &combat.looks,
                            advances,
                            view: &moment.view,
                            covered: &moment.covered,
                            bodies: &moment.bodies,
                        }
                    };
                    let outcome = combat.crowd.outcome(popup.hit_number);
                    *filtered_count -= u64::from(outcome != CrowdOutcome::Filtered);
                    if *is_culled
                        && matches!(
                            outcome,
                            CrowdOutcome::Opens { .. } | CrowdOutcome::Replaces { .. }
                        )
                    {
                        culled.push(*popup);
                    }
                    arranger.take(
                        popup,
                        &combat.looks,
                        outcome,
                        *is_culled,
                        |total| combat.style_of_total(popup, total),
                        surroundings,
                    );
                }
            }
        });
        self.follow_targets();
    }

    /// Only in a fight does anyone move.
    fn follow_targets(&mut self) {
        if let (Hits::Fight(fight), Some(sight)) = (&self.combat.hits, &self.sight) {
            self.arranger.follow(
                &self.combat.looks,
                self.now,
                &TrackedTargets(fight, &sight.tracks),
            );
        }
    }

    /// Skips the hits that can no longer matter.
    fn seek(&mut self, is_backward: bool, expired_until: Ticks) {
        let first_live = self.combat.hits.count_until(expired_until);
        let first_hit =
            if self.arranger.spreads() { start_of_round(first_live) } else { first_live };
        if is_backward || first_hit > self.next_hit {
            self.next_hit = first_hit;
            self.arranger.clear();
        }
    }

    /// Visits every popup that these hits open, in order, with its final total and whether it is culled.
    pub fn for_each_final<E>(
        &mut self,
        hit_numbers: Range<usize>,
        mut visit: impl FnMut(&Popup, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { combat, batch, .. } = self;
        let merge_window = combat.crowd.rules.longest_merge;
        // A popup waits here until no later hit can join it.
        let mut waiting: VecDeque<(Popup, bool)> = VecDeque::new();
        for numbers in batches(hit_numbers) {
            combat.collect(numbers, batch);
            for &(popup, culled) in batch.iter().flatten() {
                while let Some((finished, culled)) =
                    waiting.pop_front_if(|(oldest, _)| oldest.opened + merge_window < popup.birth)
                {
                    visit(&finished, culled)?;
                }
                match combat.crowd.outcome(popup.hit_number) {
                    CrowdOutcome::Filtered => {}
                    CrowdOutcome::Opens { .. } | CrowdOutcome::Replaces { .. } => {
                        waiting.push_back((popup, culled));
                    }
                    CrowdOutcome::Joins { popup: first_hit } => {
                        if let Ok(index) =
                            waiting.binary_search_by_key(&first_hit, |(total, _)| total.hit_number)
                        {
                            let (total, _) = &mut waiting[index];
                            *total = total.joined_by(&popup, &combat.looks, |sum| {
                                combat.style_of_total(&popup, sum)
                            });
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

struct TrackedTargets<'a>(&'a FightHits, &'a Tracks);

impl TargetFinder for TrackedTargets<'_> {
    fn target_of(&self, popup: &Popup) -> Option<u64> {
        Some(self.0.hits[popup.hit_number as usize].target.into())
    }

    fn place_of(&self, target: u64, time: Ticks) -> Option<DVec3> {
        self.1.place_at(target as u32, time)
    }
}

fn batches(numbers: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let end = numbers.end;
    numbers.step_by(HITS_PER_BATCH).map(move |first| first..end.min(first + HITS_PER_BATCH))
}
