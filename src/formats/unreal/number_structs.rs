//! Unreal's small structs of numbers: vectors, rotators and colours.

use serde_json::Value;

use super::json::field;
use super::struct_text;
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::rounding::to_decimals;
use crate::base::user_text::excerpt;

pub const VECTOR: [&str; 3] = ["X", "Y", "Z"];
pub const ROTATOR: [&str; 3] = ["Pitch", "Yaw", "Roll"];
pub const LINEAR_COLOR: [&str; 4] = ["R", "G", "B", "A"];
/// Fields that a struct may have beyond those asked for: a vector's Z and a colour's alpha.
const SPARE_FIELDS: [&str; 2] = ["Z", "A"];
/// From here up an `f64` has too few digits left to be rounded to six decimals.
const ROUNDING_LIMIT: f64 = 1e9;

/// A number with no more than the six decimals that Unreal writes.
pub fn float(number: f64) -> Value {
    // Adding 0 turns -0 into 0.
    let rounded = to_decimals(number, 6);
    Value::from(if number.abs() < ROUNDING_LIMIT { rounded } else { number })
}

pub fn numbers_struct(names: &[&str], numbers: &[f64]) -> Value {
    names.iter().zip(numbers).map(|(&name, &number)| (name, float(number))).collect()
}

/// An opaque `LinearColor`.
pub fn color_struct(color: Color) -> Value {
    let [red, green, blue]: [f64; 3] =
        palette::Srgb::from(color.0).into_format::<f64>().into_linear().into();
    numbers_struct(&LINEAR_COLOR, &[red, green, blue, 1.0])
}

/// Sets the numbers that the struct has, and leaves the others as they are.
///
/// The fields may come in any order, and a name may be cut to its first letter. A field that was
/// not asked for means that this is another kind of struct, which is an error.
pub fn read_numbers(value: &Value, names: &[&str], numbers: &mut [f64]) -> Result<(), Text> {
    let found: Vec<_> =
        names.iter().map(|name| field(value, name).or_else(|| field(value, &name[..1]))).collect();
    let is_spare = |name: &&String| {
        !names.contains(&name.as_str())
            && SPARE_FIELDS.iter().any(|spare| spare.eq_ignore_ascii_case(name))
    };
    let is_right_struct = value.as_object().is_some_and(|fields| {
        fields.len() <= found.iter().flatten().count() + fields.keys().filter(is_spare).count()
    });
    if !is_right_struct {
        let example = struct_text(&numbers_struct(names, &vec![0.0; names.len()]));
        return Err(text!("should look like {example}", example));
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
