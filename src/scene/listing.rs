//! A scene as a flat list of its values or of its links.

use std::path::PathBuf;

use super::{Child, InGame, LinkKind, Scene, Section, Setting, Value, join_key};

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
        visit_settings(&mut self.clone(), "", &mut |table, section, setting| {
            let key = join_key(table, setting.key);
            values.push(ListedValue { key, setting, value: section.get(setting.key) });
        });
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
        self.badges.clear();
        self.variants.clear();
        self.roles.clear();
        self.close_ups.clear();
    }
}

/// A link to a file that is read in one way, whatever the other settings say.
pub struct FileLink {
    /// As `--set` spells it.
    pub key: String,
    pub path: PathBuf,
    pub kind: LinkKind,
}

/// Those of `section`, whose key is `table`, and of all that is inside it.
pub fn links_in(section: &(impl Section + Clone), table: &str) -> Vec<FileLink> {
    let mut links = Vec::new();
    visit_settings(&mut section.clone(), table, &mut |table, section, setting| {
        if let Some(kind) = setting.link
            && let Value::Path(path) = section.get(setting.key)
        {
            links.push(FileLink { key: join_key(table, setting.key), path, kind });
        }
    });
    links
}

/// Visits every setting in and below `section`, with its table's key and that table. Walking by keys
/// borrows the section mutably, although nothing here changes it.
fn visit_settings(
    section: &mut dyn Section,
    table: &str,
    visit: &mut impl FnMut(&str, &dyn Section, &'static Setting),
) {
    for setting in section.settings() {
        visit(table, section, setting);
    }
    for (name, child) in section.children() {
        let key = join_key(table, name);
        match child {
            Child::Table(mut inner) => visit_settings(&mut *inner, &key, visit),
            Child::List { entries, .. } => {
                for (index, entry) in entries.entries().into_iter().enumerate() {
                    visit_settings(entry, &join_key(&key, index), visit);
                }
            }
        }
    }
}
