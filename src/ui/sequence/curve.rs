//! Editing a role's curve, and baking it for Unreal.

use egui::{Id, Ui};

use crate::base::files;
use crate::base::language::{Translator, tr};
use crate::formats::unreal::{Curve, CurveFolder};
use crate::scene::Role;
use crate::ui::App;
use crate::ui::widgets::form::{named, note};
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::{curve_editor, theme};
use crate::world::tables::roles;

impl App {
    /// Curves are found by name in the curve folder, which becomes this one's unless it holds it already.
    pub(in crate::ui) fn link_curve(&mut self, role: Role, path: &std::path::Path) {
        let folder = &mut self.scene.camera_table.curve_folder;
        if !folder.as_ref().is_some_and(|folder| path.starts_with(folder)) {
            *folder = path.parent().map(Into::into);
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let own = role.curve.clone().filter(|asset| CurveFolder::name_in(asset) == Some(&name));
        let curve = own.or_else(|| Some(format!("/Game/{name}.{name}")));
        self.sequence.cameras.roles.edit(
            &mut self.scene,
            &Role { curve, curve_x: None, curve_y: None, curve_z: None, ..role },
        );
    }

    pub(super) fn role_curve(&mut self, ui: &mut Ui, role: &mut Role) {
        let asset = match roles::curve(role, &self.preview.scene.tables) {
            Ok(Some(asset)) => asset,
            Ok(None) => {
                note(ui, tr!(ui, "With no curve the camera moves evenly."));
                role.curve_x =
                    ui.button(tr!(ui, "Draw a curve")).clicked().then(roles::even_channel);
                return;
            }
            Err(problem) => {
                ui.colored_label(theme::CAUTION, ui.translate(&problem));
                return;
            }
        };
        let axis = &mut self.sequence.cameras.axis;
        let edits = [&mut role.curve_x, &mut role.curve_y, &mut role.curve_z];
        ui.horizontal(|ui| {
            for index in 0..edits.len() {
                named(
                    ui.selectable_value(axis, index, ui.translate(asset.channel_name(index))),
                    &tr!(ui, "Channel {channel}", channel = asset.channel_name(index)),
                );
            }
            if edits[*axis].is_some() && ui.button(tr!(ui, "Back to the file's")).clicked() {
                *edits[*axis] = None;
            }
        });
        let mut channel = asset.channels[*axis].clone();
        if channel.keys.is_empty() {
            if ui.button(tr!(ui, "This channel is empty: give it keys")).clicked() {
                *edits[*axis] = Some(roles::even_channel());
            }
        } else if curve_editor::edit(ui, tr!(ui, "Tween"), &mut channel) {
            *edits[*axis] = Some(Curve::new(channel.keys));
        }

        let asker = Id::unique("baked curve");
        ui.horizontal(|ui| {
            if ui.button(tr!(ui, "Write as CSV…")).clicked() {
                let name = role.curve.as_deref().and_then(CurveFolder::name_in).unwrap_or("Curve");
                Question::save(
                    asker,
                    tr!(ui, "Write the baked curve"),
                    &["csv"],
                    &format!("{name}.csv"),
                )
                .ask(ui.ctx());
            }
            let tolerance = egui::DragValue::new(&mut self.sequence.cameras.tolerance)
                .range(1e-5..=0.1)
                .speed(1e-4)
                .prefix(tr!(ui, "within "));
            named(ui.add(tolerance), tr!(ui, "Tolerance")).on_hover_text(tr!(
                ui,
                "Unreal makes imported keys linear. This is how far they may stray."
            ));
        });
        if let Some(path) = picker::answer(ui.ctx(), asker)
            && let Err(problem) = asset
                .bake(self.sequence.cameras.tolerance)
                .and_then(|text| files::write_atomically(&path, text.as_bytes()))
        {
            self.notices.error(&problem);
        }
    }
}
