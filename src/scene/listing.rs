//! A scene as a flat list of its values, for the hand-off and for comparing two scenes.

use super::{Child, InGame, Scene, Section, Setting, Value, join_key};

#[derive(Clone, Debug)]
pub struct ListedValue {
    /// As `--set` spells it.
    pub key: String,
    pub setting: &'static Setting,
    pub value: Value,
}

impl Scene {
    /// Every setting, also those that are left out or at their default.
    pub fn all_values(&self) -> Vec<ListedValue> {
        let mut values = Vec::new();
        list(&mut self.clone(), "", &mut values);
        values
    }

    /// Those that the game needs to know.
    pub fn values_for_the_game(&self) -> Vec<ListedValue> {
        let mut values = self.all_values();
        values.retain(|it| it.setting.in_game != InGame::PreviewOnly);
        values
    }

    /// Puts all that can be tuned back to the game's defaults. The cast, the dungeons and the hits stay.
    pub fn forget_tuning(&mut self) {
        for ListedValue { key, value, setting } in Self::default().values_for_the_game() {
            if !setting.is_fact && !key.starts_with("popup.") {
                self.set_at(&key, &value).expect("a default is within its limits");
            }
        }
        let tags = std::mem::take(&mut self.popup.tags);
        self.popup = super::PopupSettings { tags, ..Default::default() };
        self.enemy_types.iter_mut().for_each(|enemy| enemy.popup = Default::default());
        self.formation.places.clear();
        self.roles.clear();
        self.close_ups.clear();
    }
}

fn list(section: &mut dyn Section, table: &str, values: &mut Vec<ListedValue>) {
    for setting in section.settings() {
        values.push(ListedValue {
            key: join_key(table, setting.key),
            setting,
            value: section.get(setting.key),
        });
    }
    for (name, child) in section.children() {
        let key = join_key(table, name);
        match child {
            Child::Table(mut inner) => list(&mut *inner, &key, values),
            Child::List { entries, .. } => {
                for (index, entry) in entries.entries().into_iter().enumerate() {
                    list(entry, &join_key(&key, index), values);
                }
            }
        }
    }
}
