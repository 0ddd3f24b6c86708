//! Reads a curve from the editor's JSON or FModel's. Both leave out fields that have their default.

use serde_json::Value;

use super::{CHANNEL_NAMES, Curve, Extrapolation, Interpolation, Key};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::fmodel;
use crate::formats::unreal::json::{exports, field, in_row, parse};

const VECTOR_CHANNELS: usize = 3;
/// Unreal marks a default value as not set with the largest `f32`, which is just above this.
const UNSET_DEFAULT_VALUE: f64 = 3.4e38;

// Unreal's enums. The first variant of each is its default.
const EXTRAPOLATIONS: [(&str, Extrapolation); 6] = [
    ("RCCE_Constant", Extrapolation::Constant),
    ("RCCE_None", Extrapolation::Constant),
    ("RCCE_Linear", Extrapolation::Linear),
    ("RCCE_Cycle", Extrapolation::Cycle),
    ("RCCE_CycleWithOffset", Extrapolation::CycleWithOffset),
    ("RCCE_Oscillate", Extrapolation::Oscillate),
];
const INTERPOLATIONS: [(&str, Interpolation); 4] = [
    ("RCIM_Linear", Interpolation::Linear),
    ("RCIM_Constant", Interpolation::Constant),
    ("RCIM_Cubic", Interpolation::Cubic),
    ("RCIM_None", Interpolation::Constant),
];
const WEIGHTED_SIDES: [(&str, [bool; 2]); 4] = [
    ("RCTWM_WeightedNone", [false, false]),
    ("RCTWM_WeightedArrive", [true, false]),
    ("RCTWM_WeightedLeave", [false, true]),
    ("RCTWM_WeightedBoth", [true, true]),
];

/// Reads the first export that is a curve.
pub fn read(text: &str) -> Result<Vec<Curve>> {
    let root = parse(text)?;
    let channels = exports(&root).iter().find_map(find_channels).ok_or_else(|| {
        Problem::new(text!("holds no curve; export a CurveFloat or a CurveVector, or choose a curve table's row with `curtaincall curve --row`"))
    })?;
    let read = |(channel, name): (Option<&Value>, &str)| {
        channel
            .map_or(Ok(Curve::default()), read_channel)
            .map_err(|why| Problem::new(why).in_field(text!("channel {name}", name)))
    };
    channels.into_iter().zip(CHANNEL_NAMES).map(read).collect()
}

/// Reads a row of FModel's curve table.
pub fn read_table_row(text: &str, name: &str) -> Result<Curve> {
    let root = parse(text)?;
    let mut rows =
        exports(&root).iter().filter_map(|export| fmodel::rows(export, "CurveTable")).flatten();
    let (_, row) = rows
        .find(|(own, _)| *own == name)
        .ok_or_else(|| Problem::new(text!("is not a curve table")))?;
    let in_row = |why| in_row(name, why);
    let mut curve = read_channel(row).map_err(in_row)?;
    // A simple curve has one mode for all of its keys.
    if field(row, "InterpMode").is_some() {
        let interpolation = enum_field(row, "InterpMode", &INTERPOLATIONS).map_err(in_row)?;
        curve.keys.iter_mut().for_each(|key| key.interpolation = interpolation);
    }
    Ok(curve)
}

/// The channels of an export that is a curve, with `None` for each that is left out.
fn find_channels(export: &Value) -> Option<Vec<Option<&Value>>> {
    // FModel puts an asset's fields under `Properties`, and the editor puts them at the top.
    let found = field(export, "Properties").and_then(channel_fields);
    found.or_else(|| channel_fields(export)).or_else(|| {
        match field(export, "Type").and_then(Value::as_str) {
            Some("CurveFloat") => Some(vec![None]),
            Some("CurveVector") => Some(vec![None; VECTOR_CHANNELS]),
            // The file may hold one bare channel.
            _ => field(export, "Keys").map(|_| vec![Some(export)]),
        }
    })
}

fn channel_fields(object: &Value) -> Option<Vec<Option<&Value>>> {
    if let Some(channel) = field(object, "FloatCurve") {
        return Some(vec![Some(channel)]);
    }
    // A vector's channels are one list, or a field each.
    match ["FloatCurves", "FloatCurves[1]", "FloatCurves[2]"].map(|name| field(object, name)) {
        [Some(Value::Array(list)), ..] => {
            Some((0..list.len().max(VECTOR_CHANNELS)).map(|index| list.get(index)).collect())
        }
        [None, None, None] => None,
        channels => Some(channels.into()),
    }
}

fn read_channel(channel: &Value) -> Result<Curve, Text> {
    let keys = match field(channel, "Keys") {
        None if channel.is_object() => &[],
        Some(Value::Array(keys)) => keys.as_slice(),
        _ => return Err(text!("should be an object with a list of Keys")),
    };
    let keys = keys.iter().zip(1..).map(|(key, number)| {
        read_key(key).map_err(|why| text!("in key {number}, {why}", number, why))
    });
    let keys = keys.collect::<Result<_, _>>()?;
    let default_value = number_field(channel, "DefaultValue")?;
    Ok(Curve {
        keys,
        default_value: if default_value < UNSET_DEFAULT_VALUE { default_value } else { 0.0 },
        before: enum_field(channel, "PreInfinityExtrap", &EXTRAPOLATIONS)?,
        after: enum_field(channel, "PostInfinityExtrap", &EXTRAPOLATIONS)?,
    })
}

fn read_key(key: &Value) -> Result<Key, Text> {
    if !key.is_object() {
        return Err(text!("there should be an object with a Time and a Value"));
    }
    let float = |name| match number_field(key, name)? {
        number if (number as f32).is_finite() => Ok(number),
        _ => Err(text!("{name} is too large", name)),
    };
    let [has_arrive_weight, has_leave_weight] =
        enum_field(key, "TangentWeightMode", &WEIGHTED_SIDES)?;
    let tangent_mode = field(key, "TangentMode").and_then(Value::as_str);
    Ok(Key {
        time: float("Time")?,
        value: float("Value")?,
        interpolation: enum_field(key, "InterpMode", &INTERPOLATIONS)?,
        auto: tangent_mode.is_none_or(|mode| mode.ends_with("Auto")),
        tangents: [float("ArriveTangent")?, float("LeaveTangent")?],
        weights: [
            has_arrive_weight.then_some(float("ArriveTangentWeight")?),
            has_leave_weight.then_some(float("LeaveTangentWeight")?),
        ],
    })
}

fn number_field(object: &Value, name: &str) -> Result<f64, Text> {
    let Some(value) = field(object, name) else { return Ok(0.0) };
    value.as_f64().ok_or_else(|| {
        let found = excerpt(&value.to_string());
        text!("{name} is `{found}`; write a number, without quotes", name, found)
    })
}

/// A variant may be written alone, or after its enum's name and `::`.
fn enum_field<T: Copy>(object: &Value, name: &str, variants: &[(&str, T)]) -> Result<T, Text> {
    let (_, default) = variants[0];
    let Some(value) = field(object, name) else { return Ok(default) };
    let written = value.as_str().and_then(|text| text.rsplit("::").next()).unwrap_or("");
    let known = variants.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(written));
    known.map(|&(_, variant)| variant).ok_or_else(|| {
        let found = excerpt(&value.to_string());
        let names = Text::join(variants.iter().map(|(spelling, _)| spelling), ", ");
        text!("{name} is `{found}`; write one of {names}", name, found, names)
    })
}
