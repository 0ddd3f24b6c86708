//! JSON as the editor and FModel write it.

use serde_json::Value;

use super::MAX_NESTING;
use super::struct_text::display_text;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

pub fn looks_like_json(text: &str) -> bool {
    // With the slips that would otherwise be reported as bad CSV.
    ["[", "{", "//", "/*", "```json"].iter().any(|start| text.trim_start().starts_with(start))
}

pub fn parse(text: &str) -> Result<Value> {
    let too_deep = || {
        Problem::new(text!(
            "is nested deeper than the limit of {limit} levels",
            limit = MAX_NESTING
        ))
    };
    let value = serde_json::from_str(text).map_err(|error| {
        let problem = match error.to_string() {
            message if message.contains("recursion") => too_deep(),
            message => Problem::new(text!(
                "is not valid JSON ({message}); mend that place, or export it again",
                message
            )),
        };
        problem.at_line(error.line() as u64)
    })?;
    if depth(&value) > MAX_NESTING { Err(too_deep()) } else { Ok(value) }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Unreal's names ignore case.
pub fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    value
        .as_object()?
        .iter()
        .find(|(other, _)| other.eq_ignore_ascii_case(name))
        .map(|(_, field)| field)
}

/// Localised text as what it says, and each asset as its bare path.
pub fn plain(value: &Value) -> Value {
    match value {
        Value::String(text) => {
            display_text(text).or_else(|| asset_path(text)).unwrap_or_else(|| text.clone()).into()
        }
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| (name.clone(), plain(field))).collect()
        }
        other => other.clone(),
    }
}

/// The path in `Class'/Game/A/B.B'`.
fn asset_path(text: &str) -> Option<String> {
    let (class, path) = text.strip_suffix('\'')?.split_once('\'')?;
    let path = path.trim_matches('"');
    (!class.is_empty() && !class.contains(' ') && path.starts_with('/')).then(|| path.into())
}

/// A value of FModel's, as the editor would have it.
pub fn from_fmodel(value: &Value) -> Value {
    match value {
        Value::Null => "None".into(),
        Value::String(text) => enum_value(text).unwrap_or(text).into(),
        Value::Array(items) => items.iter().map(from_fmodel).collect(),
        Value::Object(fields) => fmodel_reference(value).map(Value::String).unwrap_or_else(|| {
            let is_color = ["R", "G", "B"].iter().all(|channel| fields.contains_key(*channel));
            let kept = fields.iter().filter(|(name, _)| !(is_color && *name == "Hex"));
            kept.map(|(name, field)| (without_blueprint_suffix(name), from_fmodel(field))).collect()
        }),
        other => other.clone(),
    }
}

fn enum_value(text: &str) -> Option<&str> {
    let is_name =
        |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
    text.split_once("::")
        .filter(|&(kind, value)| is_name(kind) && is_name(value))
        .map(|(_, value)| value)
}

/// An asset or localised text, which FModel writes as objects.
fn fmodel_reference(value: &Value) -> Option<String> {
    use super::struct_text::quote;
    let text = |name| value.get(name).and_then(Value::as_str);
    if let Some(path) = text("AssetPathName") {
        return Some(match text("SubPathString").filter(|part| !part.is_empty()) {
            Some(part) => format!("{path}:{part}"),
            None => if path.is_empty() { "None" } else { path }.into(),
        });
    }
    if let Some(path) = text("ObjectPath") {
        let Some((package, _)) =
            path.rsplit_once('.').filter(|(_, index)| index.parse::<u32>().is_ok())
        else {
            return Some(path.into());
        };
        let object = text("ObjectName")
            .and_then(|name| name.trim_end_matches('\'').rsplit(['\'', ' ']).next());
        return Some(format!("{package}.{}", object.or(package.rsplit('/').next())?));
    }
    match (text("SourceString"), text("Key"), value.get("CultureInvariantString")) {
        (Some(source), Some(key), _) => Some(format!(
            "NSLOCTEXT({})",
            [text("Namespace").unwrap_or(""), key, source].map(quote).join(", ")
        )),
        (None, _, None) => None,
        (source, _, invariant) => Some(format!(
            "INVTEXT({})",
            quote(source.or(invariant.and_then(Value::as_str)).unwrap_or(""))
        )),
    }
}

/// A Blueprint struct's fields end in `_<number>_<32 hex digits>`.
fn without_blueprint_suffix(name: &str) -> &str {
    match name.rsplitn(3, '_').collect::<Vec<_>>()[..] {
        [id, number, stem]
            if id.len() == 32
                && id.bytes().all(|byte| byte.is_ascii_hexdigit())
                && number.parse::<u32>().is_ok() =>
        {
            stem
        }
        _ => name,
    }
}
