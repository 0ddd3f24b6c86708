//! The Rust types that a setting can have, and how each becomes a [`Value`] and comes back.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use super::{Value, ValueKind};
use crate::base::choice::Choice;
use crate::base::color::Color;
use crate::base::language::{Text, text};

/// Below this, an `f64` holds every whole number exactly.
const MAX_EXACT_WHOLE_NUMBER: f64 = 1e15;

/// A Rust type that a setting can have.
pub trait SettingType: Sized {
    const KIND: ValueKind;
    fn to_value(&self) -> Value;
    /// The error says what to write instead.
    fn from_value(value: &Value) -> Result<Self, Text>;
}

impl SettingType for bool {
    const KIND: ValueKind = ValueKind::Flag;

    fn to_value(&self) -> Value {
        Value::Flag(*self)
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value {
            Value::Flag(flag) => Ok(*flag),
            other => Err(other.is_not(text!("true or false, without quotes"))),
        }
    }
}

impl SettingType for i64 {
    const KIND: ValueKind = ValueKind::Integer;

    fn to_value(&self) -> Value {
        Value::Integer(*self)
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match *value {
            Value::Integer(integer) => Ok(integer),
            Value::Number(number)
                if number.fract() == 0.0 && number.abs() < MAX_EXACT_WHOLE_NUMBER =>
            {
                Ok(number as i64)
            }
            _ => Err(value.is_not(text!("a whole number, without quotes"))),
        }
    }
}

impl SettingType for f64 {
    const KIND: ValueKind = ValueKind::Number;

    fn to_value(&self) -> Value {
        Value::Number(*self)
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value.as_number() {
            Some(number) if number.is_finite() => Ok(number),
            Some(_) => Err(value.is_not(text!("an ordinary, finite number"))),
            None => Err(value.is_not(text!("a number, without quotes or a unit"))),
        }
    }
}

impl SettingType for String {
    const KIND: ValueKind = ValueKind::Text;

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            other => Err(other.is_not(text!("text in quotes"))),
        }
    }
}

/// Text that is compared with a file's cells, where a number or a flag needs no quotes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LooseText(pub String);

impl SettingType for LooseText {
    const KIND: ValueKind = ValueKind::LooseText;

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value {
            Value::Integer(_) | Value::Number(_) | Value::Flag(_) => Ok(Self(value.to_string())),
            other => String::from_value(other).map(Self),
        }
    }
}

impl SettingType for Color {
    const KIND: ValueKind = ValueKind::Color;

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        String::from_value(value).unwrap_or_default().parse()
    }
}

impl SettingType for PathBuf {
    const KIND: ValueKind = ValueKind::File;

    fn to_value(&self) -> Value {
        Value::Path(self.clone())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value {
            Value::Path(path) => Ok(path.clone()),
            other => Err(other.is_not(text!("a file's path in quotes"))),
        }
    }
}

impl<T: SettingType, const N: usize> SettingType for [T; N] {
    const KIND: ValueKind = if matches!(T::KIND, ValueKind::Integer) {
        ValueKind::IntegerVector
    } else {
        ValueKind::Vector
    };

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        if let Value::List(_) = value
            && let Ok(numbers) = Vec::<T>::from_value(value)?.try_into()
        {
            return Ok(numbers);
        }
        let example = format!("{:?}", [0; N]);
        Err(value.is_not(text!("{count} numbers in brackets, like {example}", count = N, example)))
    }
}

macro_rules! typed_vector {
    ($($vector:ty),*) => {$(
        impl SettingType for $vector {
            const KIND: ValueKind = ValueKind::Vector;

            fn to_value(&self) -> Value {
                self.to_array().to_value()
            }

            fn from_value(value: &Value) -> Result<Self, Text> {
                SettingType::from_value(value).map(Self::from_array)
            }
        }
    )*};
}
typed_vector!(DVec2, DVec3);

impl<T: SettingType> SettingType for Vec<T> {
    const KIND: ValueKind = match T::KIND {
        ValueKind::Choice(options) => ValueKind::Choices(options),
        ValueKind::LooseText => ValueKind::LooseTexts,
        ValueKind::File => ValueKind::Files,
        _ => ValueKind::List,
    };

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            other => Err(other.is_not(text!("a list in [brackets]"))),
        }
    }
}

impl<T: SettingType> SettingType for Option<T> {
    const KIND: ValueKind = T::KIND;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Unset, T::to_value)
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        match value {
            Value::Unset => Ok(None),
            other => T::from_value(other).map(Some),
        }
    }
}

impl<T: Choice> SettingType for T {
    const KIND: ValueKind = ValueKind::Choice(T::OPTIONS);

    fn to_value(&self) -> Value {
        Value::Text(T::OPTIONS[self.index()].0.into())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        let typed = String::from_value(value).unwrap_or_default();
        let index = T::OPTIONS.iter().position(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
        index.map(|index| T::VARIANTS[index]).ok_or_else(|| {
            let names: Vec<_> = T::OPTIONS.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            value.is_not(text!("one of {names}", names = names.join(", ")))
        })
    }
}
