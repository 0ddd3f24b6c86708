//! Turns the JSON of FModel, which exports a packaged game's assets, into the editor's.

use serde_json::Value;

use super::quote;

const GUID_HEX_DIGITS: usize = 32;

pub fn to_editor_value(value: &Value) -> Value {
    match value {
        Value::Null => "None".into(),
        Value::String(text) => without_enum_name(text).into(),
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
    let path = object["ObjectPath"].as_str()?;
    let package = match path.rsplit_once('.') {
        Some((package, index)) if index.parse::<u32>().is_ok() => package,
        _ => return Some(path.into()),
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
