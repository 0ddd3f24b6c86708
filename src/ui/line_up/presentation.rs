//! The inspector's groups for the light, the toon look and the depth of field.

use egui::Ui;
use glam::Vec3;

use crate::base::color::Color;
use crate::base::language::{Translator, text};
use crate::base::rotation::normalize_degrees;
use crate::scene::{CastRole, Changes, LightRig, ToonSettings};
use crate::ui::context::PanelContext;

const TOON_KEYS: &[&str] = &["shade_color", "steps", "softness", "rim", "outline", "outline_color"];

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    show_rigs(ui, context);
    widgets.form(ui, &mut context.dungeon().ground.light).rows(&["exposure"]);
    let is_blurred = context.scene.depth_of_field.blur > 0.0;
    widgets
        .form(ui, &mut context.scene.depth_of_field)
        .rows(&["blur"])
        .rows_if(is_blurred, &["focus"]);
    let is_toon = context.scene.toon.enable;
    widgets.form(ui, &mut context.scene.toon).rows(&["enable"]).rows_if(is_toon, TOON_KEYS);
    widgets.group(ui, text!("Each light"), false, |ui| show_lights(ui, context));
}

/// The one in use is marked, also when it was not chosen. A click on a chosen one gives the choice back to the level.
fn show_rigs(ui: &mut Ui, context: &mut PanelContext) {
    let in_use = context.preview.stage().site.rig();
    let chosen = &mut context.dungeon().ground.light.rig;
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
        for &rig in LightRig::ALL {
            if ui.selectable_label(rig == in_use, ui.translate(rig)).clicked() {
                *chosen = (*chosen != Some(rig)).then_some(rig);
            }
        }
    });
}

fn show_lights(ui: &mut Ui, context: &mut PanelContext) {
    let (widgets, site) = (context.widgets, &context.preview.stage().site);
    let light = site.light_at(site.origin);
    let tint = |color: Vec3| Color::from_linear(color / color.max_element().max(f32::MIN_POSITIVE));
    let settings = &mut context.dungeon().ground.light;
    let (has_sky, has_lamps) =
        (settings.sky.is_some(), !light.lamps.is_empty() || settings.lamps != 1.0);
    widgets
        .form(ui, settings)
        .row_or("yaw", normalize_degrees(light.direction.yaw).round())
        .row_or("pitch", light.direction.pitch.round())
        .rows(&["strength"])
        .row_or("color", tint(light.key))
        .rows(&["sky"])
        .rows_if(has_sky, &["sky_yaw"])
        .rows(&["ambient"])
        .row_or("ambient_color", tint(light.sky.horizon * light.ambient))
        .rows_if(has_lamps, &["lamps"])
        .rows(&["fill", "rim", "bloom"]);
}

/// What one role changes of the cast's toon look.
pub fn show_role_toon(ui: &mut Ui, context: &PanelContext, role: &mut CastRole) {
    let (shown, no_changes) = (context.scene.toon_of(role), Changes::<ToonSettings>::default());
    let mut form = context.widgets.form_against(ui, &mut role.toon, &no_changes).inheriting(&shown);
    form.rows(&["enable"]).rows_if(shown.enable, TOON_KEYS);
}
