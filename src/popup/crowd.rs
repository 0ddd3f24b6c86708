//! What the runtime's crowd makes of every hit, decided in advance.
//!
//! What becomes of a hit depends on all the hits before it. One linear pass therefore decides every
//! hit's outcome, and a seek then needs only the hits whose popups are still alive.

use curtaincall_runtime::popups::{
    ClassRules, Crowd, CrowdData, CrowdHit, CrowdOutcome, StackRules,
};

use super::looks::HitClasses;
use super::namesakes::Namesakes;
use super::targets::{EntityDescription, Targets};
use super::{Hits, Looks};
use crate::base::time::Ticks;

/// All the settings that a [`CrowdPlan`] depends on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct CrowdRules {
    /// Each with its radius, which bears on how far apart two hits may be and still land on one enemy.
    entities: Vec<(StackRules, f64)>,
    classes: Vec<ClassRules>,
    pub shared: CrowdData,
}

impl CrowdRules {
    pub fn new(looks: &Looks, class_count: usize, targets: &Targets) -> Self {
        // Where a popup goes has no bearing on whether there is one.
        let shared =
            CrowdData { spread: false, avoid_ui: false, keep_on_screen: false, ..looks.data.crowd };
        let rules_of = |&EntityDescription { kind, radius, .. }: &EntityDescription| {
            (StackRules::new(&targets.settings_of(kind, &looks.settings), &shared), radius)
        };
        Self {
            entities: targets.entities.iter().map(rules_of).collect(),
            classes: (0..class_count as u16).map(|class| looks.class_rules(class)).collect(),
            shared,
        }
    }

    pub fn longest_merge(&self) -> Ticks {
        self.entities.iter().map(|(rules, _)| rules.merge_window).max().unwrap_or_default()
    }

    pub fn are_all_off(&self) -> bool {
        let CrowdData { criticals_only, hide_zero, own_only, .. } = self.shared;
        !(criticals_only
            || hide_zero
            || own_only
            || self.entities.iter().any(|(it, _)| it.keeps_a_stack()))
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
    pub fn new(rules: CrowdRules, hits: &Hits, classes: &HitClasses) -> Self {
        let count = if rules.are_all_off() { 0 } else { hits.count() };
        let mut crowd = Crowd::default();
        let mut namesakes = Namesakes::default();
        let decide = |number| {
            let (hit, target, time) = (hits.hit(number), hits.target(number), hits.time(number));
            let class = classes.of_hit(number);
            let (of_target, radius) = rules.entities[target.entity as usize];
            let of_hit = CrowdHit {
                number: number as u32,
                time,
                amount: hit.amount,
                kind: hit.kind,
                is_own: hit.is_own,
                is_on_party: target.is_member,
                source: hits.source(number).map_or(0, |source| u64::from(source) + 1),
                class,
                of_class: rules.classes[usize::from(class)],
                of_target,
            };
            crowd.decide(&of_hit, &rules.shared, |matters_until| {
                if target.may_be_several && hit.location != [None; 3] {
                    let place = hit.location.map(Option::unwrap_or_default).into();
                    namesakes.hit(target.individual, radius, place, [time, matters_until])
                } else {
                    target.individual.into()
                }
            })
        };
        Self { outcomes: (0..count).map(decide).collect(), rules }
    }

    pub fn outcome(&self, hit_number: u32) -> CrowdOutcome {
        self.outcomes.get(hit_number as usize).copied().unwrap_or(CrowdOutcome::Opens { line: 0 })
    }
}
