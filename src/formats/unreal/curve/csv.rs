//! Reads a curve from CSV. Each line is a linear key: its time, and its value in each channel.

use super::{CHANNEL_NAMES, Curve, Key};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, half_width};
use crate::formats::spreadsheet::{Separator, parse_number, parse_number_with_clue};

/// How many lines with digits in them the separator is guessed from.
const SAMPLE_LINES: usize = 100;

pub fn read(text: &str) -> Result<Vec<Curve>> {
    let text: String = files::plain_line_ends(text).chars().map(half_width).collect();
    let with_digits = text.lines().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
    let sample: Vec<_> = with_digits.take(SAMPLE_LINES).collect();
    let separator = Separator::guess(&sample, likeness_to_a_key);
    let mut channels = Vec::new();
    for (text, line) in text.lines().zip(1..) {
        let cells = split(text, separator);
        // Above the first key, a line with no numbers is a title or a header.
        let is_heading =
            channels.is_empty() && cells.iter().all(|cell| parse_float(cell, separator).is_none());
        if cells != [""] && !is_heading {
            push_keys(&mut channels, &cells, separator).map_err(|problem| problem.at_line(line))?;
        }
    }
    if channels.is_empty() {
        return Err(Problem::new(text!(
            "has no keys; write time,value or time,x,y,z on each line"
        )));
    }
    Ok(channels)
}

/// Scores a line 2 if it has several cells and all are numbers, and 1 if only some are.
///
/// Counting the numbers would not do: split at its commas, `0,5;1,5` has two as well.
fn likeness_to_a_key(cells: &[String]) -> usize {
    let filled = cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
    let are_numbers: Vec<_> = filled.map(|cell| parse_number_with_clue(cell).is_some()).collect();
    if cells.len() < 2 || !are_numbers.contains(&true) {
        0
    } else if are_numbers.contains(&false) {
        1
    } else {
        2
    }
}

/// Leaves out the empty cells that a spreadsheet adds at the end of a line.
fn split(line: &str, separator: Separator) -> Vec<&str> {
    let line = line.trim_end().trim_end_matches(separator.char());
    line.split(separator.char()).map(|cell| cell.trim().trim_matches('"')).collect()
}

/// Unreal holds a curve in `f32`s.
fn parse_float(cell: &str, separator: Separator) -> Option<f64> {
    parse_number(cell, separator).filter(|&number| (number as f32).is_finite())
}

/// Adds one key to each channel. The first line decides how many channels there are.
fn push_keys(channels: &mut Vec<Curve>, cells: &[&str], separator: Separator) -> Result<()> {
    let value_count = cells.len() - 1;
    if value_count == 0 {
        return Err(Problem::new(text!(
            "has one cell; write time,value or time,x,y,z on every line"
        )));
    }
    if channels.is_empty() && value_count <= CHANNEL_NAMES.len() {
        channels.resize(value_count, Curve::default());
    }
    if value_count != channels.len() {
        return Err(Problem::new(text!(
            "has {count} cells; write time,value or time,x,y,z on every line",
            count = cells.len()
        )));
    }

    let number_at = |index: usize| {
        let cell = cells[index];
        parse_float(cell, separator).ok_or_else(|| {
            let message =
                text!("found \"{cell}\"; write a plain number, like 12.5", cell = excerpt(cell));
            Problem::new(message).in_field(text!("column {column}", column = index + 1))
        })
    };
    let time = number_at(0)?;
    for (channel, index) in channels.iter_mut().zip(1..) {
        channel.keys.push(Key::linear(time, number_at(index)?));
    }
    Ok(())
}
