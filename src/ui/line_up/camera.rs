//! The photo camera: its settings, and where they put it.

use egui::{RichText, Ui};

use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::export::handoff::photo_camera_text;
use crate::frame::{fit_color, overview_tangents};
use crate::scene::{Fit, Setting, label};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{SettingEditor, clipboard, form, readout, theme};
use crate::world::{Stage, View, focal_length_mm, fov_of_focal_length};

/// It is not in the scene. It is another way to set the FOV.
const FOCAL_LENGTH: Setting = Setting {
    help: "The same field of view, as a lens on a 36 mm film back.",
    ..label("Focal length").unit("mm").limits(1.6, 2000.0).slider(12.0, 135.0)
};
/// A FOV that comes from a focal length is rounded, so that it is short in the scene file.
const FOV_STEPS_PER_DEGREE: f64 = 1e4;

pub fn show_settings(ui: &mut Ui, context: &mut PanelContext) {
    let (widgets, stage) = (context.widgets, context.preview.stage());
    show_view_button(ui, context, stage);
    let camera = &mut context.scene.camera;
    let (min_fov, max_fov) = widgets.form(ui, camera).rows(&["fov"]).setting("fov").limits;
    let mut length_mm = focal_length_mm(camera.fov);
    let (is_edited, _) = form::row(ui, &FOCAL_LENGTH, None, false, |ui, label| {
        SettingEditor { widgets, label, setting: &FOCAL_LENGTH }.number(ui, &mut length_mm)
    });
    if is_edited {
        let fov = fov_of_focal_length(length_mm).clamp(min_fov, max_fov);
        camera.fov = (fov * FOV_STEPS_PER_DEGREE).round() / FOV_STEPS_PER_DEGREE;
    }
    let (fit, moves) = (camera.fit, camera.push != 0.0 || camera.drift != 0.0);
    let mut form = widgets.form(ui, camera);
    form.rows(&["fit", "pitch", "yaw", "roll"]);
    if fit == Fit::Game {
        form.rows(&["min_distance", "max_distance", "margin", "headroom", "aim_height"]);
    } else {
        let lowest_feet =
            stage.slots.iter().map(|slot| slot.footing().off_riser().z).reduce(f64::min);
        form.row_or(
            "height",
            (stage.shot.pose.location.z - lowest_feet.unwrap_or(stage.site.origin.z)).round(),
        );
    }
    if fit == Fit::Adaptive {
        form.row_or("frame", stage.rig.implied_frame());
    }
    form.rows(&["push", "drift"]).rows_if(moves, &["move_time"]).rows(&["aspect"]);
    clipboard::copy_button(ui, tr!(ui, "Copy as a CameraActor"), || photo_camera_text(stage));
}

fn show_view_button(ui: &mut Ui, context: &mut PanelContext, stage: &Stage) {
    let hint = tr!(
        ui,
        "Take the photo from where the free camera is, and hold that composition for every party."
    );
    if !ui.button(tr!(ui, "Use this view")).on_hover_text(hint).clicked() {
        return;
    }
    let screen = context.viewport.screen;
    let view =
        View { pose: context.viewport.free_camera, tangents: overview_tangents(screen.aspect()) };
    let camera = stage.camera_for(&view, screen).ok_or_else(|| {
        Problem::new(text!("on {screen}, this view would leave some of the party out; move the free camera until all are near the middle", screen))
    });
    if let Some(camera) = context.outbox.report(camera) {
        context.scene.camera = camera;
    }
}

pub fn show_readout(ui: &mut Ui, stage: &Stage) {
    let shot = &stage.shot;
    ui.strong(tr!(ui, "Computed camera"));
    ui.spacing_mut().item_spacing.y = 0.0;

    // Adding zero turns -0 into 0.
    let [x, y, z] = shot.pose.location.to_array().map(|part| part.round() + 0.0);
    readout(ui, tr!(ui, "Location"), format!("{x}, {y}, {z}"));
    let rotation = shot.pose.rotation;
    let angles =
        tr!(ui, "pitch {pitch:.1}°, yaw {yaw:.1}°", pitch = rotation.pitch, yaw = rotation.yaw);
    readout(ui, tr!(ui, "Rotation"), angles);

    let (other_fit, other_name) = match stage.camera.fit {
        Fit::Game | Fit::Exact => (Fit::Exact, tr!(ui, "Exact fit")),
        Fit::Adaptive => (Fit::Adaptive, tr!(ui, "Adaptive")),
    };
    let difference = stage.shot_by(other_fit).distance - stage.shot_by(Fit::Game).distance;
    for (fit, name, note) in [
        (Fit::Game, tr!(ui, "Game's fit"), String::new()),
        (other_fit, other_name, format!(" ({difference:+.1})")),
    ] {
        let text = tr!(ui, "{distance:.1} cm{note}", distance = stage.shot_by(fit).distance, note);
        readout(ui, name, RichText::new(text).color(theme::color32(fit_color(fit))));
    }

    let color = if shot.is_clamped() { theme::CAUTION } else { theme::TEXT };
    readout(ui, tr!(ui, "Set by"), RichText::new(ui.translate(shot.set_by)).color(color));
    let (width, height) = (shot.for_width, shot.for_height);
    let asked_for = tr!(ui, "width {width:.0}, height {height:.0}", width, height);
    readout(ui, tr!(ui, "Asked for"), asked_for);
}
