//! The inspector's groups for the selected member or body type. Their resets go back to the saved file.

use egui::Ui;

use crate::base::language::{Translator, text, tr};
use crate::scene::{BodyType, Scene, SettingType};
use crate::ui::common::entry_list::as_saved;
use crate::ui::context::PanelContext;
use crate::ui::selection::ListEntry;
use crate::ui::widgets::form::{Form, note};
use crate::ui::widgets::{editors, theme};
use crate::world::Body;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let scene = &mut *context.scene;
    let saved = context.project.document().saved();
    match context.selection.entry {
        Some(ListEntry::Member(index)) if index < scene.members.len() => {
            theme::group(ui, text!("Selected member"), true, |ui| {
                show_member(ui, scene, saved, index);
            });
            let id = scene.members[index].body_type;
            if let Some(body_type) = scene.body_types.iter_mut().find(|body| body.id == id) {
                let title = tr!(ui, "Their body type: {name}", name = body_type.title());
                theme::titled_group(ui, "body type", &title, true, |ui| {
                    show_body_shape(ui, body_type, saved);
                });
            }
        }
        Some(ListEntry::BodyType(index)) if index < scene.body_types.len() => {
            theme::group(ui, text!("Selected body type"), true, |ui| {
                show_body_type(ui, scene, saved, index);
            });
        }
        _ => {}
    }
}

fn show_member(ui: &mut Ui, scene: &mut Scene, saved: &Scene, index: usize) {
    let member = &mut scene.members[index];
    let option = |body_type: &BodyType| (body_type.id.to_value(), ui.translate(body_type.title()));
    let mut options: Vec<_> = scene.body_types.iter().map(option).collect();
    // Any id that is not listed stands for the default body.
    let is_listed = |id| scene.body_types.iter().any(|body_type| body_type.id == id);
    if let Some(unlisted) = [member.body_type, 0].into_iter().find(|&id| !is_listed(id)) {
        options.push((unlisted.to_value(), tr!(ui, "Default").into()));
    }
    let baseline = as_saved(member, &saved.members);
    let outfit = member.outfit_color();
    let mut form = Form::new(ui, member, &baseline);
    let body_type = form.setting("body_type");
    form.rows(&["name"])
        .custom_row(body_type, |ui, label, value| editors::pick_one(ui, label, options, value))
        .rows(&["role_id", "job", "bot"])
        .row_or("outfit", outfit.to_value());
}

/// An id that another body type has is refused, and the members follow a new one.
fn show_body_type(ui: &mut Ui, scene: &mut Scene, saved: &Scene, index: usize) {
    let taken_ids: Vec<_> = scene.body_types.iter().map(|body_type| body_type.id).collect();
    let body_type = &mut scene.body_types[index];
    let baseline = as_saved(body_type, &saved.body_types);
    let old_id = body_type.id;
    Form::new(ui, body_type, &baseline).rows(&["name", "id"]);
    if taken_ids.contains(&body_type.id) {
        body_type.id = old_id;
    }
    for member in scene.members.iter_mut().filter(|member| member.body_type == old_id) {
        member.body_type = body_type.id;
    }
    show_body_shape(ui, body_type, saved);
}

fn show_body_shape(ui: &mut Ui, body_type: &mut BodyType, saved: &Scene) {
    // Resetting the bounds always hands them back to the capsule.
    let baseline = BodyType { bounds: None, ..as_saved(body_type, &saved.body_types) };
    let capsule = Body::capsule(body_type.radius, body_type.height).bounds;
    let has_model = body_type.model.is_some();
    let mut form = Form::new(ui, body_type, &baseline);
    form.rows(&["radius"]);
    if has_model {
        form.rows(&["model", "model_faces"]);
        note(ui, tr!(ui, "The model sets the height and the bounds. The radius spaces the row."));
    } else {
        form.rows(&["height"])
            .row_or("bounds", (capsule.max - capsule.min).to_value())
            .rows(&["model"]);
    }
}
