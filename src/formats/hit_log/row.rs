//! One row of any kind of log, as named cells.

use csv::ByteRecord;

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
    /// Free text, which the mapping's pattern splits.
    Pattern,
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

    pub fn push(&mut self, name: &[u8]) {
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

    pub fn start_at(&mut self, line: u64) {
        self.names.0.clear();
        self.cells.clear();
        self.line = line;
        self.fault = None;
    }

    pub fn push(&mut self, name: &[u8], cell: &[u8]) {
        self.names.push(name);
        self.cells.push_field(cell);
    }
}

pub trait RowReader {
    /// Fills `row` with the next one. Returns false at the end of the file.
    fn read(&mut self, row: &mut LogRow) -> Result<bool>;
}
