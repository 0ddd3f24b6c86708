//! Merging, stacking, capping and filtering.
//!
//! What becomes of a hit depends on all the hits before it. One linear pass therefore decides every
//! hit's role in advance, and a seek then needs only the hits of the live window.

use smallvec::SmallVec;

use super::Hits;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;
use crate::scene::{CrowdSettings, MAX_PER_TARGET, PopupOverrides, PopupSettings};

/// Popups are named by the number of their first hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrowdOutcome {
    Filtered,
    Opens {
        lane: u8,
    },
    /// Opens in the lane of a popup that must go to make room.
    Replaces {
        lane: u8,
        popup: u32,
    },
    Joins {
        popup: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct CrowdRules {
    /// For each entity: its merge window, and how many popups it may have, or 0 for any number.
    entities: Vec<(Ticks, usize)>,
    lifetime: Ticks,
    criticals_only: bool,
    pub own_only: bool,
}

impl CrowdRules {
    pub fn new(settings: &PopupSettings, entities: &[&PopupOverrides]) -> Self {
        let CrowdSettings { merge_window, cap, stack, criticals_only, own_only } = settings.crowd;
        let rules_of = |own: &&PopupOverrides| {
            let cap = own.cap.unwrap_or(cap) as usize;
            (
                Ticks::from_secs(own.merge_window.unwrap_or(merge_window)),
                if stack && cap == 0 { MAX_PER_TARGET } else { cap },
            )
        };
        let lifetime = Ticks::from_secs(settings.motion.lifetime);
        Self {
            entities: entities.iter().map(rules_of).collect(),
            lifetime,
            criticals_only,
            own_only,
        }
    }

    pub fn longest_merge(&self) -> Ticks {
        self.entities.iter().map(|&(window, _)| window).max().unwrap_or_default()
    }

    fn change_nothing(&self) -> bool {
        !self.criticals_only
            && !self.own_only
            && self.entities.iter().all(|&rules| rules == (Ticks(0), 0))
    }
}

#[derive(Debug)]
pub struct CrowdPlan {
    pub rules: CrowdRules,
    /// Empty while the rules change nothing.
    roles: Vec<CrowdOutcome>,
}

impl CrowdPlan {
    pub fn new(rules: CrowdRules, hits: &Hits) -> Self {
        let count = if rules.change_nothing() { 0 } else { hits.count() };
        let stranger = rules.entities.len().saturating_sub(1);
        let mut targets: Vec<Target> = Vec::new();
        let decide = |number| {
            let hit = hits.hit(number);
            if (rules.criticals_only && hit.kind != HitKind::Critical)
                || (rules.own_only && !hit.is_own)
            {
                return CrowdOutcome::Filtered;
            }
            let entity = hit.entity as usize;
            let target =
                entity + if entity == stranger { hits.target_name(number) as usize } else { 0 };
            if target >= targets.len() {
                targets.resize_with(target + 1, Target::default);
            }
            let (window, limit) = rules.entities[entity];
            let time = hits.time(number);
            let shown = Shown { popup: number as u32, ends: time + rules.lifetime };
            targets[target].take(shown, time, hit.kind == HitKind::Heal, window, limit)
        };
        Self { roles: (0..count).map(decide).collect(), rules }
    }

    pub fn role(&self, hit_number: u32) -> CrowdOutcome {
        self.roles.get(hit_number as usize).copied().unwrap_or(CrowdOutcome::Opens { lane: 0 })
    }
}

#[derive(Clone, Copy)]
struct Shown {
    popup: u32,
    ends: Ticks,
}

/// A popup that later hits may join.
#[derive(Clone, Copy)]
struct Total {
    shown: Shown,
    closes: Ticks,
    lane: usize,
}

#[derive(Default)]
struct Target {
    /// Damage and healing are totalled apart.
    totals: [Option<Total>; 2],
    lanes: SmallVec<[Shown; 2]>,
}

impl Target {
    /// `shown` is the popup that this hit would open.
    fn take(
        &mut self,
        shown: Shown,
        time: Ticks,
        is_heal: bool,
        window: Ticks,
        limit: usize,
    ) -> CrowdOutcome {
        let total = &mut self.totals[usize::from(is_heal)];
        if let Some(total) = total
            .as_mut()
            .filter(|total| window > Ticks(0) && time <= total.closes && time < total.shown.ends)
            && self.lanes.get(total.lane).is_none_or(|lane| lane.popup == total.shown.popup)
        {
            total.shown.ends = shown.ends;
            if let Some(lane) = self.lanes.get_mut(total.lane) {
                *lane = total.shown;
            }
            return CrowdOutcome::Joins { popup: total.shown.popup };
        }

        let free = self.lanes.iter().position(|lane| lane.ends <= time);
        let new = (self.lanes.len() < limit).then_some(self.lanes.len());
        let oldest = || (0..self.lanes.len()).min_by_key(|&lane| self.lanes[lane].ends);
        let lane = free.or(new).or_else(oldest).unwrap_or(0);
        *total = Some(Total { shown, closes: time + window, lane });
        let before = self.lanes.get_mut(lane).map(|before| std::mem::replace(before, shown));
        if before.is_none() && limit > 0 {
            self.lanes.push(shown);
        }
        match before.filter(|before| before.ends > time) {
            Some(before) => CrowdOutcome::Replaces { lane: lane as u8, popup: before.popup },
            None => CrowdOutcome::Opens { lane: lane as u8 },
        }
    }
}
