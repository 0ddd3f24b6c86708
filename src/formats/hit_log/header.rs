//! Finds a hit log's header among titles and blank rows, and the columns that it names.

use std::io::{self, BufRead};

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::spreadsheet::Separator;

/// How far down titles and notes may push the header.
const HEADER_WITHIN_LINES: u64 = 100;
/// A longer line is cut, so that a file with no line breaks cannot fill the memory.
const MAX_LINE_BYTES: usize = 1 << 20;
/// An `.xlsx` workbook is a ZIP archive.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The Jaro-Winkler similarity above which an unknown name may be a slip for a known one.
const SIMILAR_NAMES: f64 = 0.88;

/// The numeric columns come first, so that they can index an array of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogColumn {
    Time,
    Amount,
    MaxHealth,
    X,
    Y,
    Z,
    Critical,
    Kind,
    Source,
    Target,
}

/// In the order of [`LogColumn`].
const COLUMN_NAMES: [&str; 10] =
    ["time", "amount", "max_health", "x", "y", "z", "critical", "kind", "source", "target"];

impl LogColumn {
    pub const REQUIRED: [Self; 2] = [Self::Time, Self::Amount];
    pub const NUMERIC: [Self; 6] =
        [Self::Time, Self::Amount, Self::MaxHealth, Self::X, Self::Y, Self::Z];

    pub fn name(self) -> &'static str {
        COLUMN_NAMES[self as usize]
    }

    fn is_among(self, cells: &[String]) -> bool {
        cells.iter().any(|cell| plain_name(cell) == plain_name(self.name()))
    }
}

pub struct LogHeader {
    pub line: u64,
    pub separator: Separator,
    /// The number of cells up to the last that has a name.
    pub width: usize,
    /// For each [`LogColumn`], which cell of a row holds it.
    cell_indices: [Option<usize>; COLUMN_NAMES.len()],
    pub warnings: Vec<Problem>,
}

impl LogHeader {
    /// Reads up to the end of the first line that names every required column.
    pub fn find(input: &mut impl BufRead) -> Result<Self> {
        // The first line that names only some of them makes the best error.
        let mut near_miss = None;
        for line in 1..=HEADER_WITHIN_LINES {
            let bytes = read_line(input)
                .map_err(|error| Problem::new(text!("cannot be read: {error}", error)))?;
            if let Some((separator, cells)) = split_possible_header(&bytes) {
                let mut required = LogColumn::REQUIRED.into_iter();
                let Some(missing) = required.find(|column| !column.is_among(&cells)) else {
                    return Self::from_cells(&cells, separator, line);
                };
                near_miss.get_or_insert_with(|| {
                    Problem::new(text!("the header has no such column; add or rename one"))
                        .in_field(missing.name())
                        .at_line(line)
                });
            }
            if bytes.starts_with(ZIP_SIGNATURE) || bytes.contains(&0) {
                return Err(Problem::new(text!(
                    "is a workbook or other binary file; save it as CSV UTF-8"
                )));
            }
        }
        Err(near_miss.unwrap_or_else(|| {
            Problem::new(text!(
                "has no header; start it with a row that names the columns `time` and `amount`, \
                 separated by commas, semicolons or tabs"
            ))
        }))
    }

    fn from_cells(cells: &[String], separator: Separator, line: u64) -> Result<Self> {
        let mut cell_indices = [None; COLUMN_NAMES.len()];
        let mut warnings = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let name = plain_name(cell);
            if let Some(column) = COLUMN_NAMES.iter().position(|known| plain_name(known) == name) {
                if cell_indices[column].is_some() {
                    let problem = Problem::new(text!("two columns have this name; rename one"));
                    return Err(problem.in_field(COLUMN_NAMES[column]).at_line(line));
                }
                cell_indices[column] = Some(index);
            } else if let Some(meant) = COLUMN_NAMES.iter().find(|known| resembles(&name, known)) {
                let message =
                    text!("this column is not read; name it `{meant}` if it is that", meant);
                warnings.push(Problem::new(message).in_field(excerpt(cell.trim())).at_line(line));
            }
        }
        let last_named = cells.iter().rposition(|cell| !cell.trim().is_empty());
        let width = last_named.map_or(0, |index| index + 1);
        Ok(Self { line, separator, width, cell_indices, warnings })
    }

    pub fn cell_index(&self, column: LogColumn) -> Option<usize> {
        self.cell_indices[column as usize]
    }
}

/// The separator and the cells of a line that names at least one required column.
fn split_possible_header(line: &[u8]) -> Option<(Separator, Vec<String>)> {
    let line = String::from_utf8_lossy(line);
    // This spares splitting the lines of a file that is no log at all, which may be very long.
    let letters = plain_name(&line);
    if !LogColumn::REQUIRED.iter().any(|column| letters.contains(column.name())) {
        return None;
    }
    let separator = Separator::guess(&[&line], count_required);
    let cells = separator.split(&line);
    (count_required(&cells) > 0).then_some((separator, cells))
}

fn count_required(cells: &[String]) -> usize {
    LogColumn::REQUIRED.iter().filter(|column| column.is_among(cells)).count()
}

/// Only the letters and digits, in lower case, so that `Max Health` matches `max_health`.
fn plain_name(name: &str) -> String {
    let letters = name.chars().filter(|character| character.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Nothing resembles `x`, `y` or `z`, or every name that holds such a letter would.
fn resembles(name: &str, known: &str) -> bool {
    let known = plain_name(known);
    known.len() > 1 && (name.contains(&known) || strsim::jaro_winkler(name, &known) > SIMILAR_NAMES)
}

/// Reads one line, ended by LF, CRLF or the lone CR of old Mac spreadsheets.
fn read_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    while let Some(&byte) = input.fill_buf()?.first() {
        input.consume(1);
        if byte == b'\r' && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        if matches!(byte, b'\r' | b'\n') || line.len() == MAX_LINE_BYTES {
            break;
        }
        line.push(byte);
    }
    Ok(line)
}
