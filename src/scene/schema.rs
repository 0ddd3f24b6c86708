//! A JSON Schema for scene files, so that editors can complete and check them.

use serde_json::{Map, Value as Json, json};

use super::{Child, FORMAT, MAX_SCREENS, Scene, Section, Setting, Statistics, Value, ValueKind};

/// Three or six hex digits. An alpha may follow the six, if it is opaque.
const COLOR_PATTERN: &str = "^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6}([fF]{2})?)$";
/// A screen that is written as text has one of these between its width and its height.
const SCREEN_PATTERN: &str = "[:：xX×*]";

pub fn schema() -> Json {
    let mut root = table_schema(&mut Scene::default());
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "Curtain Call scene".into();
    root["required"] = json!(["format"]);
    root["properties"]["format"]["minimum"] = 1.into();
    root["properties"]["format"]["maximum"] = FORMAT.into();
    root
}

/// `section` must hold its defaults. Unknown keys are allowed, as in a file they are only a warning.
fn table_schema(section: &mut dyn Section) -> Json {
    let mut properties = Map::new();
    for setting in section.settings() {
        properties.insert(setting.key.into(), setting_schema(setting, &section.get(setting.key)));
    }
    for (key, child) in section.children() {
        let schema = match child {
            Child::Table(mut inner) => table_schema(&mut *inner),
            Child::List { entries, limit } => {
                json!({ "type": "array", "maxItems": limit, "items": table_schema(&mut *entries.blank()) })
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

fn setting_schema(setting: &Setting, default: &Value) -> Json {
    let mut schema = type_schema(setting);
    let unit = if setting.unit.is_empty() { String::new() } else { format!(" ({})", setting.unit) };
    schema["description"] = format!("{}{unit}", setting.help).into();
    if *default != Value::Unset && !setting.is_id {
        schema["default"] = default.to_json();
    }
    schema
}

/// The values that a setting can take.
fn type_schema(setting: &Setting) -> Json {
    let number = |kind: &str| match setting.limits {
        (f64::MIN, _) => json!({ "type": kind }),
        (min, max) => json!({ "type": kind, "minimum": min, "maximum": max }),
    };
    let screen = json!({ "type": ["string", "number"], "pattern": SCREEN_PATTERN });
    let loose_text = json!({ "type": ["string", "number", "boolean"] });
    match setting.kind {
        ValueKind::Flag => json!({ "type": "boolean" }),
        ValueKind::Integer => number("integer"),
        ValueKind::Number => number("number"),
        ValueKind::Text if setting.longest < usize::MAX => {
            json!({ "type": "string", "maxLength": setting.longest })
        }
        ValueKind::Text | ValueKind::File => json!({ "type": "string" }),
        ValueKind::Files => json!({ "type": "array", "items": { "type": "string" } }),
        ValueKind::LooseText => loose_text,
        ValueKind::LooseTexts => json!({ "type": "array", "items": loose_text }),
        ValueKind::Conditions | ValueKind::Assignments => json!({ "type": "object" }),
        ValueKind::Color => json!({ "type": "string", "pattern": COLOR_PATTERN }),
        ValueKind::Choice(options) => one_of(options),
        ValueKind::Vector | ValueKind::IntegerVector => {
            let items =
                number(if setting.kind == ValueKind::Vector { "number" } else { "integer" });
            // Only the list of statistics may be short, because older scenes have fewer.
            let most = setting.parts.len();
            let is_statistics = setting.parts == Statistics::COLUMNS;
            let fewest = if is_statistics { Statistics::FEWEST_SAVED } else { most };
            json!({ "type": "array", "items": items, "minItems": fewest, "maxItems": most })
        }
        ValueKind::Choices(options) => json!({ "type": "array", "items": one_of(options) }),
        ValueKind::Screen => screen,
        ValueKind::List => {
            json!({ "type": "array", "items": screen, "minItems": 1, "maxItems": MAX_SCREENS })
        }
        ValueKind::Stops => {
            json!({ "type": "array", "maxItems": super::Stops::MOST, "items": { "type": "object", "required": ["at", "color"] } })
        }
        ValueKind::Curve => {
            json!({ "type": "array", "minItems": 1, "items": { "type": "object", "required": ["time", "value"] } })
        }
    }
}

fn one_of(options: &[(&str, &str)]) -> Json {
    json!({ "enum": options.iter().map(|(name, _)| name).collect::<Vec<_>>() })
}
