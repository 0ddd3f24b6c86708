//! DataTables. Every cell remembers how it was written, so an edit changes only itself.

mod csv;
mod json;
mod typing;

use std::collections::HashSet;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde_json::{Map, Value};

use super::{MAX_SIZE_MB, struct_text};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    EditorJson,
    /// Unreal cannot import it, so it is never written.
    FModel,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Cell {
    /// Null where the row has no such cell.
    value: Value,
    /// A CSV cell's text, or the JSON as it was.
    written: Value,
    /// A CSV cell as it stood in the file, quotes and all.
    source: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// As written. Unreal's name for it is [`Self::name`].
    name: Cell,
    cells: Vec<Cell>,
    pub line: Option<u64>,
    /// Whether Unreal would drop it, for an empty or repeated name.
    pub is_lost: bool,
    /// The line break and any blank lines after it.
    ending: String,
}

impl Row {
    pub fn name(&self) -> String {
        self.name
            .written
            .as_str()
            .unwrap_or("")
            .replace([' ', ',', '"', '\'', '\t', '\r', '\n'], "")
    }

    pub fn get(&self, column: usize) -> Option<&Value> {
        self.cells.get(column).map(|cell| &cell.value).filter(|value| !value.is_null())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub format: Format,
    /// Without the row name's.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub warnings: Vec<Problem>,
    /// A CSV file's first line.
    header: Row,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&column| column.into()).collect();
        Self {
            format: Format::Csv,
            columns,
            rows: Vec::new(),
            warnings: Vec::new(),
            header: Row::default(),
            encoding: UTF_8,
            has_byte_order_mark: true,
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(&files::read_limited(path, MAX_SIZE_MB, text!("a table"))?)
            .map_err(|problem| problem.in_file(path))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (text, encoding, malformed) = files::guess_encoding(bytes).decode(bytes);
        if malformed || text.contains('\0') {
            return Err(Problem::new(text!(
                "is not text that can be read whole; save it as CSV UTF-8, or export it from Unreal again"
            )));
        }
        let mut table =
            if super::json::looks_like_json(&text) { json::read(&text) } else { csv::read(&text) }?;
        if [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
            (table.encoding, table.has_byte_order_mark) =
                (encoding, Encoding::for_bom(bytes).is_some());
        } else {
            let message = text!(
                "was read as {encoding}, which Unreal cannot import; it is written as UTF-8",
                encoding = encoding.name()
            );
            table.warnings.push(Problem::new(message));
        }
        table.check_names();
        Ok(table)
    }

    fn check_names(&mut self) {
        let mut seen = HashSet::new();
        for row in &mut self.rows {
            let name = row.name();
            row.is_lost = name.is_empty() || !seen.insert(name.to_lowercase());
            let message = match row.is_lost {
                true if name.is_empty() => text!("a row has no name, so Unreal drops it"),
                true => {
                    text!(
                        "the row name {name} is repeated, so Unreal drops this row",
                        name = excerpt(&name)
                    )
                }
                false if row.name.written != name => text!(
                    "Unreal takes spaces, commas and quotes out of names, leaving {name}",
                    name = excerpt(&name)
                ),
                false => continue,
            };
            self.warnings.push(Problem::new(message).at_line(row.line));
        }
        if let Some(column) = self.clashing_column() {
            self.warnings.push(Problem::new(text!(
                "two columns are called {column}; the later is shown with its number",
                column = excerpt(column)
            )));
        }
    }

    /// A column that JSON could not tell from another, or from the row's name.
    fn clashing_column(&self) -> Option<&String> {
        let mut seen = HashSet::from(["Name"]);
        self.columns.iter().find(|column| !column.is_empty() && !seen.insert(column))
    }

    /// Case and spaces are ignored.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.replace(' ', "").eq_ignore_ascii_case(&name.replace(' ', "")))
    }

    /// A row's cells by column, without its name.
    pub fn fields(&self, row: &Row) -> Map<String, Value> {
        let mut fields = Map::new();
        for (index, column) in self.columns.iter().enumerate() {
            let Some(value) = row.get(index).filter(|value| !column.is_empty() || *value != "")
            else {
                continue;
            };
            let clashes = column == "Name" || fields.contains_key(column);
            fields.insert(
                if clashes { format!("{column} (column {})", index + 2) } else { column.clone() },
                value.clone(),
            );
        }
        fields
    }

    /// With structs as objects, however the file spelt them.
    pub fn plain_fields(&self, row: &Row) -> Map<String, Value> {
        self.fields(row).into_iter().map(|(column, value)| (column, super::plain(&value))).collect()
    }

    /// Adds the column if there is none. A value that the cell has already leaves its text alone.
    pub fn set(&mut self, row: usize, column: &str, value: Value) {
        let column = self.column(column).unwrap_or_else(|| {
            self.columns.push(column.into());
            self.columns.len() - 1
        });
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(column + 1), Cell::default());
        if cells[column].value != value {
            cells[column] = Cell { written: value.clone(), value, source: None };
        }
    }

    /// Adds a row with a name like `name` that no other has, and returns its place.
    pub fn add_row(&mut self, name: &str) -> usize {
        let mut name = name.to_owned();
        while self.rows.iter().any(|row| row.name().eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        self.rows
            .push(Row { name: Cell { written: name.into(), ..Cell::default() }, ..Row::default() });
        self.rows.len() - 1
    }

    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        let text = if format == Format::Csv { csv::write(self) } else { json::write(self)? };
        let text = if self.needs_mark(format, &text) { format!("\u{feff}{text}") } else { text };
        Ok(match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            _ => text.into_bytes(),
        })
    }

    /// A file keeps its byte-order mark, or its lack of one. A new one is marked if a reader would
    /// otherwise guess its encoding wrong.
    fn needs_mark(&self, format: Format, text: &str) -> bool {
        let has_header_text = !self.header.ending.is_empty() || self.header.name.source.is_some();
        let was_read = self.format != Format::Csv || has_header_text;
        if was_read && format == self.format {
            return self.has_byte_order_mark;
        }
        self.encoding != UTF_8 || (format == Format::Csv && !text.is_ascii())
    }

    /// As editor CSV or editor JSON, by the path's extension.
    pub fn save(&self, path: &Path) -> Result<()> {
        let format = [("csv", Format::Csv), ("json", Format::EditorJson)]
            .into_iter()
            .find(|(extension, _)| files::has_extension(path, &[extension]));
        let (_, format) = format
            .ok_or_else(|| Problem::new(text!("end the name in .csv or .json")).in_file(path))?;
        files::write_atomically(
            path,
            &self.to_bytes(format).map_err(|problem| problem.in_file(path))?,
        )
    }

    /// A value as it stands in a CSV cell, before quoting.
    pub fn cell_text(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => struct_text(other),
        }
    }
}
