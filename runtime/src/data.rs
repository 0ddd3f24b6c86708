//! The form of the files in a hand-off's `data` folder: JSON, with a version.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The version that is written. Every earlier one is still read.
pub const VERSION: u32 = 2;

/// Why some data cannot be used. It names the file, and the line or the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError(pub String);

impl DataError {
    pub fn new(file: &str, why: impl fmt::Display) -> Self {
        Self(format!("{file}: {why}; export the hand-off again"))
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for DataError {}

/// What a file has besides its version must be an object too.
pub fn read<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, DataError> {
    #[derive(Deserialize)]
    struct Heading {
        version: u32,
    }
    // An editor on Windows may have put a byte-order mark in front.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Heading { version } =
        serde_json::from_slice(bytes).map_err(|why| DataError::new(file, why))?;
    if version > VERSION {
        return Err(DataError(format!(
            "{file}: it has version {version}, and this runtime reads up to {VERSION}; build the runtime that came with it"
        )));
    }
    serde_json::from_slice(bytes).map_err(|why| DataError::new(file, why))
}

/// Each value has a line of its own with a blank one after it, so that version control merges two
/// people's changes even to neighbouring values.
pub fn write(contents: &impl Serialize) -> String {
    // Going through text keeps an `f32` as short as it is meant to be.
    let text = serde_json::to_string(contents).expect("data has no key that JSON cannot hold");
    let fields: Map<_, _> = serde_json::from_str(&text).expect("data is an object");
    let mut all = Map::from_iter([("version".into(), VERSION.into())]);
    all.extend(fields.into_iter().filter(|(key, _)| key != "version"));
    laid_out(&all.into(), "") + "\n"
}

fn laid_out(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let (brackets, lines): (_, Vec<_>) = match value {
        Value::Object(fields) if !fields.is_empty() => {
            let line = |(key, field): (&String, _)| {
                format!("{}: {}", Value::from(&**key), laid_out(field, &deeper))
            };
            (["{", "}"], fields.iter().map(line).collect())
        }
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_string()) => {
            (["[", "]"], items.iter().map(|item| laid_out(item, &deeper)).collect())
        }
        _ => return value.to_string(),
    };
    format!(
        "{}\n{deeper}{}\n{indent}{}",
        brackets[0],
        lines.join(&format!(",\n\n{deeper}")),
        brackets[1]
    )
}
