//! A sheet's cells as CSV. Blank rows stay, so that a line's number is its row's.

use std::borrow::Cow;

use calamine::{DataRef, ExcelDateTime};

use super::workbook::damaged;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

const MAX_TEXT_MB: u64 = 256;
/// Excel counts in days, and its calendar ends with the year 9999.
const LAST_DAY: f64 = 2_958_465.0;
const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;

/// A row's cells from its first filled one to its last. Rows and columns count from 0.
struct SheetLine {
    row: u32,
    first_column: u32,
    last_column: u32,
    text: String,
}

#[derive(Default)]
pub struct SheetText {
    lines: Vec<SheetLine>,
    byte_count: u64,
}

impl SheetText {
    pub fn push(&mut self, (row, column): (u32, u32), value: &DataRef) -> Result<()> {
        let text = cell_text(value);
        if text.is_empty() {
            return Ok(());
        }
        if self.lines.last().is_some_and(|last| (row, column) <= (last.row, last.last_column)) {
            return Err(damaged(format!("R{}C{}", u64::from(row) + 1, u64::from(column) + 1)));
        }
        let mut line = self.lines.pop_if(|last| last.row == row).unwrap_or(SheetLine {
            row,
            first_column: column,
            last_column: column,
            text: String::new(),
        });
        let commas = column - line.last_column;
        self.byte_count += u64::from(commas) + text.len() as u64;
        check_size(self.byte_count)?;
        line.text.extend(std::iter::repeat_n(',', commas as usize));
        line.text += &text;
        line.last_column = column;
        self.lines.push(line);
        Ok(())
    }

    /// Every row is made as wide as the widest, and empty columns at the left are left out.
    pub fn finish(self) -> Result<Vec<u8>> {
        let Some(left) = self.lines.iter().map(|line| line.first_column).min() else {
            return Err(Problem::new(text!("is empty; choose another sheet")));
        };
        let right = self.lines.iter().map(|line| line.last_column).fold(left, u32::max);
        let mut csv = Vec::from("\u{feff}");
        let mut next_row = 0;
        for line in self.lines {
            let blank_rows = u64::from(line.row) - next_row;
            let [before, after] = [line.first_column - left, right - line.last_column];
            let padding = blank_rows + u64::from(before) + u64::from(after);
            check_size((csv.len() + line.text.len()) as u64 + padding)?;
            csv.resize(csv.len() + blank_rows as usize, b'\n');
            csv.resize(csv.len() + before as usize, b',');
            csv.extend(line.text.as_bytes());
            csv.resize(csv.len() + after as usize, b',');
            csv.push(b'\n');
            next_row = u64::from(line.row) + 1;
        }
        Ok(csv)
    }
}

fn check_size(byte_count: u64) -> Result<()> {
    if byte_count <= MAX_TEXT_MB << 20 {
        return Ok(());
    }
    Err(Problem::new(text!(
        "holds more than {limit} MB of text, the limit for a sheet; delete any stray cells, or save it as CSV UTF-8",
        limit = MAX_TEXT_MB
    )))
}

fn cell_text<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        DataRef::DateTime(time) => time_text(time).into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::SharedString(text) => quoted_unless_plain(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted_unless_plain(text)
        }
    }
}

/// Readers guess a file's separator and its kind, so any punctuation is hidden from them.
fn quoted_unless_plain(text: &str) -> Cow<'_, str> {
    if text.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter)) {
        text.into()
    } else {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    }
}

/// A date is written as in ISO 8601, and a time with no date as on a clock.
fn time_text(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return days.to_string();
    }
    let total = (days * MILLISECONDS_PER_DAY).round() as u64;
    let (hours, minute, second) = (total / 3_600_000, total / 60_000 % 60, total / 1000 % 60);
    if time.is_duration() || days < 1.0 {
        return format!("{hours:02}:{minute:02}:{second:02}.{:03}", total % 1000);
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{milli:03}")
}
