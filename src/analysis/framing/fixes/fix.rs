//! A fix: the settings that it changes, and the sweep that follows.

use super::NeededRadius;
use crate::analysis::framing::PhotoReport;
use crate::base::choice::choice;
use crate::base::problem::Result;
use crate::scene::{Scene, Value};

/// How many of each dungeon's worst parties a fix's report keeps.
pub const WORST_KEPT: usize = 12;

choice! {
    /// What a fix needs, from the cheapest.
    pub enum FixKind {
        Constants = "constants", "Constants only";
        Code = "code", "A few lines of code";
        NewFit = "new_fit", "The adaptive fit";
        Spot = "spot", "Another spot";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SettingChange {
    /// As `--set` spells it.
    pub key: String,
    pub from: Value,
    pub to: Value,
}

impl SettingChange {
    /// The settings that differ between two states of a scene that has the same entries in each list.
    pub fn between(from: &Scene, to: &Scene) -> Vec<Self> {
        let pairs = from.all_values().into_iter().zip(to.all_values());
        let changed = pairs.filter(|(from, to)| from.value != to.value);
        changed.map(|(from, to)| Self { key: to.key, from: from.value, to: to.value }).collect()
    }

    pub fn apply_all(changes: &[Self], scene: &mut Scene) -> Result<()> {
        changes.iter().try_for_each(|change| scene.set_at(&change.key, &change.to))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub kind: FixKind,
    /// It is empty if nothing of this kind helps.
    pub changes: Vec<SettingChange>,
    /// Why any radius is among the changes.
    pub needed_radii: Vec<NeededRadius>,
    /// The sweep with the changes made.
    pub report: PhotoReport,
}

impl Fix {
    pub(super) fn new(kind: FixKind, changes: Vec<SettingChange>, report: PhotoReport) -> Self {
        Self { kind, changes, needed_radii: Vec::new(), report }
    }

    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        SettingChange::apply_all(&self.changes, scene)
    }

    /// This fix if it leaves no more parties flawed than `other`, or else that one's changes.
    pub(super) fn or_else(self, other: &Self) -> Self {
        let is_better = self.report.flawed() <= other.report.flawed();
        if is_better { self } else { Self { kind: self.kind, ..other.clone() } }
    }
}
