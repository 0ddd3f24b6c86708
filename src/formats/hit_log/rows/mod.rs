//! Splits any kind of log into rows of named cells.
//!
//! A row of JSON or of Unreal's log is treated as a table's row with a header of its own, so what
//! reads the cells need not know the kind. To add a kind, write its reader here and recognise it in
//! [`LogRows::open`].

mod delimited;
mod header;
mod json;
mod text;
mod unreal;

use std::io::Read;

use delimited::DelimitedRows;
use header::TableStart;
use json::JsonRows;
use text::LogText;
use unreal::UnrealRows;

use super::LogMapping;
use super::row::{LogKind, LogRow, RowReader};
use crate::base::problem::Result;

pub struct LogRows<'a> {
    pub kind: LogKind,
    reader: Box<dyn RowReader + 'a>,
}

impl<'a> LogRows<'a> {
    /// A table's rows all have the same names, and `row` is given them here.
    pub fn open(input: impl Read + 'a, mapping: &LogMapping, row: &mut LogRow) -> Result<Self> {
        let LogText { head, input } = LogText::open(input)?;
        if let Some(framing) = json::framing_of(&head) {
            return Ok(Self {
                kind: LogKind::Json,
                reader: Box::new(JsonRows::new(input, framing)),
            });
        }
        if unreal::is_start_of_log(&head) {
            return Ok(Self { kind: LogKind::Unreal, reader: Box::new(UnrealRows::new(input)) });
        }
        let TableStart { separator, header_line, names } = TableStart::find(&head, mapping)?;
        for name in names {
            row.names.push(name.as_bytes());
        }
        let reader = DelimitedRows::below(header_line.unwrap_or(0), separator, input)?;
        Ok(Self { kind: LogKind::Table { separator, header_line }, reader: Box::new(reader) })
    }

    /// Fills `row` with the next one. Returns false at the end of the file.
    pub fn read(&mut self, row: &mut LogRow) -> Result<bool> {
        self.reader.read(row)
    }
}
