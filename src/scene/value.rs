//! The untyped form of a setting's value, which the file, `--set` and the inspector share.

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
    /// Always absolute, so that a scene can be saved to another folder.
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
    Color,
    /// Each option's name in the file, and its label.
    Choice(&'static [(&'static str, &'static str)]),
    Vector,
    Screen,
    List,
    File,
    Curve,
}
