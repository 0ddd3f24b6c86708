//! The inspector's group that checks our photo against the game's screenshot and camera.

use egui::Ui;
use glam::DVec3;

use crate::analysis::framing::GameCheck;
use crate::base::language::{Translator, text, tr};
use crate::formats::unreal::CameraActor;
use crate::scene::{Section, SettingType};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{clipboard, note};
use crate::wording::describe_game_check;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let (widgets, stage) = (context.widgets, context.preview.stage());
    let reference = &mut context.scene.reference;
    let pose = stage.shot.pose;
    let has_screenshot = reference.screenshot.is_some();
    widgets
        .form(ui, reference)
        .rows(&["screenshot"])
        .rows_if(has_screenshot, &["opacity", "wipe"])
        .row_or("location", pose.location)
        .row_or("rotation", DVec3::from(pose.rotation))
        .row_or("fov", stage.camera.fov);
    let title = tr!(ui, "Paste the game's CameraActor");
    if let Some(actor) = clipboard::paste_button(ui, widgets, title, CameraActor::parse) {
        // These go through the settings, which refuse what a scene could not hold.
        _ = reference.set("location", &actor.location.to_value());
        _ = reference.set("rotation", &actor.rotation.to_value());
        _ = reference.set("fov", &actor.fov.to_value());
    }
    let sentences = describe_game_check(&GameCheck::new(stage, reference));
    if sentences.is_empty() {
        let advice = text!(
            "These show our camera. Type the game's over them to see how far apart the two are."
        );
        note(ui, advice);
    }
    for sentence in sentences {
        ui.label(ui.translate(sentence));
    }
}
