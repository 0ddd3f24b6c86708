//! A gradient's inner colours as a setting: a list of stops like `{ at = 0.5, color = "#ffd84a" }`.

use super::{SettingType, Value, ValueKind};
use crate::base::color::Color;
use crate::base::language::{Text, text};

/// Each is how far down the digits it lies, from 0 to 1, and its colour. They are in that order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stops(pub Vec<(f64, Color)>);

impl Stops {
    pub const MOST: usize = 8;
}

impl SettingType for Stops {
    const KIND: ValueKind = ValueKind::Stops;

    fn to_value(&self) -> Value {
        let stop = |(at, color): &(f64, Color)| {
            Value::Record(vec![("at".into(), at.to_value()), ("color".into(), color.to_value())])
        };
        Value::List(self.0.iter().map(stop).collect())
    }

    fn from_value(value: &Value) -> Result<Self, Text> {
        let refusal = |found: &Value| {
            let example = "[{ at = 0.5, color = \"#ffd84a\" }]";
            found.is_not(text!("up to {limit} stops, like {example}", limit = Self::MOST, example))
        };
        let read = |item: &Value| {
            let Value::Record(fields) = item else { return Err(refusal(item)) };
            let field = |name| fields.iter().find(|(key, _)| key == name).map(|(_, field)| field);
            let (at, color) = field("at")
                .zip(field("color"))
                .filter(|_| fields.len() == 2)
                .ok_or_else(|| refusal(item))?;
            Ok((f64::from_value(at)?, Color::from_value(color)?))
        };
        let mut stops: Vec<_> = match value {
            Value::List(items) if items.len() <= Self::MOST => {
                items.iter().map(read).collect::<Result<_, _>>()?
            }
            other => return Err(refusal(other)),
        };
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self(stops))
    }
}
