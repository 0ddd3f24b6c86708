//! The Roles tab: each role's camera, and the markers that they stand from.

use egui::{RichText, Ui};

use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::formats::unreal::{CameraActor, DEFAULT_TOLERANCE};
use crate::scene::{CameraTable, Role, Scene};
use crate::ui::viewport::Mode;
use crate::ui::widgets::form::{Form, named, note};
use crate::ui::widgets::{clipboard, theme};
use crate::ui::{App, write_back};
use crate::world::Pose;
use crate::world::tables::roles::{self, Roles};

pub struct RoleCameras {
    chosen: Option<i64>,
    /// The curve's axis that is being edited, and how closely it is baked.
    pub axis: usize,
    pub tolerance: f64,
    /// Of the preview's camera table, and what is wrong with them.
    pub roles: Roles,
    problems: Vec<Problem>,
}

impl Default for RoleCameras {
    fn default() -> Self {
        Self {
            chosen: None,
            axis: 0,
            tolerance: DEFAULT_TOLERANCE,
            roles: Roles::default(),
            problems: Vec::new(),
        }
    }
}

impl App {
    pub(in crate::ui) fn read_roles(&mut self) {
        self.sequence.cameras.roles = self.preview.roles().clone();
        self.sequence.cameras.problems = self.preview.role_problems().to_vec();
    }

    pub(in crate::ui) fn chosen_role(&self) -> Option<Role> {
        let ids = self.sequence.cameras.roles.ids(&self.scene);
        let id =
            self.sequence.cameras.chosen.filter(|id| ids.contains(id)).or(ids.first().copied())?;
        Some(self.sequence.cameras.roles.current(&self.scene, id))
    }

    pub(super) fn role_list(&mut self, ui: &mut Ui) {
        let chosen = self.chosen_role().map(|role| role.role_id);

        let roles = &self.sequence.cameras.roles;
        for id in roles.ids(&self.scene) {
            let players: Vec<_> = self
                .scene
                .members
                .iter()
                .filter(|member| member.role_id == id)
                .map(|member| ui.translate(member.title()))
                .collect();
            let state = match self.scene.roles.iter().any(|role| role.role_id == id) {
                true => RichText::new(tr!(ui, "edited")).color(theme::ACCENT),
                false => {
                    RichText::new(if roles.has(&self.scene, id) { "" } else { tr!(ui, "no row") })
                        .weak()
                }
            };
            let button = egui::Button::selectable(
                chosen == Some(id),
                format!("{id}  {}", players.join(", ")),
            )
            .right_text(state)
            .truncate();
            if named(
                ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], button),
                &tr!(ui, "Role {id}", id),
            )
            .clicked()
            {
                self.sequence.cameras.chosen = Some(id);
            }
        }
        if !self.sequence.cameras.problems.is_empty() {
            ui.separator();
            ui.strong(tr!(ui, "Problems"));
        }
        for problem in self.sequence.cameras.problems.iter().take(100) {
            ui.colored_label(
                theme::CAUTION,
                ui.translate(&Problem { file: None, ..problem.clone() }),
            );
        }
    }

    pub(super) fn role_inspector(&mut self, ui: &mut Ui) {
        let tables = self.preview.scene.tables.clone();
        let (table, defaults) = (tables.camera_table(), CameraTable::default());
        theme::group(ui, text!("Linked files"), true, |ui| {
            _ = Form::new(ui, &mut self.scene.camera_table, &defaults)
                .rows(&["file", "curve_folder"])
        });
        if let Some(table) = table {
            theme::group(ui, text!("Columns"), false, |ui| {
                write_back::column_pickers(
                    ui,
                    table,
                    &mut self.scene.camera_table.columns,
                    &defaults.columns,
                )
            });
        }
        if let Some(before) = self.chosen_role() {
            let mut role = before.clone();
            theme::group(ui, text!("Role's camera"), true, |ui| self.role_camera(ui, &mut role));
            theme::group(ui, text!("Role's curve"), false, |ui| self.role_curve(ui, &mut role));

            if role != before {
                self.sequence.cameras.roles.edit(&mut self.scene, &role);
            }
        }
        theme::group(ui, text!("Changes to the table"), true, |ui| {
            let linked = self.scene.camera_table.file.as_deref().zip(table);
            if let Some(path) = write_back::offer(
                ui,
                linked,
                |table| roles::written(table, &self.scene),
                &mut self.notices,
            ) {
                self.scene.camera_table.file = Some(path);
                forget_written(&mut self.scene);
                self.with_project(crate::project::Project::reload_tables);
            }
        });
        if let Some(role) = self.chosen_role() {
            theme::group(ui, text!("Role's close-up"), true, |ui| {
                self.close_up_group(ui, role.role_id)
            });
        }
        theme::group(ui, text!("Markers"), false, |ui| self.marker_rows(ui));
    }

    fn role_camera(&mut self, ui: &mut Ui, role: &mut Role) {
        if !self.sequence.cameras.roles.has(&self.scene, role.role_id) {
            note(
                ui,
                tr!(
                    ui,
                    "This role has no row. These are values to start from, and any edit adds one."
                ),
            );
        }
        let listed = self.sequence.cameras.roles.listed(role.role_id);
        Form::new(ui, role, &listed).rows(&[
            "offset",
            "rotation",
            "duration",
            "curve",
            "sequence",
            "button_time",
        ]);
        ui.horizontal_wrapped(|ui| {
            if ui.button(tr!(ui, "Look through it")).clicked() {
                self.viewport.mode = Mode::Role;
                self.viewport.camera.take_pose(roles::pose(role, &self.scene));
            }
            if ui.button(tr!(ui, "Set from the free camera")).clicked() {
                roles::set_pose(role, &self.scene, self.viewport.camera.view(1.0).pose);
            }
        });
        ui.horizontal_wrapped(|ui| {
            if let Some(actor) =
                clipboard::paste_button(ui, tr!(ui, "Paste a CameraActor"), CameraActor::parse)
            {
                roles::set_pose(
                    role,
                    &self.scene,
                    Pose { location: actor.location, rotation: actor.rotation.into() },
                );
            }
            if ui
                .button(tr!(ui, "Copy the row"))
                .on_hover_text(tr!(ui, "To paste over a row in Unreal's table editor"))
                .clicked()
            {
                match roles::row_text(
                    self.preview.scene.tables.camera_table(),
                    &self.scene,
                    role.role_id,
                ) {
                    Ok(text) => ui.copy_text(text),
                    Err(problem) => self.notices.error(&problem),
                }
            }
        });
    }
}

/// Edited curves stay, since the table does not hold them.
fn forget_written(scene: &mut Scene) {
    for role in &mut scene.roles {
        let Role { role_id, curve_x, curve_y, curve_z, .. } = role.clone();
        *role = Role { role_id, curve_x, curve_y, curve_z, ..Role::default() };
    }
    scene.roles.retain(|role| *role != Role { role_id: role.role_id, ..Role::default() });
}
