//! The values that differ between two scenes.

use std::collections::BTreeMap;

use crate::project::Preview;
use crate::scene::{ListedValue, Scene, Setting, Value};

pub struct ChangedValue {
    /// As `--set` spells it.
    pub key: String,
    pub setting: &'static Setting,
    /// Before, and after.
    pub values: [Value; 2],
}

/// In the order of the scene's file. What only the earlier scene has comes last.
pub fn between(before: &Preview, after: &Preview) -> Vec<ChangedValue> {
    let role_ids =
        [before, after].into_iter().flat_map(|it| &it.scene.roles).map(|role| role.role_id);
    let role_ids: std::collections::BTreeSet<_> = role_ids.collect();
    // A scene holds only its edits of a role, so each role is compared as it is with its table's row.
    let values_of = |preview: &Preview| {
        let known = role_ids.iter().filter(|&&id| preview.roles().has(&preview.scene, id));
        let roles = known.map(|&id| preview.roles().current(&preview.scene, id)).collect();
        let scene = Scene { roles, ..Scene::clone(&preview.scene) };
        by_ids(scene.values_for_the_game())
    };
    let mut earlier: BTreeMap<_, _> =
        values_of(before).into_iter().map(|it| (it.key.clone(), it)).collect();
    let mut changes = Vec::new();
    for ListedValue { key, setting, value } in values_of(after) {
        let old = earlier.remove(&key).map_or(Value::Unset, |it| it.value);
        changes.push(ChangedValue { key, setting, values: [old, value] });
    }
    for ListedValue { key, setting, value } in earlier.into_values() {
        changes.push(ChangedValue { key, setting, values: [value, Value::Unset] });
    }
    changes.retain(|change| change.values[0] != change.values[1] && !change.setting.is_id);
    changes
}

/// Names an entry that has an id by that, as in `role[1101].offset`, so that adding one moves no other.
fn by_ids(mut values: Vec<ListedValue>) -> Vec<ListedValue> {
    let mut entry: Option<(String, String)> = None;
    for listed in &mut values {
        if listed.setting.is_id
            && let Some((table, _)) = listed.key.rsplit_once('.')
            && let Some((list, _)) = table.rsplit_once('.')
        {
            entry = Some((format!("{table}."), format!("{list}[{}].", listed.value)));
        }
        if let Some((by_place, by_id)) = &entry
            && let Some(rest) = listed.key.strip_prefix(by_place)
        {
            listed.key = format!("{by_id}{rest}");
        }
    }
    values
}
