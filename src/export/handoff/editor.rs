//! The script that is run in Unreal's editor, and the list of changes that it pushes.

use serde_json::{Value, json};

use super::framing::markers_by_dungeon;
use super::table_changes::TableChange;
use super::tables::roles_with_close_ups;
use super::{Handoff, atlas};
use crate::base::problem::Result;
use crate::export::close_up;
use crate::project::Preview;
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
    let mut cameras = TableChange::of_cameras(preview);
    for row in &mut cameras.rows {
        let role = preview.roles().current(scene, row.id);
        let has_edited_curve =
            [&role.curve_x, &role.curve_y, &role.curve_z].iter().any(|it| it.is_some());
        if has_edited_curve && let Ok(Some(curve)) = roles::curve(&role, &scene.tables) {
            let name = format!("Curve_Role_{}", role.role_id).replace('-', "_");
            let file = format!("unreal/{name}.csv");
            handoff.add(&file, curve.bake(curve_tolerance)?);
            curves.push(json!({ "file": file, "name": name, "is_vector": true }));
            let column = scene.camera_table.columns.curve.clone();
            row.changed.insert(column, format!("{OWN_FOLDER}/{name}.{name}"));
        }
    }
    for name in ["scale", "opacity"] {
        curves.push(json!({ "file": format!("popups/{name}.csv"), "name": format!("Curve_Popup_{name}"), "is_vector": false }));
    }

    let push = json!({
        "folder": OWN_FOLDER,
        "tables": [cameras, TableChange::of_bodies(scene)?],
        "curves": curves,
        "textures": atlas::import_settings(),
        "dungeons": dungeons(preview),
        "close_ups": close_ups(scene),
    });
    handoff.add("unreal/push.json", format!("{push:#}\n"));
    SCRIPTS.into_iter().for_each(|(name, source)| handoff.add(name, source));
    Ok(())
}

fn dungeons(preview: &Preview) -> Vec<Value> {
    let listed = preview.scene.dungeons().iter().zip(markers_by_dungeon(preview));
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
        let keys = close_up::samples(scene, role_id).into_iter().map(|key| {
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
