//! The hand-off's files about the photo: the changed constants, the dungeons' spots, the places made
//! by hand, and an exact camera for each party size.

use glam::DVec3;

use super::Handoff;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::defuse_formula;
use crate::formats::unreal::{CameraActor, Format, ROTATOR, Table, VECTOR, float, numbers_struct};
use crate::project::Preview;
use crate::scene::{
    AxisRule, CustomPlace, FormationShape, InGame, Scene, Screen, Section, Setting, SettingType,
    Value, ValueKind,
};
use crate::world::{Pose, Stage};

/// These are not constants of the game's, but the tuned photo does not match without them.
const ALSO_REPORTED_KEYS: [&str; 2] = ["pitch", "axis"];

/// The photo camera, as text that can be pasted into a level in Unreal.
pub fn photo_camera_text(stage: &Stage) -> String {
    let Pose { location, rotation } = stage.shot.pose;
    let camera = &stage.camera;
    let actor = CameraActor { location, rotation: rotation.into(), fov: camera.fov };
    actor.text("GroupPhotoCamera", camera.aspect.aspect(), camera.axis == AxisRule::Constrained)
}

pub fn add_to(handoff: &mut Handoff, preview: &Preview, progress: &Progress) -> Result<()> {
    let scene = &preview.scene;
    handoff.add("framing/constants.ini", changed_constants(scene));
    if scene.formation.shape == FormationShape::Custom {
        handoff.add("framing/Places.csv", place_table(scene).to_bytes(Format::Csv)?);
    }
    if !scene.dungeons.is_empty() {
        handoff.add("framing/Dungeons.csv", dungeon_table(scene).to_bytes(Format::Csv)?);
    }
    for dungeon in preview.dungeons() {
        match dungeon.clone().and_then(|inputs| inputs.check_party_count().map(|()| inputs)) {
            Ok(inputs) => {
                let table = camera_table(&inputs.exact_cameras(progress)?, scene.camera.fov);
                let suffix = inputs.dungeon.map(|listed| format!("_{}", dungeon_row(listed.index)));
                let name = format!("framing/ExactCameras{}.csv", suffix.unwrap_or_default());
                handoff.add(name, table.to_bytes(Format::Csv)?);
            }
            Err(problem) => {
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

/// It is made of the dungeon's number, since a user's name may not suit a row or a file.
fn dungeon_row(index: usize) -> String {
    format!("Dungeon_{}", index + 1)
}

fn dungeon_table(scene: &Scene) -> Table {
    let mut table = Table::new(&["Title", "Location", "Rotation"]);
    for (index, dungeon) in scene.dungeons.iter().enumerate() {
        let row = table.add_row(&dungeon_row(index));
        table.set(row, "Title", defuse_formula(&dungeon.title(index).english()).into());
        table.set(row, "Location", numbers_struct(&VECTOR, &dungeon.base_point().to_array()));
        table.set(row, "Rotation", numbers_struct(&ROTATOR, &[0.0, dungeon.yaw, 0.0]));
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

/// The changed settings as an ini file. Those that the game has no name for are comments in it.
fn changed_constants(scene: &Scene) -> String {
    let defaults = Scene::default();
    let sections: [(&dyn Section, &dyn Section); 2] =
        [(&scene.camera, &defaults.camera), (&scene.formation, &defaults.formation)];
    let mut ini = String::from("; The constants that differ from the game's defaults.\n");
    let mut comments = String::new();
    for (section, default) in sections {
        for setting in section.settings() {
            let value = section.get(setting.key);
            // The game has no defaults for the chosen shape's own settings, so those are always told.
            let is_of_shape = scene.formation.shape.own_keys().contains(&setting.key);
            if value == default.get(setting.key) && !is_of_shape {
                continue;
            }
            let value = ini_value(setting, value);
            if let InGame::Named(name) = setting.in_game {
                ini += &format!("{name}={value}\n");
            } else if setting.in_game == InGame::NeedsCode
                || ALSO_REPORTED_KEYS.contains(&setting.key)
            {
                comments += &format!("; {} = {value}: {}\n", setting.key, setting.help);
            }
        }
    }
    if !comments.is_empty() {
        ini += "\n; These were changed too, and are not constants of the game's:\n";
        ini += &comments;
    }
    ini
}

fn ini_value(setting: &Setting, value: Value) -> String {
    match (setting.kind, value) {
        (ValueKind::Screen, value) => Screen::from_value(&value)
            .map(|screen| format!("{:.6}", screen.aspect()))
            .unwrap_or_default(),
        (_, value) => value.to_string(),
    }
}
