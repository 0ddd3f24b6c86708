//! A role's settings as a table's cells, both ways.

use serde_json::Value as Cell;

use super::{Roles, columns};
use crate::base::language::Text;
use crate::base::problem::Result;
use crate::formats::unreal::{Table, float, numbers_struct, plain, read_numbers, struct_text};
use crate::scene::{CameraColumns, Role, Scene, Section, Setting, SettingType, Value, ValueKind};
use crate::world::tables::no_such_column;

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
        (ValueKind::Integer | ValueKind::Number, Cell::Number(number)) => number
            .as_i64()
            .map_or_else(|| Value::Number(number.as_f64().unwrap_or(f64::NAN)), Value::Integer),
        (_, cell) => Value::Text(Table::cell_text(&cell)),
    })
}

fn to_cell(value: &Value, setting: &Setting) -> Cell {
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

/// A copy of the table with the scene's edits in it, or a new table if there is none.
pub fn written(table: Option<&Table>, scene: &Scene) -> Result<Table> {
    let names = &scene.camera_table.columns;
    let roles = Roles::read(table, names);
    let mut table = table.cloned().unwrap_or_else(|| blank_table(names));
    if !table.has_field(&names.role_id) {
        return Err(no_such_column(&table, &names.role_id, "camera_table.columns.role_id"));
    }
    for id in scene.roles.iter().map(|role| role.role_id) {
        let listed = roles.listed(id);
        let edited = roles.current(scene, id);
        let old_row = roles.row_of(id).map(|row| row.index);
        let row = old_row.unwrap_or_else(|| table.add_row(&format!("Role_{id}")));
        for (setting, name) in columns(names) {
            let value = edited.get(setting.key);
            let fills_new_row = old_row.is_none() && table.has_field(&name);
            if fills_new_row || value != listed.get(setting.key) {
                table.set(row, &name, to_cell(&value, setting));
            }
        }
    }
    Ok(table)
}

fn blank_table(names: &CameraColumns) -> Table {
    let names: Vec<_> = columns(names).map(|(_, name)| name).collect();
    Table::new(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

/// A role's whole row, as the table editor copies it.
pub fn row_text(table: Option<&Table>, scene: &Scene, role_id: i64) -> Result<String> {
    let mut scene = scene.clone();
    let roles = Roles::read(table, &scene.camera_table.columns);
    let role = roles.current(&scene, role_id);
    roles.edit(&mut scene, &role);
    let table = written(table, &scene)?;
    let roles = Roles::read(Some(&table), &scene.camera_table.columns);
    let fields = roles.row_of(role_id).map(|row| table.fields(&table.rows[row.index]));
    Ok(struct_text(&fields.unwrap_or_default().into()))
}
