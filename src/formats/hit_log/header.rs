//! Finding a hit log's header among titles and blank rows, and with it the delimiter.

use std::io::BufRead;

use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// How many lines of title and notes may stand above the header.
const SEARCH_LINES: u64 = 100;
const LONGEST_LINE: u64 = 1 << 20;

/// The numeric columns come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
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

const NAMES: [&str; 10] =
    ["time", "amount", "max_health", "x", "y", "z", "critical", "kind", "source", "target"];

impl Column {
    pub const NUMERIC: [Self; 6] =
        [Self::Time, Self::Amount, Self::MaxHealth, Self::X, Self::Y, Self::Z];

    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

pub struct Header {
    pub line: u64,
    pub delimiter: u8,
    /// The number of cells up to the last that has a name.
    pub width: usize,
    places: [Option<usize>; NAMES.len()],
    pub warnings: Vec<Problem>,
}

impl Header {
    /// Reads up to the end of the header's line.
    pub fn find(input: &mut impl BufRead) -> Result<Self> {
        let mut near_miss = None;
        for line in 1..=SEARCH_LINES {
            let text = read_line(input)?;
            let letters = plain_name(&String::from_utf8_lossy(&text));
            let may_be_header = letters.contains("time") || letters.contains("amount");
            for delimiter in [b',', b';', b'\t'].into_iter().filter(|_| may_be_header) {
                let header = Self::parse(&text, delimiter, line)?;
                match [Column::Time, Column::Amount].map(|column| header.place(column)) {
                    [Some(_), Some(_)] => return Ok(header),
                    [Some(_), None] => near_miss = near_miss.or(Some((line, Column::Amount))),
                    [None, Some(_)] => near_miss = near_miss.or(Some((line, Column::Time))),
                    [None, None] => {}
                }
            }
            if text.starts_with(b"PK\x03\x04") || text.contains(&0) {
                return Err(Problem::new(text!(
                    "is a workbook or other binary file; save it as CSV UTF-8"
                )));
            }
        }
        Err(match near_miss {
            Some((line, missing)) => {
                Problem::new(text!("the header has no such column; add or rename one"))
                    .in_field(missing.name())
                    .at_line(line)
            }
            None => Problem::new(text!(
                "has no header; start it with a row that names the columns `time` and `amount`, \
                 separated by commas, semicolons or tabs"
            )),
        })
    }

    fn parse(text: &[u8], delimiter: u8, line: u64) -> Result<Self> {
        let mut header =
            Self { line, delimiter, width: 0, places: [None; NAMES.len()], warnings: Vec::new() };
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(text);
        let cells = reader.byte_records().next().and_then(Result::ok).unwrap_or_default();
        let mut repeated = None;
        for (place, cell) in cells.iter().enumerate() {
            let cell = String::from_utf8_lossy(cell);
            let name = plain_name(&cell);
            if !cell.trim().is_empty() {
                header.width = place + 1;
            }
            if let Some(column) = NAMES.iter().position(|known| plain_name(known) == name) {
                repeated = repeated.or(header.places[column].replace(place).map(|_| NAMES[column]));
            } else if let Some(meant) = NAMES.iter().find(|known| looks_like(&name, known)) {
                let message =
                    text!("this column is not read; name it `{meant}` if it is that", meant);
                let field = crate::base::user_text::excerpt(cell.trim());
                header.warnings.push(Problem::new(message).in_field(field).at_line(line));
            }
        }
        match repeated {
            Some(name)
                if header.place(Column::Time).and(header.place(Column::Amount)).is_some() =>
            {
                Err(Problem::new(text!("two columns have this name; rename one"))
                    .in_field(name)
                    .at_line(line))
            }
            _ => Ok(header),
        }
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }
}

fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn looks_like(name: &str, known: &str) -> bool {
    let known = plain_name(known);
    known.len() > 1 && (name.contains(&known) || strsim::jaro_winkler(name, &known) > 0.88)
}

/// One line, ended by LF, CRLF or the lone CR of old Mac spreadsheets.
fn read_line(input: &mut impl BufRead) -> Result<Vec<u8>> {
    let unreadable = |error| Problem::new(text!("cannot be read: {error}", error));
    let mut line = Vec::new();
    while let Some(&byte) = input.fill_buf().map_err(unreadable)?.first() {
        input.consume(1);
        if byte == b'\r' && input.fill_buf().map_err(unreadable)?.starts_with(b"\n") {
            input.consume(1);
        }
        if matches!(byte, b'\r' | b'\n') || line.len() as u64 == LONGEST_LINE {
            break;
        }
        line.push(byte);
    }
    Ok(line)
}
