//! The values that differ between two scenes, in groups.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use crate::base::language::Text;
use crate::project::Preview;
use crate::scene::{CheckPart, InGame, PlacedValue, Scene, Setting, Value};

pub struct ChangedValue {
    pub key: String,
    pub label: Text,
    /// Before, and after. Each has its setting as its own scene shows it.
    pub values: [(Setting, Value); 2],
}

impl ChangedValue {
    pub fn in_game(&self) -> InGame {
        self.values[1].0.in_game
    }
}

/// What became of an entry of a list, such as a rule.
#[derive(Clone, Copy, PartialEq)]
pub enum EntryFate {
    Added,
    Removed,
}

/// The changes in one table.
pub struct ChangedGroup {
    pub place: Text,
    /// With none, it bears on every part.
    pub part: Option<CheckPart>,
    pub fate: Option<EntryFate>,
    pub values: Vec<ChangedValue>,
}

/// In the order of the scene's file. Of a new entry, only what differs from the defaults is listed.
pub fn between(before: &Preview, after: &Preview) -> Vec<ChangedGroup> {
    let role_ids: BTreeSet<_> = [before, after]
        .into_iter()
        .flat_map(|it| &it.scene.roles)
        .map(|role| role.role_id)
        .collect();
    // A scene holds only its edits of a role, so each role is compared as it is with its table's row.
    let values_of = |preview: &Preview| {
        let known = role_ids.iter().filter(|&&id| preview.roles().has(&preview.scene, id));
        let roles = known.map(|&id| preview.roles().current(&preview.scene, id)).collect();
        let mut values = Scene { roles, ..Scene::clone(&preview.scene) }.placed_values();
        values.retain(|it| it.setting.in_game != InGame::PreviewOnly);
        values
    };
    let earlier = values_of(before);
    let mut unmatched: HashMap<_, _> = earlier.iter().map(|it| (&it.key, it)).collect();
    let mut groups = IndexMap::new();
    for placed in values_of(after) {
        let old = unmatched.remove(&placed.key);
        let group = group_of(&mut groups, &placed, old.is_none().then_some(EntryFate::Added));
        let is_in_heading = placed.setting.is_id || (old.is_none() && placed.setting.key == "name");
        let old = old.map_or((placed.setting, placed.default), |it| (it.setting, it.value.clone()));
        if old.1 != placed.value && !is_in_heading {
            group.values.push(ChangedValue {
                key: placed.key,
                label: placed.label,
                values: [old, (placed.setting, placed.value)],
            });
        }
    }
    for removed in earlier.iter().filter(|it| unmatched.contains_key(&it.key)) {
        group_of(&mut groups, removed, Some(EntryFate::Removed));
    }
    groups.into_values().filter(|group| group.fate.is_some() || !group.values.is_empty()).collect()
}

fn group_of<'a>(
    groups: &'a mut IndexMap<String, ChangedGroup>,
    placed: &PlacedValue,
    fate: Option<EntryFate>,
) -> &'a mut ChangedGroup {
    let table = placed.key.rsplit_once('.').map_or("", |(table, _)| table);
    let is_entry = table.ends_with(|last: char| last == ']' || last.is_ascii_digit());
    groups.entry(table.into()).or_insert_with(|| ChangedGroup {
        place: placed.place.clone(),
        part: part_of(table),
        fate: fate.filter(|_| is_entry),
        values: Vec::new(),
    })
}

fn part_of(table: &str) -> Option<CheckPart> {
    let names: Vec<_> = table.split(['.', '[']).collect();
    match names[0] {
        _ if names.contains(&"popup") => Some(CheckPart::Popups),
        "role" | "close_up" | "camera_table" | "marker" => Some(CheckPart::Cameras),
        "formation" | "camera" | "badge" | "cast" | "body_type" => Some(CheckPart::Photo),
        _ => None,
    }
}
