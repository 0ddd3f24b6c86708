//! A JSON Schema for scene files, so that editors can complete and check them.

use serde_json::{Map, Value as Json, json};

use super::{Child, FORMAT, Kind, Scene, Section, Setting, Statistics, Value};

pub fn schema() -> Json {
    let mut root = table(&mut Scene::default());
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "Curtain Call scene".into();
    root["required"] = json!(["format"]);
    root["properties"]["format"]["minimum"] = 1.into();
    root["properties"]["format"]["maximum"] = FORMAT.into();
    root
}

/// Unknown keys are allowed, as they are only a warning in a file.
fn table(section: &mut dyn Section) -> Json {
    let settings = section.settings().iter();
    let mut properties: Map<_, _> =
        settings.map(|it| (it.key.into(), property(it, &section.get(it.key)))).collect();
    for (key, child) in section.children() {
        let schema = match child {
            Child::Table(inner) => table(inner),
            Child::List { entries, limit } => {
                json!({ "type": "array", "maxItems": limit, "items": table(&mut *entries.blank()) })
            }
        };
        properties.insert(key.into(), schema);
    }
    let mut schema = json!({ "type": "object", "properties": properties });
    if let Some((key, _)) = section.id() {
        schema["required"] = json!([key]);
    }
    schema
}

fn property(setting: &Setting, default: &Value) -> Json {
    let number = |kind: &str| match setting.limits {
        (f64::MIN, _) => json!({ "type": kind }),
        (min, max) => json!({ "type": kind, "minimum": min, "maximum": max }),
    };
    let screen = json!({ "type": ["string", "number"], "pattern": "[:：xX×*]" });
    let mut schema = match setting.kind {
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Integer => number("integer"),
        Kind::Number => number("number"),
        Kind::Text if setting.longest < usize::MAX => {
            json!({ "type": "string", "maxLength": setting.longest })
        }
        Kind::Text | Kind::File => json!({ "type": "string" }),
        Kind::Color => {
            json!({ "type": "string", "pattern": "^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6}([fF]{2})?)$" })
        }
        Kind::Choice(options) => {
            json!({ "enum": options.iter().map(|(name, _)| name).collect::<Vec<_>>() })
        }
        Kind::Vector => {
            let most = setting.parts.len();
            let is_statistics = setting.parts == Statistics::COLUMNS;
            let fewest = if is_statistics { Statistics::FEWEST_SAVED } else { most };
            json!({ "type": "array", "items": number("number"), "minItems": fewest, "maxItems": most })
        }
        Kind::Screen => screen,
        Kind::List => {
            json!({ "type": "array", "items": screen, "minItems": 1, "maxItems": super::MAX_SCREENS })
        }
        Kind::Curve => {
            json!({ "type": "array", "minItems": 1, "items": { "type": "object", "required": ["time", "value"] } })
        }
    };
    let unit = if setting.unit.is_empty() { String::new() } else { format!(" ({})", setting.unit) };
    schema["description"] = format!("{}{unit}", setting.help).into();
    if *default != Value::Unset && !setting.is_id {
        schema["default"] = plain(default);
    }
    schema
}

fn plain(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Integer(integer) => (*integer).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(plain).collect(),
        Value::Record(fields) => {
            fields.iter().map(|(key, field)| (key.clone(), plain(field))).collect()
        }
        Value::Unset | Value::Path(_) => Json::Null,
    }
}
