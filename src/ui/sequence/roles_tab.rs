//! The Roles tab: each role's camera and curve, and the table that they are kept in.

use egui::{RichText, Ui};

use super::role_curve::RoleCurvePanel;
use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;
use crate::formats::unreal::{CameraActor, Table};
use crate::scene::{Role, Scene};
use crate::ui::command::{PanelCommand, ViewportCommand};
use crate::ui::common::entry_list::ListRow;
use crate::ui::common::{linked_table, markers};
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{caution, clipboard, note, note_the_rest, theme};
use crate::world::Pose;
use crate::world::tables::roles::{self, Roles};

const MAX_PROBLEMS_LISTED: usize = 100;

#[derive(Default)]
pub struct RolesTab {
    curve: RoleCurvePanel,
}

impl TabPanel for RolesTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        show_role_list(ui, context);
        let problems = context.preview.role_problems();
        if !problems.is_empty() {
            ui.separator();
            ui.strong(tr!(ui, "Problems"));
        }
        for problem in problems.iter().take(MAX_PROBLEMS_LISTED) {
            caution(ui, Problem { file: None, ..problem.clone() });
        }
        note_the_rest(ui, problems.len(), MAX_PROBLEMS_LISTED);
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        show_links(ui, context);
        let selected = context.selected_role();
        if let Some(before) = &selected {
            let mut role = before.clone();
            widgets
                .group(ui, text!("Role's camera"), true, |ui| show_camera(ui, context, &mut role));
            widgets.group(ui, text!("Role's curve"), false, |ui| {
                self.curve.show(ui, context, &mut role);
            });
            if role != *before {
                context.preview.roles().edit(context.scene, &role);
            }
        }
        widgets.group(ui, text!("Changes to the table"), true, |ui| show_changes(ui, context));

        markers::show_group(ui, context);
    }
}

pub(super) fn show_role_list(ui: &mut Ui, context: &mut PanelContext) {
    let selected_id = context.selected_role().map(|role| role.role_id);
    let roles = context.preview.roles();
    for id in roles.ids(context.scene) {
        let row = describe_role(ui, context.scene, roles, id);
        let name = tr!(ui, "Role {id}", id);
        if row.show(ui, &name, ui.available_width(), selected_id == Some(id)).clicked() {
            context.outbox.send(PanelCommand::SelectRole(id));
        }
    }
}

fn describe_role(ui: &Ui, scene: &Scene, roles: &Roles, id: i64) -> ListRow {
    let members = scene.members.iter().filter(|member| member.role_id == id);
    let in_cast = scene.cast_role(id).map(|role| &role.name).filter(|name| !name.is_empty());
    let own_name = in_cast.or(roles.names.get(&id)).map(|name| excerpt(name));
    let names: Vec<_> =
        own_name.into_iter().chain(members.map(|member| ui.translate(member.title()))).collect();
    let state = if scene.roles.iter().any(|role| role.role_id == id) {
        RichText::new(tr!(ui, "edited")).color(theme::CHANGED)
    } else if roles.has(scene, id) {
        RichText::default()
    } else {
        RichText::new(tr!(ui, "no row")).weak()
    };
    ListRow::new(format!("{id}  {}", names.join(", ")), state)
}

fn show_links(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    let (link, table) =
        (&mut context.scene.camera_table, context.preview.scene.tables.camera_table());
    widgets.group(ui, text!("Linked files"), true, |ui| {
        linked_table::show_file_and_sheet(ui, widgets, table, link);
        widgets.form(ui, link).rows(&["curve_folder"]);
    });
    if let Some(table) = table {
        widgets.group(ui, text!("Columns"), false, |ui| {
            linked_table::show_column_pickers(ui, widgets, table, &mut link.columns);
        });
    }
}

fn show_camera(ui: &mut Ui, context: &mut PanelContext, role: &mut Role) {
    let scene = &context.preview.scene;
    let table_roles = context.preview.roles();
    if !table_roles.has(scene, role.role_id) {
        let advice =
            text!("This role has no row. These are values to start from, and any edit adds one.");
        note(ui, advice);
    }
    let listed = table_roles.listed(role.role_id);
    let mut form = context.widgets.form_against(ui, role, &listed);
    form.rows(&["offset", "rotation", "duration"]).rows(&["curve", "sequence", "button_time"]);
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr!(ui, "Look through it")).clicked() {
            context.outbox.send(ViewportCommand::LookThroughRole(roles::pose(role, scene)));
        }
        if ui.button(tr!(ui, "Set from the free camera")).clicked() {
            roles::set_pose(role, scene, context.viewport.free_camera);
        }
    });
    ui.horizontal_wrapped(|ui| {
        let title = tr!(ui, "Paste a CameraActor");
        if let Some(actor) = clipboard::paste_button(ui, context.widgets, title, CameraActor::parse)
        {
            let pose = Pose { location: actor.location, rotation: actor.rotation.into() };
            roles::set_pose(role, scene, pose);
        }
        let hint = tr!(ui, "To paste over a row in Unreal's table editor");
        if ui.button(tr!(ui, "Copy the row")).on_hover_text(hint).clicked() {
            let table = context.preview.scene.tables.camera_table();
            if let Some(text) = context.outbox.report(roles::row_text(table, scene, role.role_id)) {
                ui.copy_text(text);
            }
        }
    });
}

fn show_changes(ui: &mut Ui, context: &mut PanelContext) {
    let scene = &*context.scene;
    let table = context.preview.scene.tables.camera_table();
    let linked = scene.camera_table.file.as_deref().zip(table);
    let edit = |table: Option<&Table>| roles::written(table, scene);
    if let Some(written) = linked_table::offer_to_write(ui, context, linked, edit) {
        context.scene.camera_table.file = Some(written);
        drop_written_edits(context.scene);
    }
}

/// Edited curves stay, since the table does not hold them.
fn drop_written_edits(scene: &mut Scene) {
    for role in &mut scene.roles {
        let Role { role_id, curve_x, curve_y, curve_z, .. } = role.clone();
        *role = Role { role_id, curve_x, curve_y, curve_z, ..Role::default() };
    }
    scene.roles.retain(|role| *role != Role { role_id: role.role_id, ..Role::default() });
}
