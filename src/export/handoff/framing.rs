//! The framing's part of a hand-off.

use std::fmt::Write;

use super::Handoff;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::unreal::{CameraActor, Format, ROTATOR, Table, VECTOR, float, numbers_struct};
use crate::project::Preview;
use crate::scene::{Axis, InGame, Kind, Scene, Screen, Section, Typed, Value};
use crate::world::Stage;

pub fn photo_camera_text(stage: &Stage) -> String {
    let (pose, camera) = (stage.shot.pose, &stage.camera);
    let actor =
        CameraActor { location: pose.location, rotation: pose.rotation.into(), fov: camera.fov };
    actor.text("GroupPhotoCamera", camera.aspect.aspect(), camera.axis == Axis::Constrained)
}

impl Handoff {
    pub(super) fn add_framing(&mut self, preview: &Preview, progress: &Progress) -> Result<()> {
        self.add("framing/constants.ini", constants(&preview.scene));
        let inputs = match preview.sweep_inputs() {
            Ok(inputs) => inputs,
            Err(problem) => {
                self.warnings
                    .push(Problem::new(text!("there are no exact cameras ({problem})", problem)));
                return Ok(());
            }
        };
        let mut table = Table::new(&["PartySize", "Location", "Rotation", "Fov"]);
        for (pose, size) in inputs.exact_cameras(progress)?.into_iter().zip(1..) {
            let row = table.add_row(&format!("Party_{size}"));
            table.set(row, "PartySize", size.into());
            table.set(row, "Location", numbers_struct(&VECTOR, &pose.location.to_array()));
            table.set(
                row,
                "Rotation",
                numbers_struct(&ROTATOR, &glam::DVec3::from(pose.rotation).to_array()),
            );
            table.set(row, "Fov", float(preview.scene.camera.fov));
        }
        self.add("framing/ExactCameras.csv", table.to_bytes(Format::Csv)?);
        Ok(())
    }
}

fn constants(scene: &Scene) -> String {
    let defaults = Scene::default();
    let sections: [(&dyn Section, &dyn Section); 2] =
        [(&scene.camera, &defaults.camera), (&scene.formation, &defaults.formation)];
    let (mut known, mut new) = (String::new(), String::new());
    for (section, default) in sections {
        for setting in section
            .settings()
            .iter()
            .filter(|setting| section.get(setting.key) != default.get(setting.key))
        {
            let value = match (setting.kind, section.get(setting.key)) {
                (Kind::Screen, value) => Screen::from_value(&value)
                    .map(|screen| format!("{:.6}", screen.aspect()))
                    .unwrap_or_default(),
                (_, Value::Text(text)) => text,
                (_, value) => value.as_number().unwrap_or_default().to_string(),
            };
            _ = match setting.in_game {
                InGame::Named(name) => writeln!(known, "{name}={value}"),
                _ if setting.in_game == InGame::NeedsCode
                    || ["pitch", "axis"].contains(&setting.key) =>
                {
                    writeln!(new, "; {} = {value}: {}", setting.key, setting.help)
                }
                _ => Ok(()),
            };
        }
    }
    let heading = if new.is_empty() {
        ""
    } else {
        "\n; These were changed too, and are not constants of the game's:\n"
    };
    format!("; The constants that differ from the game's defaults.\n{known}{heading}{new}")
}
