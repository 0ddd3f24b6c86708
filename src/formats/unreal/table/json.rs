//! A DataTable as the editor's JSON or FModel's.

use indexmap::IndexSet;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::ser::PrettyFormatter;
use serde_json::{Map, Serializer, Value};

use super::{DataCell, DataRow, Format, NAME_FIELD, Table, is_padding};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::fmodel;
use crate::formats::unreal::json::{exports, in_row, parse};

/// A row is as long as its last column is far, so many rows with stray fields could fill the memory.
const MAX_COLUMNS: usize = 4096;

pub fn read(text: &str) -> Result<Table> {
    let root = parse(text)?;
    let rows_of = |class| exports(&root).iter().find_map(|export| fmodel::rows(export, class));
    if let Some(rows) = rows_of("DataTable") {
        return read_fmodel_rows(rows, fmodel::to_editor_value);
    }
    if let Some(rows) = rows_of("CurveTable") {
        return read_fmodel_rows(rows, values_by_time);
    }
    match root {
        Value::Array(rows) if !rows.iter().any(is_fmodel_export) => read_editor_rows(text, &rows),
        _ => Err(Problem::new(text!(
            "holds no DataTable; export one from the editor or from FModel"
        ))),
    }
}

/// The editor writes a curve table's row with a field for each key's time.
fn values_by_time(curve: &Value) -> Value {
    let number = |key: &Value, name: &str| key[name].as_f64().unwrap_or(0.0);
    let keys = curve["Keys"].as_array().into_iter().flatten();
    keys.map(|key| (number(key, "Time").to_string(), number(key, "Value"))).collect()
}

fn is_fmodel_export(value: &Value) -> bool {
    value["Type"].is_string() && value["Properties"].is_object()
}

/// FModel writes an object with a field for each row.
fn read_fmodel_rows(rows: &Map<String, Value>, convert: fn(&Value) -> Value) -> Result<Table> {
    let mut columns = IndexSet::new();
    let rows = rows.iter().map(|(name, row)| match convert(row) {
        Value::Object(fields) => row_of(name, fields, &mut columns),
        _ => Err(in_row(name, text!("should be an object of fields"))),
    });
    let rows = rows.collect::<Result<_>>()?;
    Ok(Table { format: Format::FModel, rows, columns: Vec::from_iter(columns), ..Table::new(&[]) })
}

/// JSON has no header, so a column is added when a row first has a field of that name.
fn row_of(
    name: &str,
    fields: impl IntoIterator<Item = (String, Value)>,
    columns: &mut IndexSet<String>,
) -> Result<DataRow> {
    let mut row = DataRow::named(name.into());
    for (column, value) in fields {
        let (index, _) = columns.insert_full(column);
        if index >= MAX_COLUMNS {
            let why =
                text!("takes the table past the limit of {limit} columns", limit = MAX_COLUMNS);
            return Err(in_row(name, why));
        }
        *row.cell_mut(index) = DataCell::new(value);
    }
    Ok(row)
}

/// The editor writes a list of rows, each with its name as its first field. That is called `Name`
/// unless the table has an Import Key Field.
fn read_editor_rows(text: &str, parsed: &[Value]) -> Result<Table> {
    let first_field = |row: &Value| row.as_object()?.keys().next().cloned();
    let has_names = parsed.iter().any(|row| row.get(NAME_FIELD).is_some());
    let key_field = parsed.first().and_then(first_field).filter(|_| !has_names);
    let name_field = key_field.as_deref().unwrap_or(NAME_FIELD);
    let has_no_name =
        |row: &Value| row.get(name_field).is_none_or(|name| name.is_object() || name.is_array());
    if let Some(index) = parsed.iter().position(has_no_name) {
        let problem = Problem::new(text!("has no Name; each row is an object with one"));
        return Err(problem.in_field(text!("row {number}", number = index + 1)));
    }

    let rows: Vec<RowFields> =
        serde_json::from_str(text).map_err(|error| Problem::new(Text::foreign(error)))?;
    let mut columns = IndexSet::new();
    let rows = rows.into_iter().map(|RowFields(mut fields)| {
        let place = fields.iter().position(|(field, _)| field == name_field).unwrap_or(0);
        let (_, name) = fields.remove(place);
        row_of(&Table::cell_text(&name), fields, &mut columns)
    });
    let rows = rows.collect::<Result<_>>()?;
    let columns = Vec::from_iter(columns);
    Ok(Table { format: Format::EditorJson, rows, columns, key_field, ..Table::new(&[]) })
}

/// A row as it is written. If its struct has a `Name` of its own, that follows the row's name under
/// the same key, and a map would keep only one of the two.
struct RowFields(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for RowFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RowFields {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a row")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl Serialize for RowFields {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Writes the editor's JSON, which is indented with tabs.
pub fn write(table: &Table) -> Result<String> {
    // Unreal reads only the later of two names, so only a table that came that way is written so.
    let own_name = table.columns.iter().find(|column| *column == NAME_FIELD);
    let second_name = own_name.filter(|_| table.format != Format::EditorJson);
    if let Some(column) = table.clashing_column().or(second_name) {
        return Err(Problem::new(text!(
            "JSON cannot hold a second column called {column}; rename it, or write CSV",
            column = excerpt(column)
        )));
    }
    let rows: Vec<_> = table.rows.iter().map(|row| row_object(row, table)).collect();
    let mut bytes = Vec::new();
    let mut serializer =
        Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b"\t"));
    rows.serialize(&mut serializer).map_err(|error| Problem::new(Text::foreign(error)))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned() + "\n")
}

fn row_object(row: &DataRow, table: &Table) -> RowFields {
    let is_as_it_came = table.format == Format::EditorJson;
    // A CSV file may call its first column anything, so that is no sign of a key field.
    let name_field = table.key_field.as_deref().filter(|_| is_as_it_came).unwrap_or(NAME_FIELD);
    let mut fields = vec![(name_field.into(), row.name_cell.written.clone())];
    for (column, cell) in table.columns.iter().zip(&row.cells) {
        let value = table
            .as_json(cell)
            .map(|value| if is_as_it_came { cell.written.clone() } else { value });
        if let Some(value) = value.filter(|value| !is_padding(column, value)) {
            fields.push((column.clone(), value));
        }
    }
    RowFields(fields)
}
