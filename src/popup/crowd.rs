//! Merging, stacking, capping and filtering, which keep a crowd of popups readable.
//!
//! What becomes of a hit depends on all the hits before it. One linear pass therefore decides every
//! hit's outcome in advance, and a seek then needs only the hits whose popups are still alive.

use smallvec::SmallVec;

use super::looks::Variants;
use super::namesakes::Namesakes;
use super::targets::{EntityDescription, Targets};
use super::{Hits, Looks, Spelling};
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;
use crate::scene::{CrowdSettings, MAX_PER_TARGET};

/// What becomes of one hit. A popup is known by the number of its first hit, and a lane is a place
/// in its target's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CrowdOutcome {
    /// A filter hides the hit.
    Filtered,
    /// The hit opens a popup in a free lane.
    Opens { lane: u8 },
    /// The hit opens a popup in the lane of `popup`, which goes to make room.
    Replaces { lane: u8, popup: u32 },
    /// The hit adds to the total that `popup` shows.
    Joins { popup: u32 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct EntityRules {
    shows_popups: bool,
    /// Zero merges nothing.
    merge_window: Ticks,
    /// Zero allows any number of popups, and keeps no lanes.
    max_lanes: usize,
    /// It bears on how far apart two hits may be and still land on one enemy.
    radius: f64,
}

/// What the plan needs to know of the popups of one variant, whichever tier they reach.
#[derive(Clone, Copy, Debug, PartialEq)]
struct VariantRules {
    longest_lifetime: Ticks,
    has_number: bool,
}

/// All the settings that a [`CrowdPlan`] depends on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct CrowdRules {
    entities: Vec<EntityRules>,
    variants: Vec<VariantRules>,
    merge_targets: bool,
    hide_zero: bool,
    criticals_only: bool,
    pub own_only: bool,
}

impl CrowdRules {
    pub fn new(looks: &Looks, variant_count: usize, targets: &Targets) -> Self {
        let settings = &looks.settings;
        let CrowdSettings { merge_window, cap, stack, .. } = settings.crowd;
        let of_variant = |variant: usize| {
            let spellings = looks.spellings_of(variant as u16).iter();
            let lifetime =
                |spelling: &Spelling| looks.animations[usize::from(spelling.look)].lifetime;
            VariantRules {
                longest_lifetime: spellings.clone().map(lifetime).max().unwrap_or_default(),
                has_number: spellings.clone().any(|spelling| spelling.has_number),
            }
        };
        let rules_of = |&EntityDescription { kind, radius, .. }: &EntityDescription| {
            let overrides = targets.overrides(kind, settings);
            let cap = overrides.cap.unwrap_or(cap) as usize;
            EntityRules {
                shows_popups: overrides.enable.unwrap_or(settings.enable),
                merge_window: Ticks::from_secs(overrides.merge_window.unwrap_or(merge_window)),
                max_lanes: if stack && cap == 0 { MAX_PER_TARGET } else { cap },
                radius,
            }
        };
        let entities = targets.entities.iter().map(rules_of).collect();
        let variants = (0..variant_count).map(of_variant).collect();
        let CrowdSettings { merge_targets, hide_zero, criticals_only, own_only, .. } =
            settings.crowd;
        Self { entities, variants, merge_targets, hide_zero, criticals_only, own_only }
    }

    pub fn longest_merge(&self) -> Ticks {
        self.entities.iter().map(|rules| rules.merge_window).max().unwrap_or_default()
    }

    pub fn are_all_off(&self) -> bool {
        !self.criticals_only
            && !self.hide_zero
            && !self.own_only
            && self
                .entities
                .iter()
                .all(|rules| rules.merge_window == Ticks(0) && rules.max_lanes == 0)
    }
}

/// The outcome of every hit.
#[derive(Debug)]
pub(super) struct CrowdPlan {
    pub rules: CrowdRules,
    /// By hit number. With all rules off this is empty, so the usual case costs nothing.
    outcomes: Vec<CrowdOutcome>,
}

impl CrowdPlan {
    pub fn new(rules: CrowdRules, hits: &Hits, variants: &Variants) -> Self {
        let count = if rules.are_all_off() { 0 } else { hits.count() };
        let mut stacks: Vec<TargetStack> = Vec::new();
        let mut stacks_by_source: Vec<TargetStack> = Vec::new();
        let mut namesakes = Namesakes::<TargetStack>::default();
        let decide = |number| {
            let hit = hits.hit(number);
            let variant = variants.of_hit(number);
            let VariantRules { longest_lifetime, has_number } =
                rules.variants[usize::from(variant)];
            let target = hits.target(number);
            let target_rules = rules.entities[target.entity as usize];
            if !target_rules.shows_popups
                || (rules.hide_zero && has_number && hit.amount.round() == 0.0)
                || (rules.criticals_only && hit.kind != HitKind::Critical)
                || (rules.own_only && !hit.is_own)
            {
                return CrowdOutcome::Filtered;
            }

            let time = hits.time(number);
            let popup = PlannedPopup { first_hit: number as u32, ends: time + longest_lifetime };
            let stack = if rules.merge_targets && !target.is_member {
                entry(&mut stacks_by_source, hits.source(number).map_or(0, |source| source + 1))
            } else if target.may_be_several && hit.location != [None; 3] {
                let place = hit.location.map(Option::unwrap_or_default).into();
                namesakes.hit(target.individual, target_rules.radius, place, [time, popup.ends])
            } else {
                entry(&mut stacks, target.individual)
            };
            // A word is no part of any total.
            let which_total = has_number.then_some((variant, hit.kind == HitKind::Heal));
            stack.take_hit(popup, time, which_total, target_rules)
        };
        Self { outcomes: (0..count).map(decide).collect(), rules }
    }

    pub fn outcome(&self, hit_number: u32) -> CrowdOutcome {
        self.outcomes.get(hit_number as usize).copied().unwrap_or(CrowdOutcome::Opens { lane: 0 })
    }
}

fn entry(stacks: &mut Vec<TargetStack>, index: u32) -> &mut TargetStack {
    stacks.resize_with(stacks.len().max(index as usize + 1), TargetStack::default);
    &mut stacks[index as usize]
}

/// A variant, and whether its hits are heals. Each has a total of its own, so fire never adds to ice.
type TotalKind = (u16, bool);

#[derive(Clone, Copy)]
struct PlannedPopup {
    first_hit: u32,
    ends: Ticks,
}

/// A popup that later hits may join.
#[derive(Clone, Copy)]
struct RunningTotal {
    kind: TotalKind,
    popup: PlannedPopup,
    open_until: Ticks,
    lane: usize,
}

/// The popups on one target, at the moment that the plan has reached.
#[derive(Default)]
struct TargetStack {
    totals: SmallVec<[RunningTotal; 2]>,
    /// The latest popup in each lane. A lane is free again once its popup has ended.
    lanes: SmallVec<[PlannedPopup; 2]>,
}

impl TargetStack {
    /// `popup` is the one that the hit opens, unless it joins another.
    fn take_hit(
        &mut self,
        popup: PlannedPopup,
        time: Ticks,
        which_total: Option<TotalKind>,
        rules: EntityRules,
    ) -> CrowdOutcome {
        if rules.merge_window > Ticks(0)
            && let Some(which_total) = which_total
            && let Some(first_hit) = self.join_total(which_total, time, popup.ends)
        {
            return CrowdOutcome::Joins { popup: first_hit };
        }

        let lane = self.choose_lane(time, rules.max_lanes);
        if let Some(kind) = which_total {
            self.totals.retain(|total| total.kind != kind && total.open_until >= time);
            let open_until = time + rules.merge_window;
            self.totals.push(RunningTotal { kind, popup, open_until, lane });
        }
        if let Some(occupant) = self.lanes.get_mut(lane) {
            let previous = std::mem::replace(occupant, popup);
            if previous.ends > time {
                return CrowdOutcome::Replaces { lane: lane as u8, popup: previous.first_hit };
            }
        } else if rules.max_lanes > 0 {
            self.lanes.push(popup);
        }
        CrowdOutcome::Opens { lane: lane as u8 }
    }

    /// If a hit at `time` may still join the total, makes it last until `ends` and returns its popup.
    fn join_total(&mut self, which_total: TotalKind, time: Ticks, ends: Ticks) -> Option<u32> {
        let total = self.totals.iter_mut().find(|total| total.kind == which_total)?;
        if time > total.open_until || time >= total.popup.ends {
            return None;
        }
        if let Some(occupant) = self.lanes.get_mut(total.lane) {
            let was_replaced = occupant.first_hit != total.popup.first_hit;
            if was_replaced {
                return None;
            }
            occupant.ends = ends;
        }
        total.popup.ends = ends;
        Some(total.popup.first_hit)
    }

    /// The lowest free lane, or else a new one, or else the one whose popup ends soonest.
    fn choose_lane(&self, time: Ticks, max_lanes: usize) -> usize {
        let lanes = &self.lanes;
        match lanes.iter().position(|occupant| occupant.ends <= time) {
            Some(free) => free,
            None if lanes.len() < max_lanes => lanes.len(),
            None => (0..lanes.len()).min_by_key(|&lane| lanes[lane].ends).unwrap_or(0),
        }
    }
}
