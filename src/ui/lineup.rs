//! The Line-up workspace's settings, and its readout of the photo camera.

use egui::{RichText, Ui};

use super::form::{self, Form, readout};
use super::{editors, theme};
use crate::scene::{Camera, Formation, GroundKind, GroundSettings, Scene, Setting, label};
use crate::stage::{DistanceTerm, Stage, focal_length_mm, fov_of_focal_length};

pub fn inspector(ui: &mut Ui, scene: &mut Scene) {
    theme::group(ui, "Photo camera", true, |ui| camera(ui, &mut scene.camera));
    theme::group(ui, "Formation", true, |ui| {
        Form::new(ui, &mut scene.formation, &Formation::default())
            .rows(&["space", "yaw", "origin"]);
    });
    theme::group(ui, "Ground and rays", true, |ui| ground(ui, scene));
    theme::group(ui, "Default body", false, |ui| {
        Form::new(ui, &mut scene.formation, &Formation::default())
            .rows(&["default_radius", "default_height"]);
    });
}

fn camera(ui: &mut Ui, camera: &mut Camera) {
    const FOCAL_LENGTH: Setting = Setting {
        help: "The same field of view, as a lens on a 36 mm film back.",
        ..label("Focal length").unit("mm").limits(1.6, 2000.0).slider(12.0, 135.0)
    };
    let defaults = Camera::default();
    Form::new(ui, camera, &defaults).rows(&["fov"]);
    let mut mm = focal_length_mm(camera.fov);
    if form::row(ui, &FOCAL_LENGTH, false, |ui, label| {
        editors::number(ui, label, &FOCAL_LENGTH, &mut mm)
    })
    .0
    {
        camera.fov = (fov_of_focal_length(mm).clamp(1.0, 170.0) * 1e4).round() / 1e4;
    }
    Form::new(ui, camera, &defaults)
        .rows(&["min_distance", "max_distance", "pitch", "aspect", "axis"])
        .rows(&["margin", "headroom", "aim_height"]);
    form::needs_code_note(ui);
}

fn ground(ui: &mut Ui, scene: &mut Scene) {
    let placement: &[&str] = match scene.ground.kind {
        GroundKind::Plane => &["z", "slope"],
        GroundKind::Dungeon => &["z", "location"],
    };
    Form::new(ui, &mut scene.ground, &GroundSettings::default()).rows(&["kind"]).rows(placement);
    Form::new(ui, &mut scene.formation, &Formation::default()).rows(&[
        "z_offset",
        "trace_up",
        "trace_down",
    ]);
}

pub fn camera_readout(ui: &mut Ui, stage: &Stage) {
    let shot = &stage.shot;
    let [x, y, z] = shot.pose.location.to_array().map(|part| part.round() + 0.0);
    let rotation = shot.pose.rotation;
    let clamped = matches!(shot.set_by, DistanceTerm::MinDistance | DistanceTerm::MaxDistance);
    let term = RichText::new(shot.set_by.description());
    ui.strong("Computed camera");
    ui.spacing_mut().item_spacing.y = 0.0;
    readout(ui, "Location", format!("{x}, {y}, {z}"));
    readout(ui, "Rotation", format!("pitch {:.1}°, yaw {:.1}°", rotation.pitch, rotation.yaw));
    readout(ui, "Distance", format!("{:.1} cm", shot.distance));
    readout(ui, "Set by", if clamped { term.color(theme::CAUTION) } else { term });
    readout(ui, "Asked for", format!("width {:.0}, height {:.0}", shot.for_width, shot.for_height));
}
