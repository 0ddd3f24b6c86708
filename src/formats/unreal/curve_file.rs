//! Curve assets, from CSV, the editor's JSON or FModel's.

use std::path::Path;

use serde_json::Value;

use super::{Curve, Extrapolation, Interpolation, Key, MAX_SIZE_MB, field, json};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, half_width};
use crate::formats::spreadsheet::spreadsheet_number;

const CHANNEL_NAMES: [&str; 4] = ["X", "Y", "Z", "W"];

/// One channel, or a vector's three.
#[derive(Clone, Debug, PartialEq)]
pub struct CurveAsset {
    pub channels: Vec<Curve>,
}

impl CurveAsset {
    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(&files::decode(&files::read_limited(path, MAX_SIZE_MB, text!("a curve"))?))
            .map_err(|problem| problem.in_file(path))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut channels = if json::looks_like_json(text) {
            from_json(&json::parse(text)?)
        } else {
            from_csv(text)
        }?;
        channels
            .iter_mut()
            .for_each(|channel| channel.keys.sort_by(|a, b| a.time.total_cmp(&b.time)));
        Ok(Self { channels })
    }

    pub fn channel_name(&self, index: usize) -> Text {
        if self.channels.len() == 1 { text!("value") } else { CHANNEL_NAMES[index].into() }
    }

    pub fn warnings(&self) -> Vec<Text> {
        let empty = self.channels.iter().enumerate().filter(|(_, channel)| channel.keys.is_empty());
        empty
            .map(|(index, _)| {
                text!(
                    "the {channel} channel has no keys, so it never moves",
                    channel = self.channel_name(index)
                )
            })
            .collect()
    }
}

fn from_csv(text: &str) -> Result<Vec<Curve>> {
    let delimiter =
        [';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter)).unwrap_or(',');
    let mut channels: Vec<Curve> = Vec::new();
    for (line, number) in files::plain_line_ends(text).lines().zip(1..) {
        let line: String = line.chars().map(half_width).collect();
        let cells: Vec<_> = line
            .trim_end()
            .trim_end_matches(delimiter)
            .split(delimiter)
            .map(|cell| cell.trim().trim_matches('"'))
            .collect();
        let parse = |cell: &str| {
            spreadsheet_number(cell, delimiter as u8).filter(|number| (*number as f32).is_finite())
        };
        // Above the first key, a line with no numbers is a title or a header.
        if cells == [""] || (channels.is_empty() && cells.iter().all(|cell| parse(cell).is_none()))
        {
            continue;
        }
        let problem = |message: Text| Problem::new(message).at_line(number);
        if channels.is_empty() && (2..=CHANNEL_NAMES.len() + 1).contains(&cells.len()) {
            channels = vec![Curve::default(); cells.len() - 1];
        } else if cells.len() != channels.len() + 1 || channels.is_empty() {
            let message = match cells.len() {
                1 => text!("has one cell; write time,value or time,x,y,z on every line"),
                count => {
                    text!("has {count} cells; write time,value or time,x,y,z on every line", count)
                }
            };
            return Err(problem(message));
        }
        let numbers = cells.iter().zip(1..).map(|(cell, column)| {
            parse(cell).ok_or_else(|| {
                problem(text!(
                    "found \"{cell}\"; write a plain number, like 12.5",
                    cell = excerpt(cell)
                ))
                .in_field(text!("column {column}", column))
            })
        });
        let numbers: Vec<_> = numbers.collect::<Result<_>>()?;
        channels
            .iter_mut()
            .zip(&numbers[1..])
            .for_each(|(channel, &value)| channel.keys.push(Key::linear(numbers[0], value)));
    }
    if channels.is_empty() {
        Err(Problem::new(text!("has no keys; write time,value or time,x,y,z on each line")))
    } else {
        Ok(channels)
    }
}

fn from_json(root: &Value) -> Result<Vec<Curve>> {
    let exports = root.as_array().map_or(std::slice::from_ref(root), Vec::as_slice);
    let channels = exports.iter().find_map(channels_of).ok_or_else(|| {
        Problem::new(text!("holds no curve; export a CurveFloat or a CurveVector"))
    })?;
    let read = |(channel, name): (Option<&Value>, &str)| {
        channel
            .map_or(Ok(Curve::default()), read_channel)
            .map_err(|why| Problem::new(why).in_field(text!("channel {name}", name)))
    };
    channels.into_iter().zip(CHANNEL_NAMES).map(read).collect()
}

fn channels_of(export: &Value) -> Option<Vec<Option<&Value>>> {
    for holder in field(export, "Properties").into_iter().chain([export]) {
        let vector =
            ["FloatCurves", "FloatCurves[1]", "FloatCurves[2]"].map(|name| field(holder, name));
        match (field(holder, "FloatCurve"), vector) {
            (Some(single), _) => return Some(vec![Some(single)]),
            (_, [Some(Value::Array(list)), ..]) => {
                return Some((0..list.len().max(3)).map(|index| list.get(index)).collect());
            }
            (_, [None, None, None]) => {}
            _ => return Some(vector.into()),
        }
    }
    // FModel leaves out every field of a curve that has no keys.
    match field(export, "Type").and_then(Value::as_str) {
        Some("CurveFloat") => Some(vec![None]),
        Some("CurveVector") => Some(vec![None; 3]),
        _ => field(export, "Keys").map(|_| vec![Some(export)]),
    }
}

fn number(holder: &Value, name: &str) -> Result<f64, Text> {
    let Some(value) = field(holder, name) else { return Ok(0.0) };
    value.as_f64().ok_or_else(|| {
        text!(
            "{name} is `{found}`; write a number, without quotes",
            name,
            found = excerpt(&value.to_string())
        )
    })
}

/// The first option is the default. A name may come after its enum's and `::`.
fn option<T: Copy>(holder: &Value, name: &str, options: &[(&str, T)]) -> Result<T, Text> {
    let Some(value) = field(holder, name) else { return Ok(options[0].1) };
    let written = value.as_str().and_then(|text| text.rsplit("::").next()).unwrap_or("");
    options
        .iter()
        .find(|(option, _)| option.eq_ignore_ascii_case(written))
        .map(|(_, option)| *option)
        .ok_or_else(|| {
            let names: Vec<_> = options.iter().map(|(option, _)| *option).collect();
            text!(
                "{name} is `{found}`; write one of {names}",
                name,
                found = excerpt(&value.to_string()),
                names = names.join(", ")
            )
        })
}

fn read_channel(channel: &Value) -> Result<Curve, Text> {
    use Extrapolation::*;
    const MODES: [(&str, Extrapolation); 6] = [
        ("RCCE_Constant", Constant),
        ("RCCE_None", Constant),
        ("RCCE_Linear", Linear),
        ("RCCE_Cycle", Cycle),
        ("RCCE_CycleWithOffset", CycleWithOffset),
        ("RCCE_Oscillate", Oscillate),
    ];
    let keys = match field(channel, "Keys") {
        None if channel.is_object() => &[],
        Some(Value::Array(keys)) => keys.as_slice(),
        _ => return Err(text!("should be an object with a list of Keys")),
    };
    let keys = keys.iter().zip(1..).map(|(key, number)| {
        read_key(key).map_err(|why| text!("in key {number}, {why}", number, why))
    });
    Ok(Curve {
        keys: keys.collect::<Result<_, _>>()?,
        // The largest f32 means that none is set.
        default_value: Some(number(channel, "DefaultValue")?)
            .filter(|value| *value < 3.4e38)
            .unwrap_or(0.0),
        before: option(channel, "PreInfinityExtrap", &MODES)?,
        after: option(channel, "PostInfinityExtrap", &MODES)?,
    })
}

fn read_key(key: &Value) -> Result<Key, Text> {
    use Interpolation::*;
    const MODES: [(&str, Interpolation); 4] = [
        ("RCIM_Linear", Linear),
        ("RCIM_Constant", Constant),
        ("RCIM_Cubic", Cubic),
        ("RCIM_None", Constant),
    ];
    const WEIGHTS: [(&str, [bool; 2]); 4] = [
        ("RCTWM_WeightedNone", [false, false]),
        ("RCTWM_WeightedArrive", [true, false]),
        ("RCTWM_WeightedLeave", [false, true]),
        ("RCTWM_WeightedBoth", [true, true]),
    ];
    if !key.is_object() {
        return Err(text!("there should be an object with a Time and a Value"));
    }
    let float = |name| {
        number(key, name).and_then(|value| {
            (value as f32).is_finite().then_some(value).ok_or(text!("{name} is too large", name))
        })
    };
    let [arrive, leave] = option(key, "TangentWeightMode", &WEIGHTS)?;
    Ok(Key {
        time: float("Time")?,
        value: float("Value")?,
        interpolation: option(key, "InterpMode", &MODES)?,
        auto: field(key, "TangentMode")
            .and_then(Value::as_str)
            .is_none_or(|mode| mode.ends_with("Auto")),
        tangents: [float("ArriveTangent")?, float("LeaveTangent")?],
        weights: [
            arrive.then_some(float("ArriveTangentWeight")?),
            leave.then_some(float("LeaveTangentWeight")?),
        ],
    })
}
