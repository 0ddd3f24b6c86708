//! Turns the JSON of FModel, which exports a packaged game's assets, into the editor's.

use serde_json::{Map, Value};

use super::quote;

const GUID_HEX_DIGITS: usize = 32;

/// The rows of an export whose class is, or ends in, this one.
pub fn rows<'a>(export: &'a Value, class: &str) -> Option<&'a Map<String, Value>> {
    let is_of_class = export["Type"].as_str()?.ends_with(class);
    export["Rows"].as_object().filter(|_| is_of_class)
}

pub fn to_editor_value(value: &Value) -> Value {
    match value {
        Value::Null => "None".into(),
        Value::String(text) => without_enum_name(text).into(),
        Value::Array(items) if items.iter().all(is_map_entry) => {
            let pair =
                |entry: &Value| Value::from([&entry["Key"], &entry["Value"]].map(to_editor_value));
            items.iter().map(pair).collect()
        }
        Value::Array(items) => items.iter().map(to_editor_value).collect(),
        Value::Object(fields) => {
            // The editor writes each of these as one string.
            let as_string = soft_reference(value)
                .or_else(|| hard_reference(value))
                .or_else(|| localised_text(value));
            if let Some(text) = as_string {
                return text.into();
            }
            // FModel gives a colour's hex digits as one more field.
            let is_color = ["R", "G", "B"].iter().all(|&channel| fields.contains_key(channel));
            fields
                .iter()
                .filter(|(name, _)| !(is_color && *name == "Hex"))
                .map(|(name, field)| (without_blueprint_suffix(name), to_editor_value(field)))
                .collect()
        }
        other => other.clone(),
    }
}

fn is_map_entry(item: &Value) -> bool {
    item.as_object().is_some_and(|fields| fields.keys().eq(["Key", "Value"]))
}

/// FModel names a package by its folder on disk: `Project/Content/A` is `/Game/A`, and the engine's
/// and a plugin's content go by their own names.
fn mounted(path: &str) -> String {
    match path.split_once("/Content/").filter(|_| !path.starts_with('/')) {
        Some((owner, rest)) if owner == "Engine" || owner.contains("/Plugins/") => {
            format!("/{}/{rest}", owner.rsplit('/').next().unwrap_or(owner))
        }
        Some((_, rest)) => format!("/Game/{rest}"),
        None => path.into(),
    }
}

/// `EKind::Melee` becomes `Melee`.
fn without_enum_name(text: &str) -> &str {
    let is_identifier = |part: &str| {
        !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    match text.split_once("::") {
        Some((name, variant)) if is_identifier(name) && is_identifier(variant) => variant,
        _ => text,
    }
}

fn soft_reference(object: &Value) -> Option<String> {
    let path = object["AssetPathName"].as_str()?;
    Some(match object["SubPathString"].as_str().unwrap_or("") {
        "" if path.is_empty() => "None".into(),
        "" => path.into(),
        sub_path => format!("{path}:{sub_path}"),
    })
}

/// FModel ends a path with the object's index in its package, where the editor has its name:
/// `/Game/A/B.0` with the name `Curve'B'` becomes `/Game/A/B.B`.
fn hard_reference(object: &Value) -> Option<String> {
    let path = mounted(object["ObjectPath"].as_str()?);
    let package = match path.rsplit_once('.') {
        Some((package, index)) if index.parse::<u32>().is_ok() => package,
        _ => return Some(path),
    };
    let name = match object["ObjectName"].as_str() {
        Some(class_and_name) => class_and_name.trim_end_matches('\'').rsplit(['\'', ' ']).next(),
        None => package.rsplit('/').next(),
    }?;
    Some(format!("{package}.{name}"))
}

fn localised_text(object: &Value) -> Option<String> {
    let Some(source) = object["SourceString"].as_str() else {
        let invariant = object.get("CultureInvariantString")?.as_str().unwrap_or("");
        return Some(format!("INVTEXT({})", quote(invariant)));
    };
    Some(match object["Key"].as_str() {
        Some(key) => {
            let namespace = object["Namespace"].as_str().unwrap_or("");
            format!("NSLOCTEXT({})", [namespace, key, source].map(quote).join(", "))
        }
        None => format!("INVTEXT({})", quote(source)),
    })
}

/// A Blueprint struct's fields end in `_<number>_<GUID>`.
fn without_blueprint_suffix(name: &str) -> &str {
    let is_guid = |text: &str| {
        text.len() == GUID_HEX_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    match name.rsplitn(3, '_').collect::<Vec<_>>()[..] {
        [guid, number, stem] if is_guid(guid) && number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}
