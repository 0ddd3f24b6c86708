//! A role's settings as a table's cells, both ways.

use serde_json::Value as Cell;

use crate::base::language::Text;
use crate::formats::unreal::{
    Table, float, number_in, numbers_struct, plain, read_numbers, whole_number_in,
};
use crate::scene::{CameraColumns, Role, Section, Setting, SettingType, Value, ValueKind};

/// Each of a role's settings that has a column, with that column's name.
pub(super) fn columns(names: &CameraColumns) -> impl Iterator<Item = (&'static Setting, String)> {
    let settings = Role::default().settings().iter();
    settings
        .filter_map(|setting| Some((setting, String::from_value(&names.get(setting.key)).ok()?)))
}

pub(super) fn from_cell(cell: &Cell, setting: &Setting) -> Result<Value, Text> {
    Ok(match (setting.kind, plain(cell)) {
        (ValueKind::Vector, cell) => {
            let mut numbers = [0.0; 3];
            // Empty brackets are a vector with every field left out.
            if cell != Cell::Array(Vec::new()) {
                read_numbers(&cell, setting.parts, &mut numbers)?;
            }
            numbers.to_value()
        }
        (ValueKind::Integer, cell) if let Some(id) = whole_number_in(&cell) => Value::Integer(id),
        (ValueKind::Integer | ValueKind::Number, cell) if let Some(number) = number_in(&cell) => {
            Value::Number(number)
        }
        (_, cell) => Value::Text(Table::cell_text(&cell)),
    })
}

pub(super) fn to_cell(value: &Value, setting: &Setting) -> Cell {
    match value {
        Value::Integer(integer) => (*integer).into(),
        Value::Number(number) => float(*number),
        Value::Text(text) => text.as_str().into(),
        list => numbers_struct(setting.parts, &Vec::<f64>::from_value(list).unwrap_or_default()),
    }
}

/// Each value that a role sets, under its column's name.
pub fn cells_of(role: &Role, names: &CameraColumns) -> Vec<(String, Cell)> {
    let given = columns(names).filter(|(setting, _)| role.get(setting.key) != Value::Unset);
    given.map(|(setting, name)| (name, to_cell(&role.get(setting.key), setting))).collect()
}
