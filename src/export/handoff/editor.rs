//! The script that is run in Unreal's editor, and the list of changes that it pushes.

use glam::DVec3;
use serde_json::{Value, json};

use super::Handoff;
use super::framing::markers_by_dungeon;
use super::table_changes::TableChange;
use super::tables::roles_with_close_ups;
use crate::base::problem::Result;
use crate::project::Preview;
use crate::scene::{AxisRule, BodyType, Easing};
use crate::world::tables::roles;
use crate::world::{CameraTrack, LoadedScene, StagedMarker};

const SCRIPTS: [(&str, &str); 8] = [
    ("unreal/curtaincall.py", include_str!("../../../unreal/curtaincall.py")),
    ("unreal/curtaincall_data.py", include_str!("../../../unreal/curtaincall_data.py")),
    ("unreal/curtaincall_editor.py", include_str!("../../../unreal/curtaincall_editor.py")),
    ("unreal/curtaincall_material.py", include_str!("../../../unreal/curtaincall_material.py")),
    ("unreal/curtaincall_pull.py", include_str!("../../../unreal/curtaincall_pull.py")),
    ("unreal/curtaincall_push.py", include_str!("../../../unreal/curtaincall_push.py")),
    ("unreal/curtaincall_sequence.py", include_str!("../../../unreal/curtaincall_sequence.py")),
    ("unreal/curtaincall_tables.py", include_str!("../../../unreal/curtaincall_tables.py")),
];
const BAKED_KEYS_PER_SEC: f64 = 60.0;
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
    // A vertical field of view is what a square camera has when its height is kept.
    let (aspect, axis) = match scene.camera.axis {
        AxisRule::LegacyY => (1.0, AxisRule::MaintainY),
        axis => (scene.camera.aspect.aspect(), axis),
    };
    let of_role = |role_id: i64| {
        let track = CameraTrack::of_role(role_id, &scene.body_of_role(role_id), scene);
        let half_height = capsule_half_height(scene, role_id);
        json!({
            "name": format!("CloseUp_Role_{role_id}").replace('-', "_"),
            "aspect": aspect,
            "axis": axis,
            "half_height": half_height,
            "keys": baked_keys(&track, half_height),
        })
    };
    roles_with_close_ups(scene).map(of_role).collect()
}

/// How far a Character's origin is above its feet. A model's height does not change that.
fn capsule_half_height(scene: &LoadedScene, role_id: i64) -> f64 {
    let usual_size = [scene.formation.default_radius, scene.formation.default_height];
    let listed = scene.body_type(scene.body_type_of_role(role_id));
    let [radius, height] = listed.map_or(usual_size, BodyType::capsule);
    radius.max(height / 2.0)
}

/// Sequencer smooths keys in its own way, so it is given keys close enough to join with lines.
fn baked_keys(track: &CameraTrack, half_height: f64) -> Vec<Value> {
    let mvp = StagedMarker { feet: DVec3::NEG_Z * half_height, yaw: 0.0 };
    let mut keys = track.keys.clone();
    keys.dedup_by(|a, b| a.time == b.time);
    let mut baked = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let cuts_after = key.easing == Easing::Cut;
        let next = keys.get(index + 1).filter(|_| !cuts_after);
        let gap = next.map_or(0.0, |next| next.time - key.time);
        let pieces = (gap * BAKED_KEYS_PER_SEC).ceil().max(1.0);
        for piece in 0..pieces as u32 {
            let time = key.time + gap * f64::from(piece) / pieces;
            let eye = track.eye(time, mvp);
            let rotation = eye.pose.rotation;
            baked.push(json!({
                "time": time,
                "location": eye.pose.location.to_array(),
                "rotation": [rotation.pitch, rotation.yaw, rotation.roll],
                "fov": eye.fov,
                "cuts_after": cuts_after,
            }));
        }
    }
    baked
}
