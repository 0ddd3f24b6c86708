//! The hand-off's files about the photo: the changed constants, and an exact camera for each party
//! size.

use glam::DVec3;

use super::Handoff;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::unreal::{CameraActor, Format, ROTATOR, Table, VECTOR, float, numbers_struct};
use crate::project::Preview;
use crate::scene::{
    AxisRule, InGame, Scene, Screen, Section, Setting, SettingType, Value, ValueKind,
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
    handoff.add("framing/constants.ini", changed_constants(&preview.scene));
    match preview.sweep_inputs() {
        Ok(inputs) => {
            let table = camera_table(&inputs.exact_cameras(progress)?, preview.scene.camera.fov);
            handoff.add("framing/ExactCameras.csv", table.to_bytes(Format::Csv)?);
        }
        Err(problem) => {
            let message = text!("there are no exact cameras ({problem})", problem);
            handoff.warnings.push(Problem::new(message));
        }
    }
    Ok(())
}

/// `poses` starts with the camera for a party of one.
fn camera_table(poses: &[Pose], fov: f64) -> Table {
    let mut table = Table::new(&["PartySize", "Location", "Rotation", "Fov"]);
    for (party_size, pose) in (1..).zip(poses) {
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
            if value == default.get(setting.key) {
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
        (_, Value::Text(text)) => text,
        (_, value) => value.as_number().unwrap_or_default().to_string(),
    }
}
