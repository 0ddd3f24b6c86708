//! A DataTable as the editor's JSON or FModel's.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Cell, Format, Row, Table, typing};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::json::{from_fmodel, parse};

pub fn read(text: &str) -> Result<Table> {
    let root = parse(text)?;
    let exports = root.as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
    let (mut table, mut places) = (Table::new(&[]), HashMap::new());
    let is_table = |export: &&Value| {
        export["Type"].as_str().is_some_and(|kind| kind.ends_with("DataTable"))
            && export["Rows"].is_object()
    };
    if let Some(rows) = exports.iter().find(is_table).and_then(|export| export["Rows"].as_object())
    {
        table.format = Format::FModel;
        rows.iter().try_for_each(|(name, row)| {
            push(&mut table, &mut places, name.clone(), from_fmodel(row))
        })?;
    } else if root.is_array()
        && !exports
            .iter()
            .any(|export| export["Type"].is_string() && export["Properties"].is_object())
    {
        table.format = Format::EditorJson;
        for (mut row, number) in exports.iter().cloned().zip(1..) {
            let name = row.as_object_mut().and_then(|fields| fields.shift_remove("Name"));
            let name = name.ok_or_else(|| {
                Problem::new(text!("has no Name; each row is an object with one"))
                    .in_field(text!("row {number}", number))
            })?;
            push(&mut table, &mut places, Table::cell_text(&name), row)?;
        }
    } else {
        return Err(Problem::new(text!(
            "holds no DataTable; export one from the editor or from FModel"
        )));
    }
    typing::assign(&mut table)?;
    Ok(table)
}

fn push(
    table: &mut Table,
    places: &mut HashMap<String, usize>,
    name: String,
    row: Value,
) -> Result<()> {
    // Rows are stored at the table's full width, so a few thousand strays would fill the memory.
    const MAX_COLUMNS: usize = 4096;
    let problem =
        |message: Text| Problem::new(message).in_field(text!("row {name}", name = excerpt(&name)));
    let Value::Object(fields) = row else {
        return Err(problem(text!("should be an object of fields")));
    };
    let mut cells = Vec::new();
    for (column, value) in fields {
        let place = *places.entry(column).or_insert_with_key(|column| {
            table.columns.push(column.clone());
            table.columns.len() - 1
        });
        if place >= MAX_COLUMNS {
            return Err(problem(text!(
                "takes the table past the limit of {limit} columns",
                limit = MAX_COLUMNS
            )));
        }
        cells.resize(cells.len().max(place + 1), Cell::default());
        cells[place] = Cell { written: value.clone(), value, source: None };
    }
    table.rows.push(Row {
        name: Cell { written: name.into(), ..Cell::default() },
        cells,
        ..Row::default()
    });
    Ok(())
}

pub fn write(table: &Table) -> Result<String> {
    if let Some(column) = table.clashing_column() {
        return Err(Problem::new(text!(
            "JSON cannot hold a second column called {column}; rename it, or write CSV",
            column = excerpt(column)
        )));
    }
    let object = |row: &Row| {
        let mut fields = Map::from_iter([("Name".into(), row.name.written.clone())]);
        for (column, cell) in table.columns.iter().zip(&row.cells) {
            let value = if table.format == Format::Csv { &cell.value } else { &cell.written };
            let is_stray = column.is_empty() && *value == "";
            if !value.is_null() && !is_stray {
                fields.insert(column.clone(), value.clone());
            }
        }
        fields
    };
    let mut bytes = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(
        &mut bytes,
        serde_json::ser::PrettyFormatter::with_indent(b"\t"),
    );
    table
        .rows
        .iter()
        .map(object)
        .collect::<Vec<_>>()
        .serialize(&mut serializer)
        .map_err(|error| Problem::new(error.to_string()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned() + "\n")
}
