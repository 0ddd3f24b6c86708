//! The Line-up workspace's groups of settings that show under every tab.

use egui::Ui;

use super::{body_table, camera, game_check, screens, selected};
use crate::base::language::text;
use crate::scene::{CheckSettings, FormationSettings};
use crate::ui::context::PanelContext;
use crate::ui::widgets::form::Form;
use crate::ui::widgets::theme::group;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let stage = context.preview.stage();
    selected::show(ui, context);
    group(ui, text!("Photo camera"), true, |ui| {
        camera::show_settings(ui, &mut context.scene.camera, stage);
    });
    group(ui, text!("Screens"), true, |ui| screens::show(ui, context));
    group(ui, text!("What counts as a flaw"), false, |ui| {
        Form::new(ui, &mut context.scene.check, &CheckSettings::default())
            .rows(&["party_size", "hidden", "under_ui", "min_height", "ignore"])
            .rows(&["sample_above", "seed"]);
    });
    group(ui, text!("Check against the game"), false, |ui| {
        game_check::show(ui, &mut context.scene.reference, stage);
    });
    group(ui, text!("Default body"), false, |ui| {
        Form::new(ui, &mut context.scene.formation, &FormationSettings::default())
            .rows(&["default_radius", "default_height"]);
    });
    group(ui, text!("Body type table"), false, |ui| body_table::show(ui, context));
}
