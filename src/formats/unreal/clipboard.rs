//! What the Details panel copies and pastes.

use glam::Vec3;
use serde_json::{Value, json};

use super::{field, parse_struct_text};
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::user_text::excerpt;

pub const VECTOR: [&str; 3] = ["X", "Y", "Z"];
pub const ROTATOR: [&str; 3] = ["Pitch", "Yaw", "Roll"];
const LINEAR_COLOR: [&str; 3] = ["R", "G", "B"];

/// A number with no more than the six decimals that Unreal writes.
pub fn float(number: f64) -> Value {
    json!(if number.abs() < 1e9 { (number * 1e6).round() / 1e6 + 0.0 } else { number })
}

pub fn numbers_struct(names: &[&str], numbers: &[f64]) -> Value {
    names.iter().zip(numbers).map(|(&name, &number)| (name, float(number))).collect()
}

/// Sets the numbers that the struct has, in any order. A name may be cut to its first letter.
pub fn read_numbers(value: &Value, names: &[&str], numbers: &mut [f64]) -> Result<(), Text> {
    let found: Vec<_> =
        names.iter().map(|name| field(value, name).or_else(|| field(value, &name[..1]))).collect();
    let example = || super::struct_text(&numbers_struct(names, &vec![0.0; names.len()]));
    // One name too many allows for a vector's Z and a colour's alpha, but not for another kind of struct.
    let is_extra = |name: &String| ["Z", "A"].iter().any(|extra| extra.eq_ignore_ascii_case(name));
    let others = value.as_object().map(|fields| {
        fields.keys().filter(|name| !names.contains(&name.as_str()) && is_extra(name)).count()
    });
    let expected = found.iter().flatten().count() + others.unwrap_or(0);
    if value.as_object().is_none_or(|fields| fields.len() > expected) {
        return Err(text!("should look like {example}", example = example()));
    }
    for (number, found) in numbers.iter_mut().zip(found) {
        if let Some(found) = found {
            *number = found.as_f64().ok_or_else(|| {
                text!("has `{found}` for a number", found = excerpt(&found.to_string()))
            })?;
        }
    }
    Ok(())
}

/// Pasted text, or why it cannot be read.
pub fn parse_pasted(text: &str) -> Result<Value, Text> {
    let text = text.trim();
    if text.is_empty() {
        return Err(text!("is empty; copy a value first"));
    }
    // The log and Print String leave out the brackets and the commas.
    let bracketed =
        format!("({})", text.split_whitespace().collect::<Vec<_>>().join(",").replace(",,", ","));
    parse_struct_text(if text.starts_with('(') { text } else { &bracketed })
        .map_err(|why| text!("is not Unreal's text: {why}", why))
}

pub fn color_struct(color: Color) -> Value {
    let [red, green, blue]: [f64; 3] =
        palette::Srgb::from(color.0).into_format::<f64>().into_linear().into();
    numbers_struct(&["R", "G", "B", "A"], &[red, green, blue, 1.0])
}

/// From a `LinearColor`, or from hex digits.
pub fn paste_color(text: &str, current: Color) -> Result<Color, Text> {
    text.parse().or_else(|_: Text| {
        let mut linear = current.linear().as_dvec3().to_array();
        read_numbers(&parse_pasted(text)?, &LINEAR_COLOR, &mut linear)?;
        Ok(Color::from_linear(Vec3::from_array(linear.map(|channel| channel as f32))))
    })
}
