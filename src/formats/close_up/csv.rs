//! A close-up as CSV: a row for each key, with its time, location, rotation and FOV.

use glam::DVec3;

use super::CameraSample;
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::{excerpt, half_width};
use crate::formats::spreadsheet::{Separator, parse_number};

const COLUMNS: [&str; 9] = ["time", "x", "y", "z", "pitch", "yaw", "roll", "fov", "cut"];
/// The columns after this many may be left out.
const REQUIRED_COLUMNS: usize = 6;
/// A line that names this many columns is the header, and not a title.
const COLUMNS_THAT_MAKE_A_HEADER: usize = 3;
/// How far down titles and notes may push the header.
const HEADER_WITHIN_LINES: usize = 100;

pub fn write(samples: &[CameraSample]) -> String {
    let has_cuts = samples.iter().any(|sample| sample.cuts_after);
    let mut text = COLUMNS[..COLUMNS.len() - usize::from(!has_cuts)].join(",") + "\r\n";
    for &CameraSample { time, location, rotation, fov, cuts_after, .. } in samples {
        let cut = has_cuts.then_some(f64::from(cuts_after));
        let numbers = [time]
            .into_iter()
            .chain(location.to_array())
            .chain(rotation.to_array())
            .chain(fov)
            .chain(cut);
        let cells: Vec<_> = numbers.map(|number| number.to_string()).collect();
        text += &cells.join(",");
        text += "\r\n";
    }
    text
}

pub fn read(text: &str) -> Result<Vec<CameraSample>> {
    let text = files::plain_line_ends(text);
    let mut lines = text.lines().zip(1..);
    let header = CloseUpHeader::find(&mut lines)?;
    let mut samples = Vec::new();
    for (text, line) in lines {
        let cells = header.separator.split(text);
        let cells: Vec<_> = cells.iter().map(|cell| cell.trim().trim_matches('"')).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            samples.push(header.read_row(&cells, line)?);
        }
    }
    Ok(samples)
}

struct CloseUpHeader {
    separator: Separator,
    /// For each cell, the index in [`COLUMNS`] of the column that it names.
    columns: Vec<Option<usize>>,
}

impl CloseUpHeader {
    /// Takes numbered lines up to and including the header.
    fn find<'a>(lines: impl Iterator<Item = (&'a str, u64)>) -> Result<Self> {
        for (text, line) in lines.take(HEADER_WITHIN_LINES) {
            let separator = Separator::guess(&[text], count_columns);
            let cells = separator.split(text);
            if count_columns(&cells) == COLUMNS_THAT_MAKE_A_HEADER {
                let columns = cells.iter().map(|cell| column_named(cell)).collect();
                let header = Self { separator, columns };
                header.check().map_err(|problem| problem.at_line(line))?;
                return Ok(header);
            }
        }
        Err(Problem::new(text!(
            "has no header; save it as CSV, and {advice}",
            advice = naming_advice()
        )))
    }

    fn check(&self) -> Result<()> {
        for (column, name) in COLUMNS.into_iter().enumerate() {
            let count = self.columns.iter().filter(|&&named| named == Some(column)).count();
            if count > 1 || (count == 0 && column < REQUIRED_COLUMNS) {
                let message =
                    text!("the header needs this column once; {advice}", advice = naming_advice());
                return Err(Problem::new(message).in_field(name));
            }
        }
        Ok(())
    }

    fn read_row(&self, cells: &[&str], line: u64) -> Result<CameraSample> {
        if cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            let message = text!("has more cells than the header; write decimals with a point");
            return Err(Problem::new(message).at_line(line));
        }
        let mut numbers = [None; COLUMNS.len()];
        for (index, &column) in self.columns.iter().enumerate() {
            let Some(column) = column else { continue };
            let cell: String = cells.get(index).unwrap_or(&"").chars().map(half_width).collect();
            if cell.is_empty() && column >= REQUIRED_COLUMNS {
                continue;
            }
            let Some(number) = parse_number(&cell, self.separator) else {
                let message = text!(
                    "found \"{cell}\"; write a plain number, like 12.5",
                    cell = excerpt(&cell)
                );
                return Err(Problem::new(message).in_field(COLUMNS[column]).at_line(line));
            };
            numbers[column] = Some(number);
        }
        let [pose @ .., fov, cut] = numbers;
        let [time, x, y, z, pitch, yaw, roll] = pose.map(Option::unwrap_or_default);
        Ok(CameraSample {
            time,
            location: DVec3::new(x, y, z),
            rotation: DVec3::new(pitch, yaw, roll),
            fov,
            cuts_after: cut.is_some_and(|cut| cut != 0.0),
            line: Some(line),
        })
    }
}

fn naming_advice() -> Text {
    text!("name the columns {columns}", columns = COLUMNS.join(", "))
}

/// How many cells name a column, counting no further than it takes to make a header.
fn count_columns(cells: &[String]) -> usize {
    cells.iter().filter_map(|cell| column_named(cell)).take(COLUMNS_THAT_MAKE_A_HEADER).count()
}

/// An index into [`COLUMNS`]. `Location.X`, `Time (s)` and `Field of View` all name columns.
fn column_named(cell: &str) -> Option<usize> {
    let without_unit = cell.split(['(', '[']).next()?;
    let letters: String =
        without_unit.chars().map(half_width).filter(char::is_ascii_alphabetic).collect();
    let name = letters.to_lowercase().replace("fieldofview", "fov");
    let name = name.strip_prefix("location").or(name.strip_prefix("rotation")).unwrap_or(&name);
    COLUMNS.iter().position(|&column| column == name)
}
