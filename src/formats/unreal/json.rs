//! JSON as Unreal's editor writes it.

use serde_json::Value;

use super::MAX_NESTING;
use super::struct_text::display_text;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::json_nesting::JsonNesting;

/// A comment or a Markdown fence counts too, so that it is reported as bad JSON and not as bad CSV.
pub fn looks_like_json(text: &str) -> bool {
    ["[", "{", "//", "/*", "```json"].iter().any(|start| text.trim_start().starts_with(start))
}

pub fn parse(text: &str) -> Result<Value> {
    let parsed = serde_json::from_str::<Value>(text);
    let error_line = parsed.as_ref().err().map(|error| error.line() as u64);
    let mut nesting = JsonNesting::default();
    // `serde_json` has a higher limit of its own, which it reports as one more syntax error.
    let message = match parsed {
        _ if text.bytes().any(|byte| nesting.depth_after(byte, b"[{", b"]}") > MAX_NESTING) => {
            text!("is nested deeper than the limit of {limit} levels", limit = MAX_NESTING)
        }
        Ok(value) => return Ok(value),
        Err(error) => text!(
            "is not valid JSON ({message}); mend that place, or export it again",
            message = Text::foreign(error)
        ),
    };
    Err(Problem::new(message).at_line(error_line))
}

/// The objects that a file exports. Its root is either a list of them or the only one.
pub fn exports(root: &Value) -> &[Value] {
    root.as_array().map_or(std::slice::from_ref(root), Vec::as_slice)
}

/// Finds an object's field as Unreal does, whatever the case of its name.
pub fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let (_, value) = object.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
    Some(value)
}

/// The value for people to read: localised text as what it says, and each asset as its bare path.
pub fn plain(value: &Value) -> Value {
    match value {
        Value::String(text) => {
            display_text(text).map_or_else(|| asset_path(text).unwrap_or(text).into(), Value::from)
        }
        other => map_inside(other, plain),
    }
}

/// A copy in which each item or field has been changed. Any other value stays as it is.
pub fn map_inside(value: &Value, change: fn(&Value) -> Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(change).collect(),
        Value::Object(fields) => fields.iter().map(|(name, it)| (name, change(it))).collect(),
        other => other.clone(),
    }
}

pub fn in_row(name: &str, message: Text) -> Problem {
    Problem::new(message).in_field(text!("row {name}", name = excerpt(name)))
}

/// The path in `Class'/Game/A/B.B'`.
fn asset_path(reference: &str) -> Option<&str> {
    let (class, path) = reference.strip_suffix('\'')?.split_once('\'')?;
    let path = path.trim_matches('"');
    (!class.is_empty() && !class.contains(' ') && path.starts_with('/')).then_some(path)
}
