//! The game's tables and curves, as a scene is linked to them.
//!
//! Edits are kept in the scene, where they can be undone and saved, until they are written back.

pub mod bodies;

pub mod roles;

use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::base::user_text::excerpt;
use crate::formats::unreal::{CurveFolder, Table};
use crate::scene::{CameraKey, Scene};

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
        let own = scene.close_ups.iter().find(|it| it.role_id == role_id && !it.keys.is_empty());
        let linked = self.close_ups.iter().find(|(id, _)| *id == role_id);
        own.map(|it| &it.keys[..]).or(linked.map(|(_, keys)| &keys[..]))
    }

    pub fn camera_table(&self) -> Option<&Table> {
        self.cameras.as_deref()
    }
}

/// `key` is the setting that names the column.
fn no_such_column(table: &Table, name: &str, key: &str) -> Problem {
    let columns: Vec<_> = table.columns.iter().take(12).map(|column| excerpt(column)).collect();
    Problem::new(text!(
        "the table has no column \"{name}\"; choose one of {columns}",
        name = excerpt(name),
        columns = columns.join(", ")
    ))
    .in_field(key)
}

/// Each cell that differs, in words.
pub fn changes(old: &Table, new: &Table) -> Vec<Text> {
    let mut changes = Vec::new();
    for (index, row) in new.rows.iter().enumerate() {
        let Some(before) = old.rows.get(index) else {
            changes.push(text!("{row}: a new row", row = row.name()));
            continue;
        };
        for (column, name) in new
            .columns
            .iter()
            .enumerate()
            .filter(|&(column, _)| row.get(column) != before.get(column))
        {
            let [from, to] = [before, row]
                .map(|row| row.get(column).map_or(text!("nothing"), |cell| readable(cell).into()));
            changes.push(text!(
                "{row}, {name}: from {from} to {to}",
                row = row.name(),
                name,
                from,
                to
            ));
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
