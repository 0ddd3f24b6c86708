//! The inspector's groups for the selected member, role or body type. Their resets go back to the saved file.

use egui::Ui;

use super::figure::FigureEditor;
use crate::base::language::{Translator, text, tr};
use crate::project::casting::free_role_id;
use crate::scene::{BodyType, CastRole, Scene, SettingType, Value};
use crate::ui::common::entry_list::as_saved;
use crate::ui::context::PanelContext;
use crate::ui::selection::ListEntry;
use crate::world::{Body, Figure};

pub fn show(ui: &mut Ui, context: &mut PanelContext, pose_filter: &mut String) {
    let widgets = context.widgets;
    let cast_index = context.selection.cast_index(context.scene);
    match context.selection.entry {
        Some(ListEntry::Member(index)) if index < context.scene.members.len() => {
            widgets.group(ui, text!("Selected member"), true, |ui| show_member(ui, context, index));
            let id = context.scene.members[index].body_type;
            if let Some(index) = context.scene.body_types.iter().position(|body| body.id == id)
                && cast_index.is_none()
            {
                let name = context.scene.body_types[index].title();
                let title = tr!(ui, "Their body type: {name}", name);
                widgets.titled_group(ui, "body type", &title, true, |ui| {
                    show_shape(ui, context, index, pose_filter)
                });
            }
        }
        Some(ListEntry::BodyType(index)) if index < context.scene.body_types.len() => {
            widgets.group(ui, text!("Selected body type"), true, |ui| {
                show_body_type(ui, context, index);
                show_shape(ui, context, index, pose_filter);
            });
        }
        _ => {}
    }
    if let Some(index) = cast_index {
        let title = tr!(ui, "Role: {name}", name = context.scene.cast[index].title());
        widgets.titled_group(ui, "cast role", &title, true, |ui| {
            show_role(ui, context, index, pose_filter)
        });
    }
}

fn body_type_options(ui: &Ui, scene: &Scene, chosen: i64) -> Vec<(Value, String)> {
    let option = |body_type: &BodyType| (body_type.id.to_value(), ui.translate(body_type.title()));
    let mut options: Vec<_> = scene.body_types.iter().map(option).collect();
    // Any id that is not listed stands for the default body.
    if let Some(unlisted) = [chosen, 0].into_iter().find(|&id| scene.body_type(id).is_none()) {
        options.push((unlisted.to_value(), tr!(ui, "Default").into()));
    }
    options
}

/// An id that another role has is refused.
fn show_role(ui: &mut Ui, context: &mut PanelContext, index: usize, pose_filter: &mut String) {
    let mut role = context.scene.cast[index].clone();
    let role_id = role.role_id;
    let baseline = as_saved(&role, &context.project.document().saved().cast);
    let body_type = context.scene.body_type_of_role(role_id);
    let options = body_type_options(ui, context.scene, body_type);
    let body = context.preview.scene.body_of_role(role_id);
    let has_cards =
        role.card.is_some() || context.scene.badges.iter().any(|badge| badge.shows_card);
    let mut form = context.widgets.form_against(ui, &mut role, &baseline);
    form.rows(&["name", "role_id"])
        .list_row("body_type", options, body_type.to_value())
        .row_or("bounds", (body.bounds.extent() * 2.0).round())
        .rows_if(has_cards, &["card"]);
    if context.scene.cast_role(role.role_id).is_some() {
        role.role_id = role_id;
    }
    let shown = context.scene.figure_of(&role);
    let (own, baseline) = (&mut role.figure, &baseline.figure);
    FigureEditor { own, baseline, shown, body: &body, pose_filter }.show(ui, context);
    context.widgets.group(ui, text!("Its own toon look"), false, |ui| {
        super::presentation::show_role_toon(ui, context, &mut role)
    });
    context.scene.cast[index] = role;
}

/// The cast, the roles of the camera table, and one that nobody has yet.
fn role_options(ui: &Ui, context: &PanelContext) -> Vec<(Value, String)> {
    let scene = &*context.scene;
    let mut ids: indexmap::IndexSet<_> = scene.cast.iter().map(|role| role.role_id).collect();
    ids.extend(context.preview.roles().ids(scene));
    ids.extend(scene.members.iter().map(|member| member.role_id));
    let title = |id| scene.cast_role(id).map_or(text!("Role {id}", id), CastRole::title);
    let mut options: Vec<_> =
        ids.iter().map(|&id| (id.to_value(), ui.translate(title(id)))).collect();
    let unused = (free_role_id(scene, "")..).find(|id| !ids.contains(id));
    options.extend(unused.map(|id| (id.to_value(), tr!(ui, "A new role").into())));
    options
}

fn show_member(ui: &mut Ui, context: &mut PanelContext, index: usize) {
    let roles = role_options(ui, context);
    let body = context.preview.scene.body_of(&context.scene.members[index]);
    let scene = &mut *context.scene;
    let options = body_type_options(ui, scene, scene.members[index].body_type);
    let role = scene.cast_role(scene.members[index].role_id);
    let follows_role = role.is_some_and(|role| role.body_type.is_some());
    let has_cast = !scene.cast.is_empty();
    let member = &mut scene.members[index];
    let baseline = as_saved(member, &context.project.document().saved().members);
    let outfit = member.outfit_color();
    let mut form = context.widgets.form_against(ui, member, &baseline);
    form.rows(&["name"]);
    if !follows_role {
        form.list_row("body_type", options, Value::Unset);
    }
    // With no cast, a role is only the game's number for it.
    if has_cast {
        form.list_row("role_id", roles, Value::Unset);
    }
    form.rows_if(!has_cast, &["role_id"]).rows(&["job", "bot"]);
    if body.figure().is_none_or(Figure::takes_outfit) {
        form.row_or("outfit", outfit);
    }
}

/// With the linked table's values, as the draft has them.
fn saved_body_type(context: &PanelContext, index: usize) -> BodyType {
    let mut saved = context.project.document().saved().clone();
    _ = crate::world::add_table_bodies(&mut saved, &context.preview.scene.tables);
    as_saved(&context.scene.body_types[index], &saved.body_types)
}

/// An id that another body type has is refused, and the members follow a new one.
fn show_body_type(ui: &mut Ui, context: &mut PanelContext, index: usize) {
    let baseline = saved_body_type(context, index);
    let scene = &mut *context.scene;
    let taken_ids: Vec<_> = scene.body_types.iter().map(|body_type| body_type.id).collect();
    let body_type = &mut scene.body_types[index];
    let old_id = body_type.id;
    context.widgets.form_against(ui, body_type, &baseline).rows(&["name", "id"]);
    if taken_ids.contains(&body_type.id) {
        body_type.id = old_id;
    }
    for member in scene.members.iter_mut().filter(|member| member.body_type == old_id) {
        member.body_type = body_type.id;
    }
    for role in scene.cast.iter_mut().filter(|role| role.body_type == Some(old_id)) {
        role.body_type = Some(body_type.id);
    }
}

fn show_shape(ui: &mut Ui, context: &mut PanelContext, index: usize, pose_filter: &mut String) {
    let mut body_type = context.scene.body_types[index].clone();
    // Resetting the bounds always hands them back to the capsule.
    let baseline = BodyType { bounds: None, ..saved_body_type(context, index) };
    let [radius, height] = body_type.capsule();
    let capsule = Body::capsule(radius, height).bounds;
    let shown = body_type.figure.clone();
    let has_own_bounds = body_type.bounds_win;
    let mut form = context.widgets.form_against(ui, &mut body_type, &baseline);
    form.row_or("radius", radius);
    if shown.model.is_none() {
        form.row_or("height", height);
    } else {
        form.rows(&["bounds_win"]);
    }
    if shown.model.is_none() || has_own_bounds {
        form.row_or("bounds", capsule.max - capsule.min);
    }
    let body = context.preview.scene.body(body_type.id);
    let (own, baseline) = (&mut body_type.figure, &baseline.figure);
    FigureEditor { own, baseline, shown, body: &body, pose_filter }.show(ui, context);
    context.scene.body_types[index] = body_type;
}
