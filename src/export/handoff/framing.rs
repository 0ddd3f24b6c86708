//! The hand-off's files about the photo: the dungeons' spots and markers, the places made
//! by hand, and an exact camera for each party size.

use glam::DVec3;

use super::{Handoff, dungeon_row};
use crate::analysis::framing::SweepInputs;
use crate::base::language::{ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::defuse_formula;
use crate::formats::unreal::{CameraActor, ROTATOR, Table, VECTOR, float, numbers_struct};
use crate::project::Preview;
use crate::scene::{AxisRule, CustomPlace, FormationShape, Marker, Scene};
use crate::world::{Pose, Stage};

/// The photo camera, as text that can be pasted into a level in Unreal.
pub fn photo_camera_text(stage: &Stage) -> String {
    let Pose { location, rotation } = stage.shot.pose;
    let camera = &stage.camera;
    let actor = CameraActor { location, rotation: rotation.into(), fov: camera.fov };
    actor.text("GroupPhotoCamera", camera.aspect.aspect(), camera.axis == AxisRule::Constrained)
}

pub fn add_to(handoff: &mut Handoff, preview: &Preview, progress: &Progress) -> Result<()> {
    let scene = &preview.scene;
    if scene.formation.shape == FormationShape::Custom && !scene.formation.places.is_empty() {
        handoff.add_new_table("framing/Places.csv", "Places", &place_table(scene))?;
    }
    handoff.add_new_table("framing/Dungeons.csv", "Dungeons", &dungeon_table(scene))?;
    handoff.add_new_table("framing/Markers.csv", "Markers", &marker_table(preview))?;
    for dungeon in preview.dungeons() {
        match dungeon.clone().and_then(|inputs| Ok((inputs.exact_cameras(progress)?, inputs))) {
            Ok((cameras, inputs)) => {
                let suffix = inputs
                    .dungeon_title
                    .as_ref()
                    .map(|_| format!("_{}", dungeon_row(inputs.dungeon_index)));
                let name = format!("framing/ExactCameras{}.csv", suffix.unwrap_or_default());
                handoff
                    .faults
                    .extend(walled_off(&cameras, &inputs).map(|it| it.in_source(&name).to_text()));
                handoff.add_new_table(
                    name,
                    "ExactCameras",
                    &camera_table(&cameras, scene.camera.fov),
                )?;
            }
            Err(problem) => {
                progress.advance(0)?;
                let warning =
                    Problem::new(text!("there are no exact cameras ({problem})", problem));
                if !handoff.warnings.contains(&warning) {
                    handoff.warnings.push(warning);
                }
            }
        }
    }
    Ok(())
}

/// An exact camera is placed for the party alone, and knows nothing of the level.
fn walled_off(cameras: &[(usize, Pose)], inputs: &SweepInputs) -> Option<Problem> {
    const CHEST_HEIGHT_CM: f64 = 100.0;
    let site = &inputs.site;
    let chest = site.stand(site.origin).feet + DVec3::Z * CHEST_HEIGHT_CM;
    let is_walled_off = |pose: &Pose| {
        let eye = site.origin + pose.location;
        site.ground.buries(eye) || site.ground.cast_sight(chest, eye - chest, 1.0).is_some()
    };
    let sizes: Vec<_> = cameras
        .iter()
        .filter(|(_, pose)| is_walled_off(pose))
        .map(|(size, _)| size.to_string())
        .collect();
    let fault = text!(
        "the level stands between the party and the camera for parties of {sizes}",
        sizes = sizes.join(", ")
    );
    (!sizes.is_empty()).then(|| Problem::new(fault))
}

/// Each dungeon's markers as they are staged, also those that nobody has moved.
pub fn markers_by_dungeon(preview: &Preview) -> Vec<Vec<Marker>> {
    let markers_in = |index: usize| {
        let scene =
            preview.scene.in_dungeon(index, preview.levels[index].clone().unwrap_or_default());
        let lift = DVec3::Z * scene.formation.z_offset;
        Stage::new(&scene)
            .markers
            .iter()
            .map(|it| Marker { location: it.feet - lift, yaw: it.yaw })
            .collect()
    };
    (0..preview.levels.len()).map(markers_in).collect()
}

fn marker_table(preview: &Preview) -> Table {
    let mut table = Table::new(&[]);
    for (dungeon, markers) in markers_by_dungeon(preview).into_iter().enumerate() {
        for (index, Marker { location, yaw }) in markers.into_iter().enumerate() {
            let row = table.add_row(&format!("{}_Marker_{index}", dungeon_row(dungeon)));
            table.set(row, "Dungeon", dungeon_row(dungeon).into());
            table.set(row, "Index", index.into());
            table.set(row, "Location", numbers_struct(&VECTOR, &location.to_array()));
            table.set(row, "Rotation", numbers_struct(&ROTATOR, &[0.0, yaw, 0.0]));
        }
    }
    table
}

fn dungeon_table(scene: &Scene) -> Table {
    let mut table = Table::new(&["Title", "Location", "Rotation"]);
    for (index, dungeon) in scene.dungeons().iter().enumerate() {
        let row = table.add_row(&dungeon_row(index));
        table.set(row, "Title", defuse_formula(&dungeon.title(index).english()).into());
        table.set(row, "Location", numbers_struct(&VECTOR, &dungeon.base_point().to_array()));
        table.set(row, "Rotation", numbers_struct(&ROTATOR, &[0.0, dungeon.spot.yaw, 0.0]));
    }
    table
}

fn place_table(scene: &Scene) -> Table {
    let mut table = Table::new(&["PartySize", "Slot", "Offset", "Yaw"]);
    for &CustomPlace { party_size, slot, at, turn } in &scene.formation.places {
        let row = table.add_row(&format!("Party_{party_size}_Slot_{slot}"));
        table.set(row, "PartySize", party_size.into());
        table.set(row, "Slot", slot.into());
        table.set(row, "Offset", numbers_struct(&VECTOR, &[0.0 - at.y, at.x, 0.0]));
        table.set(row, "Yaw", float(turn));
    }
    table
}

fn camera_table(poses: &[(usize, Pose)], fov: f64) -> Table {
    let mut table = Table::new(&["PartySize", "Location", "Rotation", "Fov"]);
    for &(party_size, pose) in poses {
        let row = table.add_row(&format!("Party_{party_size}"));
        let angles = DVec3::from(pose.rotation).to_array();
        table.set(row, "PartySize", party_size.into());
        table.set(row, "Location", numbers_struct(&VECTOR, &pose.location.to_array()));
        table.set(row, "Rotation", numbers_struct(&ROTATOR, &angles));
        table.set(row, "Fov", float(fov));
    }
    table
}
