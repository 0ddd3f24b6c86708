//! The game's tables and curves, as a scene is linked to them.
//!
//! Edits are kept in the scene, where they can be undone and saved, until they are written back.

pub mod bodies;
pub mod roles;

use std::collections::BTreeMap;

use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::base::user_text::{excerpt, excerpts};
use crate::formats::unreal::{CurveFolder, DataRow, Table, whole_number_in};
use crate::scene::{CameraColumns, CameraKey, Scene};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tables {
    pub cameras: Option<Shared<Table>>,
    pub bodies: Option<Shared<Table>>,
    pub curves: Option<Shared<CurveFolder>>,
    /// By role id.
    pub close_ups: Vec<(i64, Shared<Vec<CameraKey>>)>,
}

impl Tables {
    /// The scene's own keys for a role, or else those of its file.
    pub fn close_up_keys<'a>(&'a self, scene: &'a Scene, role_id: i64) -> Option<&'a [CameraKey]> {
        let mut own = scene.close_ups.iter().filter(|close_up| close_up.role_id == role_id);
        if let Some(close_up) = own.find(|close_up| !close_up.keys.is_empty()) {
            return Some(&close_up.keys);
        }
        self.close_ups.iter().find(|(id, _)| *id == role_id).map(|(_, keys)| &keys[..])
    }

    /// Whether a role has keys, a file or a shot.
    pub fn has_own_close_up(&self, scene: &Scene, role_id: i64) -> bool {
        let has_shot = scene.close_ups.iter().any(|it| it.role_id == role_id && it.shot.is_some());
        has_shot || self.close_up_keys(scene, role_id).is_some()
    }

    pub fn camera_table(&self) -> Option<&Table> {
        self.cameras.as_deref()
    }
}

/// What the table calls each role, by its id.
pub fn role_names(table: &Table, columns: &CameraColumns) -> BTreeMap<i64, String> {
    let name_column = name_column(table, &columns.name);
    let named = |row: &DataRow| {
        let role_id = whole_number_in(table.field(row, &columns.role_id)?)?;
        Some((role_id, name_in(table, row, name_column)?))
    };
    // The first row of a repeated id wins.
    table
        .rows
        .iter()
        .rev()
        .filter(|row| name_column.is_some() && !row.is_lost)
        .filter_map(named)
        .collect()
}

/// The column of names for people. With no `chosen` one, it goes by the columns' own names.
fn name_column(table: &Table, chosen: &str) -> Option<usize> {
    let is_of_names = |column: &String| {
        ["name", "名称", "名字"].iter().any(|ending| column.to_lowercase().ends_with(ending))
    };
    if chosen.is_empty() {
        table.columns.iter().position(is_of_names)
    } else {
        table.column(chosen)
    }
}

fn name_in(table: &Table, row: &DataRow, column: Option<usize>) -> Option<String> {
    let name = table.plain_fields(row).get(&table.columns[column?]).map(Table::cell_text)?;
    (!["", "None"].contains(&name.trim())).then_some(name)
}

fn bad_cell(table: &Table, row_index: usize, column: &str, why: Text) -> Problem {
    let row = &table.rows[row_index];
    let place = text!("row {row}, {name}", row = excerpt(&row.name()), name = column);
    Problem::new(why).in_field(place).at_line(row.line)
}

/// `key` is the setting that names the column.
fn no_such_column(table: &Table, name: &str, key: &str) -> Problem {
    const MOST_LISTED: usize = 12;
    Problem::new(text!(
        "the table has no column \"{name}\"; choose one of {columns}",
        name = excerpt(name),
        columns = excerpts(&table.columns, MOST_LISTED)
    ))
    .in_field(key)
}

/// Each cell that differs, in words.
pub fn changes(old: &Table, new: &Table) -> Vec<Text> {
    let mut changes = Vec::new();
    for (index, after) in new.rows.iter().enumerate() {
        let row = after.name();
        let Some(before) = old.rows.get(index) else {
            changes.push(text!("{row}: a new row", row));
            continue;
        };
        for (column, name) in new.columns.iter().enumerate() {
            let cells = [before.get(column), after.get(column)];
            if cells[0] != cells[1] {
                let [from, to] =
                    cells.map(|cell| cell.map_or(text!("nothing"), |cell| readable(cell).into()));
                changes.push(text!("{row}, {name}: from {from} to {to}", row, name, from, to));
            }
        }
    }
    changes
}

fn readable(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Object(fields) => {
            format!("({})", fields.values().map(readable).collect::<Vec<_>>().join(", "))
        }
        _ => value
            .as_f64()
            .map_or_else(|| excerpt(&Table::cell_text(value)), |number| number.to_string()),
    }
}
