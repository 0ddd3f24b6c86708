//! Some of a log's rows as plain text, for showing and for guessing how to read it.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use super::layout::RowLayout;
use super::row::LogRow;
use super::{LogColumn, LogMapping, RowFilter, rows};
use crate::base::choice::Choice;
use crate::base::files;
use crate::base::problem::Result;
use crate::base::user_text::excerpt;
use crate::formats::spreadsheet::open_as_text;

/// Unreal's log may run long before its first hit.
const MAX_BYTES_READ: u64 = 32 << 20;
const MAX_ROWS_READ: usize = 200_000;
/// Rows with the same names are alike. Keeping few of each leaves room for the rare ones.
const MAX_ROWS_ALIKE: usize = 200;
const MAX_ROWS: usize = 4000;
const MAX_COLUMNS: usize = 1024;
/// A snapshot of the whole world must leave room for the columns of the hits below it.
const MAX_CELLS_OF_NAMED_ROW: usize = 128;

#[derive(Clone, Debug, PartialEq)]
pub struct SampledRow {
    pub line: u64,
    /// By the sample's columns. It ends at its last cell.
    cells: Vec<String>,
}

impl SampledRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogSample {
    /// Each as a mapping would name it.
    pub columns: Vec<String>,
    /// In the file's order.
    pub rows: Vec<SampledRow>,
    pub(super) is_table: bool,
    pub(super) has_names: bool,
}

impl LogSample {
    /// `mapping` helps to find a table's header. A pipe cannot be read twice, and is refused.
    pub fn open(path: &Path, mapping: &LogMapping) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(files::cannot_read(path, &std::io::ErrorKind::Unsupported.into()));
        }
        let (file, _) = open_as_text(path, mapping.sheet.as_deref(), &Default::default())?;
        Self::read(file.take(MAX_BYTES_READ), mapping)
    }

    pub fn read(input: impl Read, mapping: &LogMapping) -> Result<Self> {
        let mut row = LogRow::default();
        let (kind, mut rows) = rows::open(input, mapping, &mut row)?;
        let is_table = kind.is_table();
        let has_names = !is_table || kind.header_line().is_some();
        let columns = distinct_names(row.names.to_strings());
        let mut sample = Self { columns, rows: Vec::new(), is_table, has_names };
        let mut rows_alike = HashMap::new();
        for _ in 0..MAX_ROWS_READ {
            // The rows above a fault are still worth showing, and reading the log names the fault.
            if sample.rows.len() == MAX_ROWS || !rows.read(&mut row).unwrap_or(false) {
                break;
            }
            let names = if is_table { Default::default() } else { row.names.clone() };
            let alike: &mut usize = rows_alike.entry((names, row.cells.len())).or_default();
            if *alike < MAX_ROWS_ALIKE && !row.is_blank() && row.fault.is_none() {
                *alike += 1;
                sample.push(&row);
            }
        }
        Ok(sample)
    }

    fn push(&mut self, row: &LogRow) {
        let columns: Vec<_> = if self.is_table {
            (0..self.columns.len()).map(Some).collect()
        } else {
            let names = row.names.to_strings().into_iter().take(MAX_CELLS_OF_NAMED_ROW);
            names.map(|name| self.column_named(name)).collect()
        };
        let mut cells = Vec::new();
        // Of two cells with one name, the first is read.
        for (index, column) in columns.into_iter().enumerate().rev() {
            if let Some(column) = column {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = String::from_utf8_lossy(row.cell(Some(index))).into_owned();
            }
        }
        self.rows.push(SampledRow { line: row.line, cells });
    }

    fn column_named(&mut self, name: String) -> Option<usize> {
        if self.columns.len() < MAX_COLUMNS && !self.columns.contains(&name) {
            self.columns.push(name.clone());
        }
        self.columns.iter().position(|column| *column == name)
    }

    fn layout(&self, mapping: &LogMapping) -> RowLayout {
        RowLayout::new(self.columns.clone(), self.is_table, mapping)
    }

    /// For each [`LogColumn`], which of the sample's columns the mapping reads it from.
    pub fn columns_read(&self, mapping: &LogMapping) -> [Option<usize>; LogColumn::COUNT] {
        let layout = self.layout(mapping);
        std::array::from_fn(|index| {
            layout.cell_of(LogColumn::ALL[index]).filter(|&cell| cell < self.columns.len())
        })
    }

    /// Which of the sample's columns a filter looks at.
    pub fn filtered_column(&self, filter: &RowFilter) -> Option<usize> {
        let mapping = LogMapping { filters: vec![filter.clone()], ..LogMapping::default() };
        self.layout(&mapping).filtered_cells[0].filter(|&cell| cell < self.columns.len())
    }

    /// The rows that pass the mapping's filters.
    pub fn rows_kept(&self, mapping: &LogMapping) -> Vec<&SampledRow> {
        let filtered: Vec<_> = mapping.filters.iter().map(|it| self.filtered_column(it)).collect();
        let is_kept = |row: &&SampledRow| {
            mapping.filters.iter().zip(&filtered).all(|(filter, column)| {
                filter.keeps(column.map_or("", |column| row.cell(column)).as_bytes())
            })
        };
        self.rows.iter().filter(is_kept).collect()
    }

    /// The values that a column has, each once, in the order in which they first come.
    pub fn values_in(&self, column: usize, at_most: usize) -> Vec<&str> {
        distinct_cells(&self.rows, column, at_most)
    }

    /// The first columns with a cell of each, for a message. The items of lists come last, or they
    /// would crowd out the rest.
    pub fn describe_columns(&self) -> String {
        const MOST_LISTED: usize = 30;
        let is_in_list = |name: &str| name.split('.').skip(1).any(|it| it.parse::<u32>().is_ok());
        let mut columns: Vec<_> = self.columns.iter().enumerate().collect();
        columns.sort_by_key(|(_, name)| is_in_list(name));
        let described = columns.iter().take(MOST_LISTED).map(|&(index, name)| {
            format!("{} = `{}`", excerpt(name), excerpt(&self.values_in(index, 1).concat()))
        });
        let more = (columns.len() > MOST_LISTED).then(|| "…".to_owned());
        described.chain(more).collect::<Vec<_>>().join(", ")
    }

    /// Whether the mapping leaves the time or the amount without a column.
    pub fn lacks_columns(&self, mapping: &LogMapping) -> bool {
        let read = self.columns_read(mapping);
        LogColumn::REQUIRED.iter().any(|column| read[column.index()].is_none())
    }
}

/// Empty cells are left out, and case is ignored.
pub(super) fn distinct_cells<'a>(
    rows: impl IntoIterator<Item = &'a SampledRow>,
    column: usize,
    at_most: usize,
) -> Vec<&'a str> {
    let mut values: Vec<&str> = Vec::new();
    for cell in rows.into_iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()) {
        if values.len() < at_most && !values.iter().any(|value| value.eq_ignore_ascii_case(cell)) {
            values.push(cell);
        }
    }
    values
}

/// A table's column that has no name of its own goes by its number.
fn distinct_names(mut names: Vec<String>) -> Vec<String> {
    names.truncate(MAX_COLUMNS);
    for index in 0..names.len() {
        if names[index].is_empty() || names[..index].contains(&names[index]) {
            names[index] = (index + 1).to_string();
        }
    }
    names
}
