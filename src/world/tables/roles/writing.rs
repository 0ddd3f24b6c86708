//! The camera table with a scene's edits in it.

use super::Roles;
use super::cells::{columns, to_cell};
use crate::base::problem::Result;
use crate::formats::unreal::{Table, struct_text};
use crate::scene::{CameraColumns, Scene, Section};
use crate::world::tables::no_such_column;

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
