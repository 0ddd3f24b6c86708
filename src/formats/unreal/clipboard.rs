//! Reads a value that was copied from Unreal's Details panel or from its log.

use glam::DVec3;
use serde_json::Value;

use super::number_structs::LINEAR_COLOR;
use super::{parse_struct_text, read_numbers};
use crate::base::color::Color;
use crate::base::language::{Text, text};

/// The pasted value, or why it cannot be read.
pub fn parse_pasted(text: &str) -> Result<Value, Text> {
    let text = text.trim();
    if text.is_empty() {
        return Err(text!("is empty; copy a value first"));
    }
    let parsed = if text.starts_with('(') {
        parse_struct_text(text)
    } else {
        // The log and Print String leave out the brackets, and often the commas: `X=1 Y=2 Z=3`.
        let fields = text.split_whitespace().collect::<Vec<_>>().join(",").replace(",,", ",");
        parse_struct_text(&format!("({fields})"))
    };
    parsed.map_err(|error| text!("is not Unreal's text: {why}", why = Text::from(error)))
}

/// Reads hex digits or a `LinearColor`. A channel that is left out keeps its `current` value.
pub fn paste_color(text: &str, current: Color) -> Result<Color, Text> {
    if let Ok(color) = text.parse() {
        return Ok(color);
    }
    let [rgb_names @ .., _alpha] = LINEAR_COLOR;
    let mut linear = current.linear().as_dvec3().to_array();
    read_numbers(&parse_pasted(text)?, &rgb_names, &mut linear)?;
    Ok(Color::from_linear(DVec3::from_array(linear).as_vec3()))
}
