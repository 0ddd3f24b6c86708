//! The Line-up workspace's groups of settings.

use egui::Ui;

use super::{body_table, camera, game_check, ground, screens, selected};
use crate::base::language::{text, tr};
use crate::scene::{FormationSettings, Scene};
use crate::ui::context::PanelContext;
use crate::ui::widgets::form::{Form, note};
use crate::ui::widgets::theme::group;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let stage = context.preview.stage();
    selected::show(ui, context);
    group(ui, text!("Photo camera"), true, |ui| {
        camera::show_settings(ui, &mut context.scene.camera, stage);
    });
    group(ui, text!("Screens"), true, |ui| screens::show(ui, context));
    group(ui, text!("Formation"), true, |ui| show_formation(ui, context.scene));
    group(ui, text!("Ground and rays"), true, |ui| ground::show(ui, context.scene));
    group(ui, text!("Check against the game"), false, |ui| {
        game_check::show(ui, &mut context.scene.reference, stage);
    });
    group(ui, text!("Default body"), false, |ui| {
        Form::new(ui, &mut context.scene.formation, &FormationSettings::default())
            .rows(&["default_radius", "default_height"]);
    });
    group(ui, text!("Body type table"), false, |ui| body_table::show(ui, context));
}

fn show_formation(ui: &mut Ui, scene: &mut Scene) {
    Form::new(ui, &mut scene.formation, &FormationSettings::default())
        .rows(&["space", "yaw", "origin"]);
    if !scene.markers.is_empty() {
        note(
            ui,
            tr!(ui, "The row is centred on the MVP's marker, which is in the Sequence workspace."),
        );
    }
}
