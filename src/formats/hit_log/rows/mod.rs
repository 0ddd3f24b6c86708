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

use csv::ByteRecord;
use delimited::DelimitedRows;
use header::TableStart;
use json::JsonRows;
use text::LogText;
use unreal::UnrealRows;

use super::LogMapping;
use crate::base::language::Text;
use crate::base::problem::Result;
use crate::formats::spreadsheet::Separator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogKind {
    /// CSV and its relatives. Without a header, the columns are named by their numbers.
    Table {
        separator: Separator,
        header_line: Option<u64>,
    },
    Json,
    Unreal,
}

impl LogKind {
    pub fn is_table(self) -> bool {
        matches!(self, Self::Table { .. })
    }

    pub fn header_line(self) -> Option<u64> {
        if let Self::Table { header_line, .. } = self { header_line } else { None }
    }
}

/// The names of a row's cells, in one piece, so that two rows' can be compared at once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellNames(Vec<u8>);

impl CellNames {
    /// Ends each name. It is never a part of UTF-8.
    const END: u8 = 0xff;

    fn push(&mut self, name: &[u8]) {
        self.0.extend_from_slice(name);
        self.0.push(Self::END);
    }

    pub fn to_strings(&self) -> Vec<String> {
        let mut names: Vec<_> = self.0.split(|&byte| byte == Self::END).collect();
        names.pop();
        names.into_iter().map(|name| String::from_utf8_lossy(name).trim().to_owned()).collect()
    }
}

/// It is filled again for each row, so that reading allocates nothing.
#[derive(Debug, Default)]
pub struct LogRow {
    pub names: CellNames,
    pub cells: ByteRecord,
    pub line: u64,
    /// Why it could not be split into cells. The rows after it can still be read.
    pub fault: Option<Text>,
}

impl LogRow {
    /// Empty if the row stops short of it.
    pub fn cell(&self, index: Option<usize>) -> &[u8] {
        index.and_then(|index| self.cells.get(index)).unwrap_or_default().trim_ascii()
    }

    pub fn is_blank(&self) -> bool {
        self.fault.is_none() && self.cells.as_slice().trim_ascii_start().is_empty()
    }

    fn start_at(&mut self, line: u64) {
        self.names.0.clear();
        self.cells.clear();
        self.line = line;
        self.fault = None;
    }

    fn push(&mut self, name: &[u8], cell: &[u8]) {
        self.names.push(name);
        self.cells.push_field(cell);
    }
}

trait RowReader {
    /// Fills `row` with the next one. Returns false at the end of the file.
    fn read(&mut self, row: &mut LogRow) -> Result<bool>;
}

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
