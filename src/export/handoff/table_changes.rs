//! The cells that a scene changes in the game's tables, for the editor script and for people.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::base::problem::Result;
use crate::base::user_text::printable;
use crate::formats::unreal::{Table, float};
use crate::project::Preview;
use crate::scene::Role;
use crate::world::LoadedScene;
use crate::world::tables::roles;

/// `TableChange` in `curtaincall_data.py` declares the same fields.
#[derive(Serialize)]
pub struct TableChange {
    title: &'static str,
    id_column: String,
    known_by: String,
    pub rows: Vec<RowChange>,
}

/// A row that the game has gets only the `changed` cells, and a new one gets the `whole` as well.
#[derive(Serialize)]
pub struct RowChange {
    pub id: i64,
    new_name: String,
    pub changed: CellTexts,
    whole: CellTexts,
}

/// As Unreal writes them, by their columns.
type CellTexts = BTreeMap<String, String>;

fn cell_texts(cells: impl IntoIterator<Item = (String, Value)>, id_column: &str) -> CellTexts {
    let cells = cells.into_iter().filter(|(column, _)| !["", id_column].contains(&&**column));
    cells.map(|(column, cell)| (column, Table::cell_text(&cell))).collect()
}

impl TableChange {
    pub fn of_cameras(preview: &Preview) -> Self {
        let scene = &preview.scene;
        let columns = &scene.camera_table.columns;
        let cells_of = |role: &Role| cell_texts(roles::cells_of(role, columns), &columns.role_id);
        let rows = scene.roles.iter().map(|edits| RowChange {
            id: edits.role_id,
            new_name: format!("Role_{}", edits.role_id),
            changed: cells_of(edits),
            whole: cells_of(&preview.roles().current(scene, edits.role_id)),
        });
        let [id_column, known_by] = [&columns.role_id, &columns.offset].map(String::clone);
        Self { title: "camera table", id_column, known_by, rows: rows.collect() }
    }

    /// A size that the scene leaves out changes nothing.
    pub fn of_bodies(scene: &LoadedScene) -> Result<Self> {
        let columns = &scene.body_table.columns;
        let share = scene.body_table.height_factor().recip();
        let cells_of = |[radius, height]: [Option<f64>; 2]| {
            let sizes = [(&columns.radius, radius), (&columns.height, height.map(|it| it * share))];
            let cell =
                |(column, size): (&String, Option<f64>)| Some((column.clone(), float(size?)));
            cell_texts(sizes.into_iter().filter_map(cell), &columns.id)
        };
        let listed = scene.table_bodies()?;
        let rows = scene.body_types.iter().filter_map(|body| {
            let row = listed.iter().find(|row| row.id == body.id);
            let before = cells_of(row.map(|row| [row.radius, row.height]).unwrap_or_default());
            let whole = cells_of(body.capsule().map(Some));
            let mut changed = cells_of([body.radius, body.height]);
            changed.retain(|column, cell| before.get(column) != Some(cell));
            let change =
                RowChange { id: body.id, new_name: format!("Body_{}", body.id), changed, whole };
            (row.is_none() || !change.changed.is_empty()).then_some(change)
        });
        let [id_column, known_by] = [&columns.id, &columns.radius].map(String::clone);
        Ok(Self { title: "body table", id_column, known_by, rows: rows.collect() })
    }

    /// It is prose, so that Unreal cannot take it for a table and import it over the game's.
    pub fn patch(&self) -> String {
        let Self { title, id_column, rows, .. } = self;
        let mut lines = vec![format!(
            "Changes to the game's {title}. Every other row and cell stays as it is."
        )];
        for RowChange { id, new_name, changed, whole } in rows {
            lines.extend([String::new(), format!("In the row whose {id_column} is {id}:")]);
            lines.extend(changed.iter().map(|(column, cell)| format!("  Set {column} to {cell}")));
            lines.push(format!("  If there is no such row, add it as {new_name}, with:"));
            lines.extend(whole.iter().map(|(column, cell)| format!("    {column} = {cell}")));
        }
        lines.iter().map(|line| printable(line) + "\n").collect()
    }
}
