//! Turns TOML's values into a setting's, and back.

use std::path::{Component, Path, PathBuf};

use super::{Scene, Value, ValueKind, join_key};
use crate::base::built_in;
use crate::base::language::{Text, text};

/// Reads the value of a setting of this kind. Paths are relative to `folder`.
pub fn from_toml(value: &toml_edit::Value, kind: ValueKind, folder: &Path) -> Result<Value, Text> {
    use toml_edit::Value as Toml;
    Ok(match value {
        Toml::String(text) if matches!(kind, ValueKind::File | ValueKind::Files) => {
            path_value(text.value(), folder)
        }
        Toml::String(text) => Value::Text(text.value().clone()),
        Toml::Integer(integer) => Value::Integer(*integer.value()),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Array(items) => Value::List(
            items.iter().map(|item| from_toml(item, kind, folder)).collect::<Result<_, _>>()?,
        ),
        Toml::Datetime(_) => return Err(text!("found a date or a time; put text in quotes")),
        Toml::InlineTable(table) if kind == ValueKind::Assignments => {
            Value::Record(assignments(table, "", folder)?)
        }
        Toml::InlineTable(table) => {
            let fields = table
                .iter()
                .map(|(key, field)| Ok((key.to_owned(), from_toml(field, kind, folder)?)));
            Value::Record(fields.collect::<Result<_, Text>>()?)
        }
    })
}

/// TOML reads a key with dots and no quotes as tables within tables, but it names one setting.
fn assignments(
    table: &toml_edit::InlineTable,
    prefix: &str,
    folder: &Path,
) -> Result<Vec<(String, Value)>, Text> {
    let mut fields = Vec::new();
    for (name, field) in table {
        let key = join_key(prefix, name.replace('[', ".").replace(']', ""));
        match (Scene::setting_at(&key), field) {
            (None, toml_edit::Value::InlineTable(inner)) if !inner.is_empty() => {
                fields.extend(assignments(inner, &key, folder)?)
            }
            // A key that is not known is refused when the variant is applied, with the one that was probably meant.
            (setting, _) => fields.push((
                key,
                from_toml(field, setting.map_or(ValueKind::Text, |it| it.kind), folder)?,
            )),
        }
    }
    Ok(fields)
}

/// The absolute path that `text` names from `folder`. Empty text names none.
pub fn path_value(text: &str, folder: &Path) -> Value {
    if text.is_empty() {
        return Value::Unset;
    }
    if built_in::has(text.as_ref()) {
        return Value::Path(text.into());
    }
    // Scenes travel between Windows and other systems.
    Value::Path(without_dots(&folder.join(text.replace('\\', "/"))))
}

/// Resolves each `..` by name alone, as the file need not exist.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}

/// Gives `None` for a value that is written by leaving its key out.
pub fn to_toml(value: &Value, folder: &Path) -> Option<toml_edit::Value> {
    Some(match value {
        Value::Unset => return None,
        Value::Flag(flag) => (*flag).into(),
        Value::Integer(integer) => (*integer).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Path(path) => {
            let relative = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.clone());
            // The scene's own folder would be an empty path, which means none.
            let relative = if relative.as_os_str().is_empty() { ".".into() } else { relative };
            relative.to_string_lossy().replace('\\', "/").into()
        }
        Value::Record(fields) => {
            fields.iter().filter_map(|(key, field)| Some((key, to_toml(field, folder)?))).collect()
        }
        Value::List(items) => items.iter().filter_map(|item| to_toml(item, folder)).collect(),
    })
}
