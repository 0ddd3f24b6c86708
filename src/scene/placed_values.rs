//! A scene's values as people are shown them: each with its place in words, and its default.

use super::{Child, InGame, PopupSettings, Scene, Section, Setting, Value, join_key};
use crate::base::language::{Text, ToText, text};

#[derive(Clone, Debug)]
pub struct PlacedValue {
    /// An entry that has an id is named by that, as in `role[1101].offset`, so that adding one moves no other.
    pub key: String,
    /// The tables on the way to it, such as "Popups › Rules › Fire".
    pub place: Text,
    pub label: Text,
    pub setting: Setting,
    pub value: Value,
    pub default: Value,
}

impl Scene {
    /// In the order of the scene's file.
    pub fn placed_values(&self) -> Vec<PlacedValue> {
        let mut values = Vec::new();
        add_values(&mut values, &self.popup, &mut self.clone(), &mut Self::default(), "", &[]);
        values
    }

    /// Those that have been changed, and that the game has no setting for.
    pub fn values_that_need_code(&self) -> Vec<PlacedValue> {
        let mut values = self.placed_values();
        values.retain(|it| it.setting.in_game == InGame::NeedsCode && it.value != it.default);
        values
    }
}

/// What a list's entry is called: its name, or else its id or its number.
pub fn entry_title(entry: &dyn Section, index: usize) -> Text {
    match (entry.get("name"), entry.id()) {
        (Value::Text(name), _) if !name.is_empty() => name.into(),
        (_, Some((_, id))) => id.to_string().into(),
        _ => (index + 1).to_text(),
    }
}

fn add_values(
    values: &mut Vec<PlacedValue>,
    popup: &PopupSettings,
    table: &mut dyn Section,
    defaults: &mut dyn Section,
    key: &str,
    titles: &[Text],
) {
    let place = Text::join(titles, " › ");
    values.extend(table.settings().iter().map(|setting| PlacedValue {
        key: join_key(key, setting.key),
        place: place.clone(),
        label: popup.title_by_tier(setting.key).unwrap_or(Text::declared(setting.label)),
        setting: popup.as_shown(*setting),
        value: table.get(setting.key),
        default: defaults.get(setting.key),
    }));
    let child_titles = table.titles();
    for ((name, child), (_, default)) in table.children().into_iter().zip(defaults.children()) {
        let title =
            child_titles.iter().find(|(titled, _)| *titled == name).map(|(_, title)| title.clone());
        let title =
            popup.title_by_tier(name).or(title).unwrap_or_else(|| title_outside_forms(name));
        let titles = [titles, &[title]].concat();
        let key = join_key(key, name);
        match (child, default) {
            (Child::Table(mut inner), Child::Table(mut defaults)) => {
                add_values(values, popup, &mut *inner, &mut *defaults, &key, &titles)
            }
            (Child::List { entries, .. }, _) => {
                let mut blank = entries.blank();
                for (index, entry) in entries.entries().into_iter().enumerate() {
                    let key =
                        entry.id().map_or(join_key(&key, index), |(_, id)| format!("{key}[{id}]"));
                    let titles = [&titles[..], &[entry_title(entry, index)]].concat();
                    add_values(values, popup, entry, &mut *blank, &key, &titles);
                }
            }
            _ => unreachable!("both are of one type"),
        }
    }
}

/// For the tables that the window edits in place, and so has no form for.
fn title_outside_forms(key: &str) -> Text {
    match key {
        "role" => text!("Roles"),
        "close_up" => text!("Close-ups"),
        "key" => text!("Keys"),
        "cue" => text!("Cues"),
        "dungeon" => text!("Dungeons"),
        "marker" => text!("Markers"),
        "place" => text!("Places"),
        "variant" => text!("Variants"),
        "motion" => text!("Motion"),
        "font" => text!("Font"),
        "parts" => text!("Parts"),
        "glyphs" => text!("Each glyph"),
        "toon" => text!("Toon look"),
        "poses" => text!("Poses by standing"),
        other => other.into(),
    }
}
