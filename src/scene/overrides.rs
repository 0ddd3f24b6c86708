//! Assignments like `camera.fov=50`, which `--set` and the library use to change one setting.

use std::path::Path;

use super::read::unknown_key;
use super::toml_value::{from_toml, path_value};
use super::{Child, Scene, Section, Value, ValueKind};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

impl Scene {
    /// Changes a setting, by its key as `--set` spells it.
    pub fn set_at(&mut self, key: &str, value: &Value) -> Result<()> {
        set(self, key, &|_| Ok(value.clone())).map_err(|why| Problem::new(why).in_field(key))
    }
}

/// Applies one assignment, and returns the full name of the key it set.
pub fn apply(root: &mut dyn Section, assignment: &str, folder: &Path) -> Result<String> {
    let problem = |message: Text, field: &str| {
        Problem::new(message).in_field(format!("--set {}", excerpt(field)))
    };
    let (key, text) = assignment
        .split_once('=')
        .ok_or_else(|| problem(text!("write key=value, like camera.fov=50"), assignment))?;
    // `member[0].name` is another way to write `member.0.name`.
    let key = key.trim().replace('[', ".").replace(']', "");
    set(root, &key, &|kind| parse(text.trim(), kind, folder))
        .map_err(|message| problem(message, &key))?;
    Ok(key)
}

/// Changes the setting at a key as `--set` spells it. `value_for` is told what kind it is.
fn set(
    section: &mut dyn Section,
    path: &str,
    value_for: &dyn Fn(ValueKind) -> Result<Value, Text>,
) -> Result<(), Text> {
    if let Some(setting) = section.setting(path) {
        return section.set(path, &value_for(setting.kind)?);
    }
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    let Some(child) = section.child(name) else { return Err(unknown_key(name, section)) };
    match child {
        Child::Table(mut table) if rest.is_empty() => {
            Err(text!("name one of its keys: {keys}", keys = table.keys().join(", ")))
        }
        Child::Table(mut table) => set(&mut *table, rest, value_for),
        Child::List { entries, .. } => {
            let count = entries.entries().len();
            if let Some((index, key)) = rest.split_once('.')
                && let Ok(index) = index.parse::<usize>()
            {
                if let Some(entry) = entries.entries().into_iter().nth(index) {
                    return set(entry, key, value_for);
                }
                // The place after the last adds an entry. One that needs an id must be given that first.
                if index == count && entries.blank().id().is_none_or(|(id_key, _)| id_key == key) {
                    return set(entries.push_default(), key, value_for);
                }
            }
            Err(text!(
                "the scene has {count}; name one by its place from 0, like {name}.0.name",
                count,
                name
            ))
        }
    }
}

/// Reads a value as TOML would, except that text needs no quotes and lists no brackets.
fn parse(text: &str, kind: ValueKind, folder: &Path) -> Result<Value, Text> {
    let toml = text.parse::<toml_edit::Value>().ok();
    match (kind, toml) {
        (_, Some(toml)) if toml.is_str() || (toml.is_array() && kind != ValueKind::Text) => {
            from_toml(&toml, kind, folder)
        }
        (ValueKind::File, _) => Ok(path_value(text, folder)),
        (ValueKind::Choices(_) | ValueKind::Files, _) if text.is_empty() => {
            Ok(Value::List(Vec::new()))
        }
        (ValueKind::Files, _) => {
            Ok(Value::List(text.split(',').map(|it| path_value(it.trim(), folder)).collect()))
        }
        (ValueKind::Text | ValueKind::LooseText | ValueKind::Color, _) => {
            Ok(Value::Text(text.into()))
        }
        (ValueKind::LooseTexts, _) => {
            Ok(Value::List(text.split(',').map(|it| Value::Text(it.trim().into())).collect()))
        }

        (
            ValueKind::Vector | ValueKind::IntegerVector | ValueKind::List | ValueKind::Choices(_),
            _,
        ) => {
            let items = text.trim_start_matches('[').trim_end_matches(']').split(',');
            let items = items.map(|item| parse(item.trim(), ValueKind::Number, folder));
            items.collect::<Result<_, _>>().map(Value::List)
        }
        (_, Some(toml)) if !toml.is_datetime() => from_toml(&toml, kind, folder),
        _ => Ok(text.parse().map_or_else(|_| Value::Text(text.into()), Value::Number)),
    }
}
