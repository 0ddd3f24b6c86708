//! All that was tuned about popups, as `popups.json` has it.
//!
//! The fields have the names of the scene's keys, which Curtain Call's manual explains.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Appearance, AppearanceChanges, EntitySettings, Lane, MAX_DECIMALS, MAX_LANES, MAX_PER_TARGET,
    MAX_RULES, Notation, Rule, RuleSet, Style,
};
use crate::data::{self, DataError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PopupData {
    pub notation: Notation,
    pub sizing: Sizing,
    pub crowd: CrowdData,
    /// The settings of members, of each enemy type by its id, and of any other target.
    pub party: EntitySettings,
    pub enemy_types: BTreeMap<i64, EntitySettings>,
    pub others: EntitySettings,
    /// A popup starts as `base`. Its tier changes that, and then each rule that is for it.
    pub base: Appearance,
    pub tiers: BTreeMap<Style, AppearanceChanges>,
    pub rules: Vec<Rule>,
    #[serde(default)]
    pub lanes: Vec<Lane>,
    /// Those that a hit may say in place of its amount.
    pub words: Vec<String>,
    pub huds: Vec<Hud>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SizedIn {
    World,
    Screen,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizing {
    pub mode: SizedIn,
    pub min_px: f64,
    pub max_px: f64,
    pub by_value: f64,
    pub ordinary_value: f64,
    pub behind_geometry: bool,
}

impl Sizing {
    /// The least and the greatest height of digits at 1080p.
    pub fn pixel_limits(&self) -> [f64; 2] {
        /// Stands for no limit. It is finite so that shaders can compute with it.
        const UNLIMITED_PX: f64 = 1e9;
        [self.min_px, if self.max_px > 0.0 { self.max_px } else { UNLIMITED_PX }]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrowdData {
    pub merge_targets: bool,
    pub spread: bool,
    pub avoid_ui: bool,
    pub keep_on_screen: bool,
    pub hide_zero: bool,
    pub stack: bool,
    pub criticals_only: bool,
    pub own_only: bool,
}

/// Where the interface lies on one shape of screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hud {
    /// The picture's width over its height.
    pub aspect: f32,
    /// The left, top, right and bottom of each box, as shares of the picture.
    pub boxes: Vec<[f32; 4]>,
}

impl PopupData {
    pub const FILE: &str = "popups.json";

    pub fn read(bytes: &[u8]) -> Result<Self, DataError> {
        let read: Self = data::read(Self::FILE, bytes)?;
        read.check().map_err(|why| DataError::new(Self::FILE, why))?;
        Ok(read)
    }

    /// Of the rules that a hit matches, those that are for a popup of this tier.
    pub fn rules_for(&self, tier: Style) -> RuleSet {
        self.rules_where(|rule| rule.tiers.contains(&tier))
    }

    pub fn rules_where(&self, is_among: impl Fn(&Rule) -> bool) -> RuleSet {
        self.rules.iter().rfold(0, |rules, rule| rules << 1 | RuleSet::from(is_among(rule)))
    }

    pub fn appearance(&self, tier: Style, rules: RuleSet) -> Appearance {
        let mut appearance = self.base.clone();
        for changes in self.tiers.get(&tier).into_iter().chain(self.changes_of(rules)) {
            appearance.change(changes);
        }
        appearance
    }

    /// That of each tier alone, and under each rule alone.
    pub fn simple_appearances(&self) -> impl Iterator<Item = Appearance> {
        Style::ALL.into_iter().flat_map(move |tier| {
            let own =
                (0..self.rules.len()).filter(move |&index| self.rules[index].tiers.contains(&tier));
            [0].into_iter()
                .chain(own.map(|index| 1 << index))
                .map(move |rules| self.appearance(tier, rules))
        })
    }

    /// The longest that a rule of its own keeps a total open.
    pub fn longest_merge_by_rule(&self) -> f64 {
        self.rules.iter().filter_map(|rule| rule.handling.merge_window).fold(0.0, f64::max)
    }

    /// Any other number only looks wrong, however wrong it is.
    fn check(&self) -> Result<(), String> {
        let within =
            |field: &str, value: f64, limits: RangeInclusive<f64>| match limits.contains(&value) {
                true => Ok(()),
                false => Err(format!(
                    "{field} is {value}, and must be from {} to {}",
                    limits.start(),
                    limits.end()
                )),
            };
        within("the count of rules", self.rules.len() as f64, 0.0..=MAX_RULES as f64)?;
        within("the count of lanes", self.lanes.len() as f64, 0.0..=MAX_LANES as f64)?;
        for lane in self.rules.iter().filter_map(|rule| rule.handling.lane) {
            within("a rule's lane", lane.into(), 0.0..=self.lanes.len() as f64 - 1.0)?;
        }
        within("decimals", self.notation.decimals.into(), 0.0..=MAX_DECIMALS.into())?;
        within("merge_window", self.longest_merge_by_rule(), 0.0..=30.0)?;
        for entity in self.enemy_types.values().chain([&self.party, &self.others]) {
            within("merge_window", entity.merge_window, 0.0..=30.0)?;
            within("cap", entity.cap.into(), 0.0..=MAX_PER_TARGET as f64)?;
        }
        self.simple_appearances().try_for_each(|appearance| {
            within("lifetime", appearance.lifetime, 0.05..=30.0)?;
            within("priority", appearance.priority.into(), -3.0..=3.0)
        })
    }
}
