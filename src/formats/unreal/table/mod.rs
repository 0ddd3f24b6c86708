//! DataTables. Every cell remembers how it was written, so an edit changes only that cell's text.

mod csv;
mod file;
mod json;
mod typing;

use std::collections::HashSet;

use encoding_rs::{Encoding, UTF_8};
use serde_json::{Map, Value};

use super::json::{in_row, plain};
use super::map::{may_hold_a_map, with_maps_as_objects};
use super::struct_text::{is_map, struct_text};
use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;

/// The field of the editor's JSON that holds a row's name.
const NAME_FIELD: &str = "Name";
/// Unreal takes these out of a row's name.
const NOT_IN_NAMES: [char; 7] = [' ', ',', '"', '\'', '\t', '\r', '\n'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    EditorJson,
    /// Unreal cannot import it, so it is never written.
    FModel,
}

/// A cell in three stages of reading. For the CSV `"1.50"`, `raw_csv` is that with its quotes,
/// `written` is the text `1.50`, and `value` is the number 1.5.
#[derive(Clone, Debug, Default, PartialEq)]
struct DataCell {
    /// `None` once the cell is edited, or if it did not come from CSV that Unreal can import.
    raw_csv: Option<String>,
    /// A CSV cell's text, or a JSON cell's value as it was.
    written: Value,
    /// What the cell means. It is null where the row has no such cell.
    value: Value,
    /// Whether JSON gave it as null, which is not the same as leaving it out.
    is_null: bool,
    /// Whether it reads as a number, but may be a code such as `1.10`, whose spelling matters.
    may_be_code: bool,
}

impl DataCell {
    fn new(value: Value) -> Self {
        Self { written: value.clone(), is_null: value.is_null(), value, ..Self::default() }
    }

    /// Empty for a cell that was not written as text.
    fn text(&self) -> &str {
        self.written.as_str().unwrap_or("")
    }

    fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataRow {
    name_cell: DataCell,
    cells: Vec<DataCell>,
    /// Where the row starts in a CSV file.
    pub line: Option<u64>,
    /// Whether Unreal would drop it, for a name that is empty, repeated or `None`.
    pub is_lost: bool,
    /// In a CSV file, the row's line break and any blank lines after it.
    ending: String,
}

impl DataRow {
    fn named(name: String) -> Self {
        Self { name_cell: DataCell::new(name.into()), ..Self::default() }
    }

    /// The name that Unreal would give the row, which may differ from the written one.
    pub fn name(&self) -> String {
        self.written_name().replace(NOT_IN_NAMES, "")
    }

    pub(super) fn written_name(&self) -> &str {
        self.name_cell.text()
    }

    pub fn get(&self, column: usize) -> Option<&Value> {
        self.cells.get(column).map(|cell| &cell.value).filter(|value| !value.is_null())
    }

    fn problem(&self, message: Text) -> Problem {
        in_row(&self.name(), message).at_line(self.line)
    }

    /// Lengthens a row that stops short of this column.
    fn cell_mut(&mut self, column: usize) -> &mut DataCell {
        if self.cells.len() <= column {
            self.cells.resize(column + 1, DataCell::default());
        }
        &mut self.cells[column]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The format that it was read from.
    pub format: Format,
    /// The columns' names, without the column of row names.
    pub columns: Vec<String>,
    pub rows: Vec<DataRow>,
    pub warnings: Vec<Problem>,
    /// The sheet that was asked for, if it was read from a workbook.
    pub sheet: Option<String>,
    /// All the sheets of that workbook. Any other file has none.
    pub sheets: Vec<String>,
    /// The field that the rows' names stand under, if that is not the usual one. With an Import Key
    /// Field, a row's name is that field's value too.
    key_field: Option<String>,
    /// A CSV file's first line.
    header: DataRow,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        Self {
            format: Format::Csv,
            columns: columns.iter().map(|&column| column.into()).collect(),
            rows: Vec::new(),
            warnings: Vec::new(),
            sheet: None,
            sheets: Vec::new(),
            key_field: None,
            header: DataRow::default(),
            encoding: UTF_8,
            has_byte_order_mark: true,
        }
    }

    /// The index of the column with this name. Case and spaces are ignored.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| is_same_name(column, name))
    }

    /// Whether a column or the key field has this name.
    pub fn has_field(&self, name: &str) -> bool {
        self.column(name).is_some() || self.is_key_field(name)
    }

    /// A row's value in such a field.
    pub fn field<'a>(&self, row: &'a DataRow, name: &str) -> Option<&'a Value> {
        match self.column(name) {
            Some(column) => row.get(column),
            None => self.is_key_field(name).then_some(&row.name_cell.value),
        }
    }

    fn is_key_field(&self, name: &str) -> bool {
        self.column(name).is_none()
            && self.key_field.as_ref().is_some_and(|key| is_same_name(key, name))
    }

    /// A row's cells by their columns' names, without the row's own name.
    pub fn fields(&self, row: &DataRow) -> Map<String, Value> {
        self.fields_by(row, |cell| (!cell.value.is_null()).then(|| cell.value.clone()))
    }

    fn fields_by(
        &self,
        row: &DataRow,
        value_of: impl Fn(&DataCell) -> Option<Value>,
    ) -> Map<String, Value> {
        let mut fields = Map::new();
        for (index, (column, cell)) in self.columns.iter().zip(&row.cells).enumerate() {
            let Some(value) = value_of(cell).filter(|value| !is_padding(column, value)) else {
                continue;
            };
            let name = if column == NAME_FIELD || fields.contains_key(column) {
                // A spreadsheet counts from 1, and its first column holds the row names.
                format!("{column} (column {})", index + 2)
            } else {
                column.clone()
            };
            fields.insert(name, value);
        }
        fields
    }

    /// As [`Self::fields`], with each value made [`plain`] and each map an object. Nulls are kept.
    pub fn plain_fields(&self, row: &DataRow) -> Map<String, Value> {
        self.fields_by(row, |cell| self.as_json(cell).as_ref().map(plain))
    }

    /// There is none for a cell that the row leaves out.
    fn as_json(&self, cell: &DataCell) -> Option<Value> {
        if cell.value.is_null() && !cell.is_null {
            None
        } else if cell.may_be_code {
            // Unreal reads such a string into a number too, so this is right whichever it is.
            Some(cell.text().trim().into())
        } else if self.format == Format::EditorJson {
            Some(cell.value.clone())
        } else {
            Some(with_maps_as_objects(&cell.value))
        }
    }

    /// Makes the empty cells of a column of maps empty maps, since nothing else tells them from arrays.
    fn mark_empty_maps(&mut self) {
        for column in 0..self.columns.len() {
            if self.format != Format::EditorJson
                && self.rows.iter().filter_map(|row| row.get(column)).any(is_map)
            {
                let cells = self.rows.iter_mut().filter_map(|row| row.cells.get_mut(column));
                for cell in cells.filter(|cell| cell.value.as_array().is_some_and(Vec::is_empty)) {
                    cell.value = Map::new().into();
                }
            }
        }
    }

    /// What may come out wrong if it is written in this format.
    pub fn conversion_warnings(&self, format: Format) -> Vec<Problem> {
        if (self.format, format) != (Format::EditorJson, Format::Csv) {
            return Vec::new();
        }
        let mut warnings = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let mut cells = self.rows.iter().filter_map(|row| row.cells.get(index));
            if cells.any(|cell| may_hold_a_map(&cell.written)) {
                let message = text!(
                    "is written as a struct, but in JSON a map looks the same; if it holds a map, keep the table as JSON"
                );
                warnings.push(Problem::new(message).in_field(excerpt(column)));
            }
        }
        warnings
    }

    /// Adds the column if there is none. A value that the cell has already leaves its text alone.
    pub fn set(&mut self, row: usize, column: &str, value: Value) {
        if self.is_key_field(column) {
            self.rows[row].name_cell =
                DataCell { written: Self::cell_text(&value).into(), ..DataCell::new(value) };
            return;
        }
        let column = self.column(column).unwrap_or_else(|| {
            self.columns.push(column.into());
            self.columns.len() - 1
        });
        let cell = self.rows[row].cell_mut(column);
        if cell.value != value {
            *cell = DataCell::new(value);
        }
    }

    /// Adds a row and returns its index. A name that is taken gets underscores until it is not.
    pub fn add_row(&mut self, name: &str) -> usize {
        let mut name = name.to_owned();
        while self.rows.iter().any(|row| row.name().eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        self.rows.push(DataRow::named(name));
        self.rows.len() - 1
    }

    /// A value as it stands in a CSV cell, before quoting.
    pub fn cell_text(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            // Unreal would read empty brackets as an array of one default item.
            Value::Array(items) if items.is_empty() => String::new(),
            Value::String(text) => text.clone(),
            other => struct_text(other),
        }
    }

    /// Marks the rows that Unreal would drop, and warns of each name that it would not keep.
    fn check_names(&mut self) {
        let mut taken = HashSet::new();
        for row in &mut self.rows {
            let name = row.name();
            let is_none = name.eq_ignore_ascii_case("None");
            row.is_lost = name.is_empty() || is_none || !taken.insert(name.to_lowercase());
            if !row.is_lost && row.written_name() == name {
                continue;
            }
            let name = excerpt(&name);
            let message = if name.is_empty() {
                text!("a row has no name, so Unreal drops it")
            } else if is_none {
                text!(
                    "a row is named {name}, which Unreal takes for no name, so it drops the row; rename it",
                    name
                )
            } else if row.is_lost {
                text!("the row name {name} is repeated, so Unreal drops this row", name)
            } else {
                text!("Unreal takes spaces, commas and quotes out of names, leaving {name}", name)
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

    /// A column that JSON could not tell from another.
    fn clashing_column(&self) -> Option<&String> {
        let mut taken = HashSet::new();
        self.columns.iter().find(|column| !column.is_empty() && !taken.insert(*column))
    }
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.replace(' ', "").eq_ignore_ascii_case(&b.replace(' ', ""))
}

/// An empty cell in a column with no name, such as a spreadsheet adds to the ends of its rows.
fn is_padding(column: &str, value: &Value) -> bool {
    column.is_empty() && value == ""
}
