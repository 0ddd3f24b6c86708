//! The Line-up workspace's groups of settings that show under every tab.

use egui::Ui;

use super::{body_table, camera, game_check, own_screen, presentation, screens, selected};
use crate::base::language::text;
use crate::ui::context::PanelContext;
use crate::ui::selection::ListEntry;

#[derive(Default)]
pub struct LineUpInspector {
    pose_filter: String,
    /// What that was typed for.
    selected: Option<ListEntry>,
    typed_screen: String,
}

impl LineUpInspector {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        if std::mem::replace(&mut self.selected, context.selection.entry) != self.selected {
            self.pose_filter.clear();
        }
        selected::show(ui, context, &mut self.pose_filter);
        widgets.group(ui, text!("Photo camera"), true, |ui| camera::show_settings(ui, context));
        widgets.group(ui, text!("Light and shading"), true, |ui| presentation::show(ui, context));
        widgets.group(ui, text!("Screens"), true, |ui| {
            screens::show(ui, context, &mut self.typed_screen)
        });
        widgets.group(ui, text!("The team's own screen"), true, |ui| own_screen::show(ui, context));
        widgets.group(ui, text!("What counts as a flaw"), false, |ui| {
            widgets
                .form(ui, &mut context.scene.check)
                .rows(&["party_size", "hidden", "under_ui", "min_height", "turn_limit"])
                .rows(&["clip_depth", "clip_above", "hover", "sink", "step", "min_name", "ignore"])
                .rows(&["sample_above", "seed"]);
        });
        widgets
            .group(ui, text!("Check against the game"), false, |ui| game_check::show(ui, context));
        widgets.group(ui, text!("Default body"), false, |ui| {
            widgets
                .form(ui, &mut context.scene.formation)
                .rows(&["default_radius", "default_height"]);
        });
        widgets.group(ui, text!("Body type table"), false, |ui| body_table::show(ui, context));
    }
}
