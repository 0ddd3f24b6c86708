//! What the runtime's crowd makes of every hit, decided in advance.
//!
//! What becomes of a hit depends on all the hits before it. One linear pass therefore decides every
//! hit's outcome, and a seek then needs only the hits whose popups are still alive.

use curtaincall_runtime::popups::{
    ClassRules, Crowd, CrowdData, CrowdHit, CrowdOutcome, Handling, Notation, Rule, StackRules,
};

use super::looks::HitClasses;
use super::namesakes::Namesakes;
use super::targets::{EntityDescription, Targets};
use super::{EntitySettings, Hit, Hits, Looks, Popup, Style};
use crate::base::time::Ticks;

/// All the settings that a [`CrowdPlan`] depends on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct CrowdRules {
    /// Each with its radius, which bears on how far apart two hits may be and still land on one enemy.
    entities: Vec<(StackRules, f64)>,
    classes: Vec<ClassRules>,
    pub shared: CrowdData,
    /// It matters only if zeros are hidden.
    notation: Option<Notation>,
    /// The rules that have a say in what becomes of a hit, without what they say of its look.
    handling: Vec<(usize, Rule)>,
    /// What decides the tier on each entity, with its health. It matters only if one of those rules asks.
    thresholds: Vec<(EntitySettings, f64)>,
    pub longest_merge: Ticks,
}

impl CrowdRules {
    pub fn new(looks: &Looks, class_count: usize, targets: &Targets) -> Self {
        // Where a popup goes has no bearing on whether there is one.
        let shared =
            CrowdData { spread: false, avoid_ui: false, keep_on_screen: false, ..looks.data.crowd };
        let settings_of =
            |entity: &EntityDescription| targets.settings_of(entity.kind, &looks.settings);
        let entities: Vec<_> = targets
            .entities
            .iter()
            .map(|it| (StackRules::new(&settings_of(it), &shared), it.radius))
            .collect();
        let handling: Vec<_> = (looks.data.rules.iter().enumerate())
            .filter(|(_, rule)| rule.handling != Handling::default())
            .map(|(index, rule)| (index, Rule { changes: Default::default(), ..rule.clone() }))
            .collect();
        let asks_for_tier = handling.iter().any(|(_, rule)| rule.tiers.len() < Style::ALL.len());
        let with_thresholds = if asks_for_tier { &targets.entities[..] } else { &[] };
        let by_rule = Ticks::from_secs(looks.data.longest_merge_by_rule());
        Self {
            longest_merge: entities
                .iter()
                .map(|(rules, _)| rules.merge_window)
                .fold(by_rule, Ticks::max),
            entities,
            classes: (0..class_count as u16)
                .map(|class| looks.class_rules(&Popup { class, ..Popup::default() }))
                .collect(),
            notation: shared.hide_zero.then_some(looks.data.notation),
            thresholds: with_thresholds.iter().map(|it| (settings_of(it), it.max_health)).collect(),
            handling,
            shared,
        }
    }

    pub fn are_all_off(&self) -> bool {
        let CrowdData { criticals_only, hide_zero, own_only, .. } = self.shared;
        !(criticals_only
            || hide_zero
            || own_only
            || self.entities.iter().any(|(it, _)| it.keeps_a_stack()))
            && self.handling.is_empty()
    }

    /// Any tier serves if no rule asks.
    fn tier_of(&self, hit: &Hit) -> Style {
        self.thresholds.get(hit.entity as usize).map_or_else(
            Style::default,
            |(settings, health)| {
                settings.style(hit.kind, hit.amount, hit.max_health.unwrap_or(*health))
            },
        )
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
    pub fn new(rules: CrowdRules, looks: &Looks, hits: &Hits, classes: &HitClasses) -> Self {
        let count = if rules.are_all_off() { 0 } else { hits.count() };
        let mut crowd = Crowd::default();
        let mut namesakes = Namesakes::default();
        let decide = |number| {
            let (hit, target, time) = (hits.hit(number), hits.target(number), hits.time(number));
            let (class, value) = (classes.of_hit(number), hit.amount as f32);
            let (of_target, radius) = rules.entities[target.entity as usize];
            let of_hit = CrowdHit {
                number: number as u32,
                time,
                is_zero: rules.notation.is_some_and(|it| it.shows_as_zero(value)),
                kind: hit.kind,
                is_own: hit.is_own,
                is_on_party: target.is_member,
                source: hits.source(number).map_or(0, |source| u64::from(source) + 1),
                class,
                of_class: looks.class_rules(&Popup {
                    class,
                    value,
                    style: rules.tier_of(&hit),
                    ..Popup::default()
                }),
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
