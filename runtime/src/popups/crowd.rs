//! Merging, stacking, capping and filtering, which keep a crowd of popups readable.
//!
//! What becomes of a hit depends on the hits before it, and never on a later one.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{CrowdData, EntitySettings, Handling, HitKind};
use crate::Ticks;

/// The most popups that a cap or a stack can hold on one target.
pub const MAX_PER_TARGET: usize = 32;
/// With fewer stacks than this, forgetting is not worth a pass over them.
const FEWEST_STACKS_PRUNED: usize = 256;
/// A stack starts with room for this many, so that an unusual flurry of hits does not allocate.
const ROOM_FOR_TOTALS: usize = 8;

/// What becomes of one hit. A popup is known by the number of its first hit, and a line is a place
/// in its target's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrowdOutcome {
    /// A filter hides the hit.
    Filtered,
    /// The hit opens a popup in a free line.
    Opens { line: u8 },
    /// The hit opens a popup in the line of `popup`, which goes to make room.
    Replaces { line: u8, popup: u32 },
    /// The hit adds to the total that `popup` shows.
    Joins { popup: u32 },
}

/// What a crowd needs to know of a target's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StackRules {
    shows_popups: bool,
    /// Zero merges nothing.
    pub merge_window: Ticks,
    /// Zero allows any number of popups, and keeps no lines.
    max_lines: usize,
}

impl StackRules {
    #[inline]
    pub fn new(target: &EntitySettings, crowd: &CrowdData) -> Self {
        Self {
            shows_popups: target.enable,
            merge_window: Ticks::from_secs(target.merge_window),
            max_lines: if crowd.stack && target.cap == 0 {
                MAX_PER_TARGET
            } else {
                target.cap.into()
            },
        }
    }

    #[inline]
    fn under(self, Handling { hide, merge_window, lane }: Handling) -> Self {
        Self {
            shows_popups: self.shows_popups && !hide,
            merge_window: merge_window.map_or(self.merge_window, Ticks::from_secs),
            // A lane makes room in its own way.
            max_lines: if lane.is_some() { 0 } else { self.max_lines },
        }
    }

    /// Whether a hit's popup depends on the target's others.
    #[inline]
    pub fn keeps_a_stack(&self) -> bool {
        self.merge_window > Ticks(0) || self.max_lines > 0
    }
}

/// What a crowd needs to know of a hit's rules. The first two hold whichever tier its popup reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassRules {
    pub longest_lifetime: Ticks,
    pub has_number: bool,
    pub handling: Handling,
}

/// What a crowd needs to know of a hit.
#[derive(Clone, Copy, Debug)]
pub struct CrowdHit {
    pub number: u32,
    pub time: Ticks,
    /// Whether its amount would be written as 0.
    pub is_zero: bool,
    pub kind: HitKind,
    pub is_own: bool,
    pub is_on_party: bool,
    /// Any number that tells whoever dealt it from the others.
    pub source: u64,
    pub class: u16,
    pub of_class: ClassRules,
    pub of_target: StackRules,
}

/// The stacks of the targets that have been hit lately. With `merge_targets`, a stack is one source's.
#[derive(Debug, Default)]
pub struct Crowd {
    /// By whether it is a source's, and by that source or target, an index into the stacks.
    indices: HashMap<(bool, u64), usize, FixedState>,
    stacks: Vec<TargetStack>,
    /// Stacks are used again with their memory, so that a new target allocates nothing.
    unused: Vec<usize>,
    kept_at_last_pruning: usize,
}

impl Crowd {
    /// Hits must come in the order of their times. `target` gives any number that tells the hit's
    /// target from the others, and is told until when the hit matters.
    #[inline]
    pub fn decide(
        &mut self,
        hit: &CrowdHit,
        rules: &CrowdData,
        target: impl FnOnce(Ticks) -> u64,
    ) -> CrowdOutcome {
        let ClassRules { longest_lifetime, has_number, handling } = hit.of_class;
        let of_target = hit.of_target.under(handling);
        if !of_target.shows_popups
            || (rules.hide_zero && has_number && hit.is_zero)
            || (rules.criticals_only && hit.kind != HitKind::Critical)
            || (rules.own_only && !hit.is_own)
        {
            return CrowdOutcome::Filtered;
        }
        if !of_target.keeps_a_stack() {
            return CrowdOutcome::Opens { line: 0 };
        }
        let popup = PlannedPopup { first_hit: hit.number, ends: hit.time + longest_lifetime };
        let is_by_source = rules.merge_targets && !hit.is_on_party;
        let stack = self.stack_of(
            (is_by_source, if is_by_source { hit.source } else { target(popup.ends) }),
            hit.time,
        );
        stack.ends = stack.ends.max(popup.ends);
        // A word is no part of any total.
        let merges = has_number && of_target.merge_window > Ticks(0);
        let which_total = merges.then_some((hit.class, hit.kind == HitKind::Heal, handling.lane));
        stack.take_hit(popup, hit.time, which_total, of_target)
    }

    fn stack_of(&mut self, key: (bool, u64), now: Ticks) -> &mut TargetStack {
        let Self { indices, stacks, unused, kept_at_last_pruning } = self;
        // Pruning only once their number has doubled keeps the cost for each hit constant.
        if indices.len() > 2 * FEWEST_STACKS_PRUNED.max(*kept_at_last_pruning) {
            unused.extend(
                indices.extract_if(|_, index| stacks[*index].ends <= now).map(|(_, index)| index),
            );
            *kept_at_last_pruning = indices.len();
        }
        let index = *indices.entry(key).or_insert_with(|| {
            let index = unused.pop().unwrap_or_else(|| {
                stacks.push(TargetStack {
                    totals: Vec::with_capacity(ROOM_FOR_TOTALS),
                    ..TargetStack::default()
                });
                stacks.len() - 1
            });
            let TargetStack { totals, lines, ends } = &mut stacks[index];
            totals.clear();
            lines.clear();
            *ends = now;
            index
        });
        &mut stacks[index]
    }
}

/// A class, whether its hits are heals, and their lane. Each has a total of its own, so fire never adds to ice.
type TotalKind = (u16, bool, Option<u8>);

#[derive(Clone, Copy, Debug)]
struct PlannedPopup {
    first_hit: u32,
    ends: Ticks,
}

/// A popup that later hits may join.
#[derive(Clone, Copy, Debug)]
struct RunningTotal {
    kind: TotalKind,
    popup: PlannedPopup,
    open_until: Ticks,
    /// It has none if the stack keeps no lines for it.
    line: Option<usize>,
}

/// The popups on one target.
#[derive(Debug, Default)]
struct TargetStack {
    /// From then on it has none.
    ends: Ticks,
    totals: Vec<RunningTotal>,
    /// The latest popup in each line. A line is free again once its popup has ended.
    lines: Vec<PlannedPopup>,
}

impl TargetStack {
    /// `popup` is the one that the hit opens, unless it joins another.
    fn take_hit(
        &mut self,
        popup: PlannedPopup,
        time: Ticks,
        which_total: Option<TotalKind>,
        rules: StackRules,
    ) -> CrowdOutcome {
        if let Some(which_total) = which_total
            && let Some(first_hit) = self.join_total(which_total, time, popup.ends)
        {
            return CrowdOutcome::Joins { popup: first_hit };
        }

        let line = (rules.max_lines > 0).then(|| self.choose_line(time, rules.max_lines));
        if let Some(kind) = which_total {
            self.totals.retain(|total| total.kind != kind && total.open_until >= time);
            let open_until = time + rules.merge_window;
            self.totals.push(RunningTotal { kind, popup, open_until, line });
        }
        let Some(line) = line else { return CrowdOutcome::Opens { line: 0 } };
        if let Some(occupant) = self.lines.get_mut(line) {
            let previous = std::mem::replace(occupant, popup);
            if previous.ends > time {
                return CrowdOutcome::Replaces { line: line as u8, popup: previous.first_hit };
            }
        } else {
            self.lines.reserve_exact(rules.max_lines - self.lines.len());
            self.lines.push(popup);
        }
        CrowdOutcome::Opens { line: line as u8 }
    }

    /// If a hit at `time` may still join the total, makes it last until `ends` and returns its popup.
    fn join_total(&mut self, which_total: TotalKind, time: Ticks, ends: Ticks) -> Option<u32> {
        let total = self.totals.iter_mut().find(|total| total.kind == which_total)?;
        if time > total.open_until || time >= total.popup.ends {
            return None;
        }
        if let Some(occupant) = total.line.and_then(|line| self.lines.get_mut(line)) {
            let was_replaced = occupant.first_hit != total.popup.first_hit;
            if was_replaced {
                return None;
            }
            occupant.ends = ends;
        }
        total.popup.ends = ends;
        Some(total.popup.first_hit)
    }

    /// The lowest free line, or else a new one, or else the one whose popup ends soonest.
    fn choose_line(&self, time: Ticks, max_lines: usize) -> usize {
        let lines = &self.lines;
        match lines.iter().position(|occupant| occupant.ends <= time) {
            Some(free) => free,
            None if lines.len() < max_lines => lines.len(),
            None => (0..lines.len()).min_by_key(|&line| lines[line].ends).unwrap_or(0),
        }
    }
}
