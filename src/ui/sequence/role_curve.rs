//! The inspector's group for editing a role's curve, and baking it for Unreal.

use std::path::Path;

use egui::{DragValue, Ui};

use crate::base::language::{Translator, text, tr};
use crate::export::curve;
use crate::formats::unreal::{Curve, CurveAsset, CurveFolder, DEFAULT_TOLERANCE};
use crate::scene::{Role, Scene};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{Question, caution, curve_editor, named, note};
use crate::world::tables::roles::{self, Roles};

/// Curves are found by name in the curve folder, so this file's folder becomes that unless it is
/// inside it already.
pub fn link_curve(scene: &mut Scene, roles: &Roles, role: Role, path: &Path) {
    let folder = &mut scene.camera_table.curve_folder;
    if !folder.as_ref().is_some_and(|folder| path.starts_with(folder)) {
        *folder = path.parent().map(Into::into);
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let same_asset = role.curve.clone().filter(|asset| CurveFolder::name_in(asset) == Some(&name));
    let curve = Some(same_asset.unwrap_or_else(|| format!("/Game/{name}.{name}")));
    roles.edit(scene, &Role { curve, curve_x: None, curve_y: None, curve_z: None, ..role });
}

pub struct RoleCurvePanel {
    edited_channel: usize,
    /// How far the baked curve may stray from the true one.
    tolerance: f64,
}

impl Default for RoleCurvePanel {
    fn default() -> Self {
        Self { edited_channel: 0, tolerance: DEFAULT_TOLERANCE }
    }
}

impl RoleCurvePanel {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, role: &mut Role) {
        match roles::curve(role, &context.preview.scene.tables) {
            Ok(Some(asset)) => {
                self.show_editor(ui, role, &asset);
                ui.horizontal(|ui| self.show_baking(ui, context, role, &asset));
            }
            Ok(None) => {
                note(ui, text!("With no curve the camera moves evenly."));
                if ui.button(tr!(ui, "Draw a curve")).clicked() {
                    role.curve_x = Some(roles::even_channel());
                }
            }
            Err(problem) => caution(ui, problem),
        }
    }

    fn show_editor(&mut self, ui: &mut Ui, role: &mut Role, asset: &CurveAsset) {
        let edits = [&mut role.curve_x, &mut role.curve_y, &mut role.curve_z];
        let edited = &mut self.edited_channel;
        ui.horizontal(|ui| {
            for index in 0..edits.len() {
                let channel = asset.channel_name(index);
                let button = ui.selectable_value(edited, index, ui.translate(&channel));
                named(button, &tr!(ui, "Channel {channel}", channel));
            }
            if edits[*edited].is_some() && ui.button(tr!(ui, "Back to the file's")).clicked() {
                *edits[*edited] = None;
            }
        });
        let mut channel = asset.channels[*edited].clone();
        if channel.keys.is_empty() {
            if ui.button(tr!(ui, "This channel is empty: give it keys")).clicked() {
                *edits[*edited] = Some(roles::even_channel());
            }
        } else if curve_editor::edit(ui, tr!(ui, "Tween"), &mut channel) {
            *edits[*edited] = Some(Curve::new(channel.keys));
        }
    }

    fn show_baking(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext,
        role: &Role,
        asset: &CurveAsset,
    ) {
        let button = ui.button(tr!(ui, "Write as CSV…"));
        let name = role.curve.as_deref().and_then(CurveFolder::name_in).unwrap_or("Curve");
        let title = tr!(ui, "Write the baked curve");
        let question = Question::save("baked curve", title, &["csv"], &format!("{name}.csv"));
        let field = DragValue::new(&mut self.tolerance)
            .range(1e-5..=0.1)
            .speed(1e-4)
            .prefix(tr!(ui, "within "));
        let hint = tr!(ui, "Unreal makes imported keys linear. This is how far they may stray.");
        named(ui.add(field), tr!(ui, "Tolerance")).on_hover_text(hint);
        if let Some(path) = context.widgets.choose_file(button.clicked(), question) {
            // A role's own curve may be written back, and no other file of the scene.
            let project = context.project;
            let protected = project.files_read().except(project.curve_file(role).as_deref());
            context.outbox.report(curve::write(asset, self.tolerance, &path, &protected));
        }
    }
}
