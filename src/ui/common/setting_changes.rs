//! A fix's changes, in the inspector's words.

use crate::analysis::framing::SettingChange;
use crate::base::language::{Text, text};
use crate::scene::{Scene, Value, ValueKind};
use crate::ui::widgets::short_number;

pub fn describe_change(SettingChange { key, from, to }: &SettingChange, scene: &Scene) -> Text {
    let Some(setting) = Scene::setting_at(key) else { return key.as_str().into() };
    let mut name = Text::declared(setting.label);
    if let Some(index) =
        key.strip_prefix("dungeon.").and_then(|rest| rest.split('.').next()?.parse().ok())
        && let Some(title) = scene.dungeon_title(index)
    {
        name = Text::join([title, name], ", ");
    }
    let [from, to] = [from, to].map(|value| describe_value(value, setting.kind));
    text!("{name}: {to} (now {from})", name, to, from)
}

fn describe_value(value: &Value, kind: ValueKind) -> Text {
    match (value, kind) {
        (Value::Unset, _) => text!("automatic"),
        (Value::Flag(is_on), _) => {
            if *is_on {
                text!("on")
            } else {
                text!("off")
            }
        }
        (Value::Number(number), _) => short_number(*number).into(),
        (Value::List(parts), _) => {
            Text::join(parts.iter().map(|part| describe_value(part, kind)), ", ")
        }
        (Value::Text(name), ValueKind::Choice(options)) => {
            let option = options.iter().find(|(key, _)| key == name);
            option.map_or(Text::default(), |(_, label)| Text::declared(label))
        }
        _ => value.to_string().into(),
    }
}
