//! A close-up as CSV: a row for each key, with its time, location, rotation and FOV.

use std::fmt::Write;

use glam::DVec3;

use super::CameraSample;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, half_width};

const COLUMNS: [&str; 8] = ["time", "x", "y", "z", "pitch", "yaw", "roll", "fov"];
/// Roll and FOV may be left out.
const REQUIRED: usize = 6;
const HEADER_WITHIN_LINES: usize = 100;

pub fn write(samples: impl IntoIterator<Item = CameraSample>) -> String {
    let mut text = COLUMNS.join(",") + "\r\n";
    for CameraSample { time, location, rotation, fov, .. } in samples {
        let numbers =
            [time].into_iter().chain(location.to_array()).chain(rotation.to_array()).chain(fov);
        _ = write!(
            text,
            "{}\r\n",
            numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
        );
    }
    text
}

/// `Location.X`, `Time (s)` and `FOV` all name columns.
fn column_of(cell: &str) -> Option<usize> {
    let name: String = cell
        .split(['(', '['])
        .next()?
        .chars()
        .map(half_width)
        .filter(char::is_ascii_alphabetic)
        .collect();
    let name = name.to_lowercase().replace("fieldofview", "fov");
    let name =
        ["location", "rotation"].iter().find_map(|group| name.strip_prefix(group)).unwrap_or(&name);
    COLUMNS.iter().position(|column| *column == name)
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
}

pub fn read(text: &str) -> Result<Vec<CameraSample>> {
    let text = crate::base::files::plain_line_ends(text);
    let mut lines = text.lines().zip(1..);
    let header = lines.by_ref().take(HEADER_WITHIN_LINES).find_map(|(line, number)| {
        let names = |delimiter| {
            cells(line, delimiter).iter().map(|cell| column_of(cell)).collect::<Vec<_>>()
        };
        let mut readings =
            [b',', b';', b'\t'].into_iter().map(|delimiter| (delimiter, names(delimiter), number));
        readings.find(|(_, names, _)| names.iter().flatten().count() >= 3)
    });
    let advice = text!("name the columns {columns}", columns = COLUMNS.join(", "));
    let (delimiter, names, header_line) = header.ok_or_else(|| {
        Problem::new(text!("has no header; save it as CSV, and {advice}", advice))
    })?;
    let count = |column| names.iter().filter(|name| **name == Some(column)).count();
    if let Some(column) =
        (0..COLUMNS.len()).find(|&it| count(it) > 1 || (count(it) == 0 && it < REQUIRED))
    {
        let problem = Problem::new(text!("the header needs this column once; {advice}", advice));
        return Err(problem.in_field(COLUMNS[column]).at_line(header_line));
    }

    let mut keys = Vec::new();
    for (line, number) in lines {
        let cells = cells(line, delimiter);
        if cells.iter().any(|cell| !cell.is_empty()) {
            keys.push(CameraSample {
                line: Some(number),
                ..read_key(&cells, &names, delimiter).map_err(|problem| problem.at_line(number))?
            });
        }
    }
    Ok(keys)
}

fn read_key(cells: &[String], names: &[Option<usize>], delimiter: u8) -> Result<CameraSample> {
    if cells.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
        return Err(Problem::new(text!(
            "has more cells than the header; write decimals with a point"
        )));
    }
    let mut numbers = [0.0; COLUMNS.len()];
    // A cell is always finite, so this marks a FOV that is left out.
    numbers[7] = f64::NAN;
    for (place, column) in
        names.iter().enumerate().filter_map(|(place, name)| Some((place, (*name)?)))
    {
        let cell: String =
            cells.get(place).map_or("", String::as_str).chars().map(half_width).collect();
        if cell.is_empty() && column >= REQUIRED {
            continue;
        }
        numbers[column] = crate::formats::spreadsheet::spreadsheet_number(&cell, delimiter)
            .ok_or_else(|| {
                Problem::new(text!(
                    "found \"{cell}\"; write a plain number, like 12.5",
                    cell = excerpt(&cell)
                ))
                .in_field(COLUMNS[column])
            })?;
    }
    let [location, rotation] = [1, 4].map(|first| DVec3::from_slice(&numbers[first..]));
    let fov = Some(numbers[7]).filter(|fov| !fov.is_nan());
    Ok(CameraSample { time: numbers[0], location, rotation, fov, line: None })
}
