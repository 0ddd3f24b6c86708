//! The untyped form of a setting's value, which the file, `--set` and the inspector share.

use std::fmt;
use std::path::PathBuf;

use crate::base::language::{Text, ToText, text};
use crate::base::user_text::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An optional setting that is left out.
    Unset,
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    /// It is absolute or built in, so that a scene can be saved to another folder.
    Path(PathBuf),
    List(Vec<Value>),
    Record(Vec<(String, Value)>),
}

impl Value {
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Integer(integer) => Some(integer as f64),
            _ => None,
        }
    }

    /// JSON has no paths, so one becomes null, as a setting that is left out does.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Integer(integer) => (*integer).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Record(fields) => {
                fields.iter().map(|(key, field)| (key.clone(), field.to_json())).collect()
            }
            Self::Unset | Self::Path(_) => serde_json::Value::Null,
        }
    }

    /// The message for a value of the wrong kind.
    pub fn is_not(&self, wanted: Text) -> Text {
        let found = match self {
            Self::Unset => text!("nothing"),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Integer(integer) => integer.to_string().into(),
            Self::Number(number) => format!("{number:?}").into(),
            Self::Text(text) => text!("the text \"{text}\"", text = excerpt(text)),
            Self::Path(path) => path.to_text(),
            Self::Record(_) => text!("a table"),
            Self::List(items) => text!("a list of {count}", count = items.len()),
        };
        text!("found {found}; write {wanted}", found, wanted)
    }
}

/// What a setting holds, which decides its editor and its entry in the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Flag,
    Integer,
    Number,
    Text,
    /// Text, or a number or a flag that is taken as text.
    LooseText,
    /// Any number of those.
    LooseTexts,
    Color,
    /// Each option's name in the file, and its label.
    Choice(&'static [(&'static str, &'static str)]),
    /// Any number of these options.
    Choices(&'static [(&'static str, &'static str)]),
    Vector,
    /// A vector of whole numbers.
    IntegerVector,
    Screen,
    List,
    File,
    Files,
    Curve,
    /// Other settings' keys, each with a value of its own kind.
    Assignments,
    /// The inner colours of a gradient.
    Stops,
    /// Columns, each with a loose text or several.
    Conditions,
}

/// As `--set` takes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => Ok(()),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Path(path) => path.display().fmt(f),
            Self::List(items) => {
                items.iter().map(Self::to_string).collect::<Vec<_>>().join(",").fmt(f)
            }
            Self::Flag(_) | Self::Integer(_) | Self::Record(_) => self.to_json().fmt(f),
        }
    }
}
