//! A curve as a setting: a list of keys like `{ time = 0.5, value = 1 }`.

use super::{SettingType, Value, ValueKind};
use crate::base::language::{Text, text};
use crate::base::user_text::excerpt;
use crate::formats::unreal::{Curve, Key};

const MAX_KEYS: usize = 4096;
const TANGENTS: [&str; 2] = ["arrive", "leave"];
const WEIGHTS: [&str; 2] = ["arrive_weight", "leave_weight"];

impl SettingType for Curve {
    const KIND: ValueKind = ValueKind::Curve;

    fn to_value(&self) -> Value {
        Value::List(self.keys.iter().map(write_key).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        let items = match value {
            Value::List(items) if (1..=MAX_KEYS).contains(&items.len()) => items,
            _ => {
                let limit = MAX_KEYS;
                let wanted =
                    text!("from 1 to {limit} keys, like [{{ time = 0, value = 1 }}]", limit);
                return Err(value.is_not(wanted));
            }
        };
        let mut curve = Self::new(items.iter().map(read_key).collect::<Result<_, _>>()?);
        curve.keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        curve.update_auto_tangents();
        Ok(curve)
    }
}

/// A key with no tangents written has automatic ones.
fn write_key(key: &Key) -> Value {
    let mut fields = vec![("time", key.time.to_value()), ("value", key.value.to_value())];
    if key.interpolation != Key::linear(0.0, 0.0).interpolation {
        fields.push(("mode", key.interpolation.to_value()));
    }
    if !key.auto {
        fields.extend(TANGENTS.into_iter().zip(key.tangents.map(Value::Number)));
    }
    for (name, weight) in WEIGHTS.into_iter().zip(key.weights) {
        fields.extend(weight.map(|weight| (name, Value::Number(weight))));
    }
    Value::Record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

fn read_key(item: &Value) -> Result<Key, Text> {
    let has = |fields: &[(String, Value)], name| fields.iter().any(|(other, _)| other == name);
    let fields = match item {
        Value::Record(fields) if has(fields, "time") && has(fields, "value") => fields,
        _ => {
            return Err(item.is_not(text!(
                "each key with a time and a value, like {example}",
                example = "{ time = 0, value = 1 }"
            )));
        }
    };
    let mut key = Key::linear(0.0, 0.0);
    for (name, value) in fields {
        // Tangents and weights are kept as the arriving side, then the leaving one.
        let side = usize::from(name.starts_with("leave"));
        match name.as_str() {
            "time" => key.time = SettingType::from_value(value)?,
            "value" => key.value = SettingType::from_value(value)?,
            "mode" => key.interpolation = SettingType::from_value(value)?,
            name if TANGENTS.contains(&name) => {
                key.tangents[side] = SettingType::from_value(value)?;
                key.auto = false;
            }
            name if WEIGHTS.contains(&name) => key.weights[side] = SettingType::from_value(value)?,
            other => {
                let known =
                    [["time", "value", "mode"].as_slice(), &TANGENTS, &WEIGHTS].concat().join(", ");
                return Err(text!(
                    "a key has no `{name}`; it may have {known}",
                    name = excerpt(other),
                    known
                ));
            }
        }
    }
    Ok(key)
}
