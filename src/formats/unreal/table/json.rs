//! A DataTable as the editor's JSON or FModel's.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Map, Serializer, Value};

use super::{DataCell, DataRow, Format, NAME_FIELD, Table, is_padding};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::fmodel;
use crate::formats::unreal::json::{exports, parse};

/// A row is as long as its last column is far, so many rows with stray fields could fill the memory.
const MAX_COLUMNS: usize = 4096;

pub fn read(text: &str) -> Result<Table> {
    let root = parse(text)?;
    if let Some(rows) = exports(&root).iter().find_map(fmodel_rows) {
        return read_fmodel_rows(rows);
    }
    match root {
        Value::Array(rows) if !rows.iter().any(is_fmodel_export) => read_editor_rows(rows),
        _ => Err(Problem::new(text!(
            "holds no DataTable; export one from the editor or from FModel"
        ))),
    }
}

fn fmodel_rows(export: &Value) -> Option<&Map<String, Value>> {
    let is_table = export["Type"].as_str()?.ends_with("DataTable");
    export["Rows"].as_object().filter(|_| is_table)
}

fn is_fmodel_export(value: &Value) -> bool {
    value["Type"].is_string() && value["Properties"].is_object()
}

/// FModel writes an object with a field for each row.
fn read_fmodel_rows(rows: &Map<String, Value>) -> Result<Table> {
    let mut builder = JsonTableBuilder::new(Format::FModel);
    for (name, row) in rows {
        builder.push_row(name, fmodel::to_editor_value(row))?;
    }
    Ok(builder.table)
}

/// The editor writes a list of rows, each with its name as a field.
fn read_editor_rows(rows: Vec<Value>) -> Result<Table> {
    let mut builder = JsonTableBuilder::new(Format::EditorJson);
    for (mut row, number) in rows.into_iter().zip(1..) {
        let Some(name) = row.as_object_mut().and_then(|row| row.shift_remove(NAME_FIELD)) else {
            let problem = Problem::new(text!("has no Name; each row is an object with one"));
            return Err(problem.in_field(text!("row {number}", number)));
        };
        builder.push_row(&Table::cell_text(&name), row)?;
    }
    Ok(builder.table)
}

/// JSON has no header, so a column is added when a row first has a field of that name.
struct JsonTableBuilder {
    table: Table,
    column_indices: HashMap<String, usize>,
}

impl JsonTableBuilder {
    fn new(format: Format) -> Self {
        Self { table: Table { format, ..Table::new(&[]) }, column_indices: HashMap::new() }
    }

    fn push_row(&mut self, name: &str, fields: Value) -> Result<()> {
        let problem = |message: Text| {
            Problem::new(message).in_field(text!("row {name}", name = excerpt(name)))
        };
        let Value::Object(fields) = fields else {
            return Err(problem(text!("should be an object of fields")));
        };
        let mut row = DataRow::named(name.into());
        for (column, value) in fields {
            let index = *self.column_indices.entry(column).or_insert_with_key(|column| {
                self.table.columns.push(column.clone());
                self.table.columns.len() - 1
            });
            if index >= MAX_COLUMNS {
                return Err(problem(text!(
                    "takes the table past the limit of {limit} columns",
                    limit = MAX_COLUMNS
                )));
            }
            *row.cell_mut(index) = DataCell::new(value);
        }
        self.table.rows.push(row);
        Ok(())
    }
}

/// Writes the editor's JSON, which is indented with tabs.
pub fn write(table: &Table) -> Result<String> {
    if let Some(column) = table.clashing_column() {
        return Err(Problem::new(text!(
            "JSON cannot hold a second column called {column}; rename it, or write CSV",
            column = excerpt(column)
        )));
    }
    let rows: Vec<_> = table.rows.iter().map(|row| row_object(row, table)).collect();
    let mut bytes = Vec::new();
    let mut serializer =
        Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b"\t"));
    rows.serialize(&mut serializer).map_err(|error| Problem::new(error.to_string()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned() + "\n")
}

fn row_object(row: &DataRow, table: &Table) -> Map<String, Value> {
    let mut fields = Map::from_iter([(NAME_FIELD.into(), row.name_cell.written.clone())]);
    for (column, cell) in table.columns.iter().zip(&row.cells) {
        // What came from JSON goes back as it came. What came from CSV was all written as text.
        let value = if table.format == Format::Csv { &cell.value } else { &cell.written };
        if !value.is_null() && !is_padding(column, value) {
            fields.insert(column.clone(), value.clone());
        }
    }
    fields
}
