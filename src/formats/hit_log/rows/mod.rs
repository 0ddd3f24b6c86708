//! Splits any kind of log into rows of named cells.
//!
//! A row of JSON or of Unreal's log is treated as a table's row with a header of its own, so what
//! reads the cells need not know the kind. Any other line of text is read by the user's own pattern, so a
//! game's dialect needs no reader here.

mod delimited;
mod header;
mod json;
mod pattern;
mod text;
mod unreal;

use std::io::Read;

use delimited::DelimitedRows;
use header::TableStart;
use pattern::PatternRows;
use text::LogLines;
pub use text::MAX_ROW_BYTES;
use unreal::UnrealRows;

use super::LogMapping;
use super::row::{LogKind, LogRow, RowReader};
use crate::base::problem::Result;

/// A table's rows all have the same names, and `row` is given them here.
pub fn open<'a>(
    input: impl Read + 'a,
    mapping: &LogMapping,
    row: &mut LogRow,
) -> Result<(LogKind, Box<dyn RowReader + 'a>)> {
    let (head, input) = text::open(input)?;
    if let Some(pattern) = &mapping.pattern {
        return Ok((LogKind::Pattern, Box::new(PatternRows::new(pattern, LogLines::new(input))?)));
    }
    if let Some(framing) = json::framing_of(&head) {
        return Ok((LogKind::Json, framing.reader(input)));
    }
    if unreal::is_start_of_log(&head) {
        return Ok((LogKind::Unreal, Box::new(UnrealRows(LogLines::new(input)))));
    }
    let TableStart { separator, header_line, names } = TableStart::find(&head, mapping)?;
    for name in names {
        row.names.push(name.as_bytes());
    }
    let reader = DelimitedRows::below(header_line.unwrap_or(0), separator, input)?;
    Ok((LogKind::Table { separator, header_line }, Box::new(reader)))
}
