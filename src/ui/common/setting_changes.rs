//! A fix's changes, in the inspector's words.

use crate::analysis::framing::SettingChange;
use crate::base::language::{Text, text};
use crate::popup::{NamedStyle, Style};
use crate::scene::Scene;

pub fn describe_change(SettingChange { key, from, to }: &SettingChange, scene: &Scene) -> Text {
    let Some(setting) = Scene::setting_at(key) else { return key.as_str().into() };
    let mut name = Text::declared(setting.label);
    if let Some(index) =
        key.strip_prefix("dungeon.").and_then(|rest| rest.split('.').next()?.parse().ok())
        && let Some(title) = scene.dungeon_title(index)
    {
        name = Text::join([title, name], ", ");
    }
    let style = match key.split('.').collect::<Vec<_>>()[..] {
        ["popup", "style", tier, _] => {
            Style::ALL.into_iter().find(|it| it.key() == tier).map(NamedStyle::Tier)
        }
        ["popup", "rule", index, _] => {
            index.parse().ok().filter(|&it| it < scene.popup.rules.len()).map(NamedStyle::Rule)
        }
        _ => None,
    };
    if let Some(style) = style {
        name = Text::join([style.name(&scene.popup), name], ", ");
    }
    let [from, to] = [from, to].map(|value| setting.describe(value));
    text!("{name}: {to} (now {from})", name, to, from)
}
