//! Unreal's maps. CSV and FModel write one as a list of pairs, and the editor's JSON as an object.

use serde_json::{Map, Value};

use super::json::map_inside;
use super::number_structs::{LINEAR_COLOR, ROTATOR};
use super::struct_text::{is_map, struct_text};

/// A map with a repeated key stays a list, since an object would lose one of the two.
pub fn with_maps_as_objects(value: &Value) -> Value {
    if let Some(pairs) = value.as_array().filter(|_| is_map(value)) {
        let name = |key: &Value| key.as_str().map_or_else(|| struct_text(key), String::from);
        let entry = |pair: &Value| (name(&pair[0]), with_maps_as_objects(&pair[1]));
        let object: Map<_, _> = pairs.iter().map(entry).collect();
        if object.len() == pairs.len() {
            return object.into();
        }
    }
    map_inside(value, with_maps_as_objects)
}

/// Whether a value of the editor's JSON holds an object that could be a map as well as a struct.
/// A map's values are all of one type, and the engine's own small structs are known by their fields.
pub fn may_hold_a_map(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(may_hold_a_map),
        Value::Object(fields) => {
            let is_known = [&["X", "Y", "Z", "W"][..], &ROTATOR, &LINEAR_COLOR]
                .iter()
                .any(|names| fields.keys().all(|name| names.contains(&name.as_str())));
            let types: Vec<_> = fields.values().map(std::mem::discriminant).collect();
            (!is_known && types.iter().all(|it| *it == types[0]))
                || fields.values().any(may_hold_a_map)
        }
        _ => false,
    }
}
