//! The script that is run in Unreal's editor, and the list of changes that it pushes.

use serde_json::{Map, Value, json};

use super::framing::markers_by_dungeon;
use super::tables::{close_up_samples, roles_with_close_ups};
use super::{Handoff, atlas};
use crate::base::problem::Result;
use crate::formats::unreal::{Table, float};
use crate::project::Preview;
use crate::scene::{BodyType, HeightIs};
use crate::world::LoadedScene;
use crate::world::tables::roles;

const SCRIPTS: [(&str, &str); 2] = [
    ("unreal/curtaincall.py", include_str!("../../../unreal/curtaincall.py")),
    ("unreal/curtaincall_data.py", include_str!("../../../unreal/curtaincall_data.py")),
];
/// New assets go here, so that a push replaces nothing that the team made.
const OWN_FOLDER: &str = "/Game/CurtainCall";

/// `Push` in `curtaincall_data.py` declares what this writes.
pub fn add_to(handoff: &mut Handoff, preview: &Preview, curve_tolerance: f64) -> Result<()> {
    let scene = &preview.scene;
    let mut curves = Vec::new();
    let mut camera_rows = Vec::new();
    for edits in &scene.roles {
        let mut edits = edits.clone();
        let role = preview.roles().current(scene, edits.role_id);
        let has_edited_curve =
            [&edits.curve_x, &edits.curve_y, &edits.curve_z].iter().any(|it| it.is_some());
        if has_edited_curve && let Ok(Some(curve)) = roles::curve(&role, &scene.tables) {
            let name = format!("Curve_Role_{}", role.role_id).replace('-', "_");
            handoff.add(format!("unreal/{name}.csv"), curve.bake(curve_tolerance)?);
            curves.push(
                json!({ "file": format!("unreal/{name}.csv"), "name": name, "is_vector": true }),
            );
            edits.curve = Some(format!("{OWN_FOLDER}/{name}.{name}"));
        }
        let [changed, whole] =
            [&edits, &role].map(|it| roles::cells_of(it, &scene.camera_table.columns));
        camera_rows.push(row_change(role.role_id, "Role", changed, whole));
    }
    for name in ["scale", "opacity"] {
        curves.push(json!({ "file": format!("popups/{name}.csv"), "name": format!("Curve_Popup_{name}"), "is_vector": false }));
    }

    let cameras = &scene.camera_table.columns;
    let bodies = &scene.body_table.columns;
    let push = json!({
        "folder": OWN_FOLDER,
        "tables": [
            { "title": "camera table", "id_column": cameras.role_id, "known_by": cameras.offset, "rows": camera_rows },
            { "title": "body table", "id_column": bodies.id, "known_by": bodies.radius, "rows": body_rows(scene)? },
        ],
        "curves": curves,
        "textures": atlas::import_settings(),
        "dungeons": dungeons(preview),
        "close_ups": close_ups(scene),
    });
    handoff.add("unreal/push.json", format!("{push:#}\n"));
    SCRIPTS.into_iter().for_each(|(name, source)| handoff.add(name, source));
    Ok(())
}

/// A row that the game has gets only the `changed` cells, and a new one gets the `whole` as well.
fn row_change(
    id: i64,
    noun: &str,
    changed: Vec<(String, Value)>,
    whole: Vec<(String, Value)>,
) -> Value {
    let as_text = |cells: Vec<(String, Value)>| -> Map<_, _> {
        cells.into_iter().map(|(column, cell)| (column, Table::cell_text(&cell).into())).collect()
    };
    json!({ "id": id, "new_name": format!("{noun}_{id}"), "changed": as_text(changed), "whole": as_text(whole) })
}

fn body_rows(scene: &LoadedScene) -> Result<Vec<Value>> {
    let link = &scene.body_table;
    let cells_of = |body: &BodyType| {
        let height = if link.height_is == HeightIs::Half { body.height / 2.0 } else { body.height };
        let sizes = [
            (link.columns.radius.clone(), float(body.radius)),
            (link.columns.height.clone(), float(height)),
        ];
        sizes.into_iter().filter(|(column, _)| !column.is_empty()).collect::<Vec<_>>()
    };
    let listed = scene.table_bodies()?;
    let change = |body: &BodyType| {
        let before = listed.iter().find(|row| row.id == body.id).map(cells_of).unwrap_or_default();
        let changed: Vec<_> =
            cells_of(body).into_iter().filter(|cell| !before.contains(cell)).collect();
        (!changed.is_empty()).then(|| row_change(body.id, "Body", changed, cells_of(body)))
    };
    Ok(scene.body_types.iter().filter_map(change).collect())
}

fn dungeons(preview: &Preview) -> Vec<Value> {
    let listed = preview.scene.dungeons_in_use().into_iter().zip(markers_by_dungeon(preview));
    listed
        .enumerate()
        .map(|(index, (dungeon, markers))| {
            let markers = markers
                .iter()
                .map(|it| json!({ "location": it.location.to_array(), "yaw": it.yaw }));
            json!({ "name": dungeon.title(index), "markers": markers.collect::<Value>() })
        })
        .collect()
}

fn close_ups(scene: &LoadedScene) -> Vec<Value> {
    let of_role = |role_id: i64| {
        let keys = close_up_samples(scene, role_id).into_iter().map(|key| {
            json!({
                "time": key.time,
                "location": key.location.to_array(),
                "rotation": key.rotation.to_array(),
                "fov": key.fov,
                "cuts_after": key.cuts_after,
            })
        });
        json!({ "name": format!("CloseUp_Role_{role_id}").replace('-', "_"), "keys": keys.collect::<Value>() })
    };
    roles_with_close_ups(scene).map(of_role).collect()
}
