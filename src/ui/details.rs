//! The inspector's group for whatever is selected. Its resets go back to the saved file.

use egui::Ui;

use super::popups;
use super::selection::Selection;
use crate::base::language::{Translator, text, tr};
use crate::scene::{BodyType, Scene, Section, Typed};
use crate::ui::widgets::form::{Form, note};
use crate::ui::widgets::{editors, theme};
use crate::world::Body;

pub fn show(ui: &mut Ui, scene: &mut Scene, saved: &Scene, selection: Option<Selection>) {
    match selection {
        Some(Selection::Member(index)) if index < scene.members.len() => {
            theme::group(ui, text!("Selected member"), true, |ui| member(ui, scene, saved, index));
            let id = scene.members[index].body_type;
            if let Some(index) = scene.body_types.iter().position(|body_type| body_type.id == id) {
                let title =
                    tr!(ui, "Their body type: {name}", name = scene.body_types[index].title());
                theme::titled_group(ui, tr!(ui, "body type"), &title, true, |ui| {
                    body_shape(ui, &mut scene.body_types[index], saved)
                });
            }
        }
        Some(Selection::BodyType(index)) if index < scene.body_types.len() => {
            theme::group(ui, text!("Selected body type"), true, |ui| {
                body_type(ui, scene, saved, index)
            });
        }
        Some(Selection::EnemyType(index)) if index < scene.enemy_types.len() => {
            theme::group(ui, text!("Selected enemy type"), true, |ui| {
                let enemy = &mut scene.enemy_types[index];
                let baseline = as_saved(enemy, &saved.enemy_types);
                Form::new(ui, enemy, &baseline)
                    .rows(&["name", "count", "health", "radius", "height", "detail"]);
            });
            theme::group(ui, text!("Its own popups"), true, |ui| {
                popups::overrides(ui, &mut scene.enemy_types[index].popup, &scene.popup)
            });
        }
        _ => {}
    }
}

/// An entry that the file does not have yet is its own baseline.
fn as_saved<T: Section + Clone>(entry: &T, saved: &[T]) -> T {
    saved.iter().find(|other| other.id() == entry.id()).unwrap_or(entry).clone()
}

fn member(ui: &mut Ui, scene: &mut Scene, saved: &Scene, index: usize) {
    let member = &mut scene.members[index];
    let mut options: Vec<_> = scene
        .body_types
        .iter()
        .map(|body_type| (body_type.id.to_value(), ui.translate(body_type.title())))
        .collect();
    let is_listed = |id| scene.body_types.iter().any(|body_type| body_type.id == id);
    if let Some(unlisted) = [member.body_type, 0].into_iter().find(|&id| !is_listed(id)) {
        options.push((unlisted.to_value(), tr!(ui, "Default").into()));
    }
    let (baseline, outfit) = (as_saved(member, &saved.members), member.outfit_color());
    let setting = member.setting("body_type").expect("a member has a body type");
    Form::new(ui, member, &baseline)
        .rows(&["name"])
        .custom_row(setting, |ui, label, value| editors::pick_one(ui, label, options, value))
        .rows(&["role_id", "job", "bot"])
        .row_or("outfit", outfit.to_value());
}

fn body_type(ui: &mut Ui, scene: &mut Scene, saved: &Scene, index: usize) {
    let taken: Vec<_> = scene.body_types.iter().map(|body_type| body_type.id).collect();
    let body_type = &mut scene.body_types[index];
    let (baseline, old_id) = (as_saved(body_type, &saved.body_types), body_type.id);
    Form::new(ui, body_type, &baseline).rows(&["name", "id"]);
    if taken.contains(&body_type.id) {
        body_type.id = old_id;
    }
    for member in scene.members.iter_mut().filter(|member| member.body_type == old_id) {
        member.body_type = body_type.id;
    }
    body_shape(ui, body_type, saved);
}

fn body_shape(ui: &mut Ui, body_type: &mut BodyType, saved: &Scene) {
    // Resetting the bounds always hands them back to the capsule.
    let baseline = BodyType { bounds: None, ..as_saved(body_type, &saved.body_types) };
    let bounds = Body::capsule(body_type.radius, body_type.height).bounds;
    let has_model = body_type.model.is_some();
    let mut form = Form::new(ui, body_type, &baseline);
    form.rows(&["radius"]);
    if has_model {
        form.rows(&["model", "model_faces"]);
        note(ui, tr!(ui, "The model sets the height and the bounds. The radius spaces the row."));
    } else {
        form.rows(&["height"])
            .row_or("bounds", (bounds.max - bounds.min).to_value())
            .rows(&["model"]);
    }
}
