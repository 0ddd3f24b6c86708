//! The settings that decide whether a hit gets a popup, and in which tier.

use egui::Ui;
use glam::DVec2;

use crate::base::language::{text, tr};
use crate::export::handoff::settings_text;

use crate::scene::{
    DEFAULT_HEALTH, MAX_THRESHOLD, NumberFormat, PopupOverrides, PopupSettings, Scene, TierBasis,
};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{WidgetContext, clipboard, note};

const THRESHOLDS: [&str; 2] = ["white_below", "orange_above"];

pub fn show_shared(ui: &mut Ui, context: &mut PanelContext) {
    let popup = &mut context.scene.popup;
    let basis = popup.basis;

    let shortens = matches!(popup.number, NumberFormat::Short | NumberFormat::Wan);
    let mut form = context.widgets.form(ui, popup);
    form.rows(&["enable"]).rows_by_tier(&THRESHOLDS, &context.preview.scene.popup);
    form.rows(&["text_scale", "cull_distance", "basis", "number", "decimals"])
        .rows_if(shortens, &["shorten_from"])
        .rows(&["words"]);
    clipboard::copy_button(ui, tr!(ui, "Copy the game's five settings"), || {
        settings_text(popup, &PopupOverrides::default())
    });
    if popup.basis != basis {
        let typical_max_health = context.derived.statistics().and_then(|it| it.typical_max_health);
        convert_thresholds(context.scene, typical_max_health.unwrap_or(DEFAULT_HEALTH));
    }
}

/// Turns shares of health into amounts, or back, so that the tiers stay about where they were.
pub fn convert_thresholds(scene: &mut Scene, typical_max_health: f64) {
    let to_raw = scene.popup.basis == TierBasis::Raw;
    let convert = |threshold: &mut f64, health: f64| {
        let exact = if to_raw { *threshold * health } else { *threshold / health };
        *threshold = format!("{exact:.2e}").parse().unwrap_or(exact).min(MAX_THRESHOLD);
    };
    let PopupSettings { white_below, orange_above, party, .. } = &mut scene.popup;
    [white_below, orange_above].into_iter().for_each(|it| convert(it, typical_max_health));
    let member_health = scene.members.first().map_or(DEFAULT_HEALTH, |member| member.max_health);
    let enemies = scene.enemy_types.iter_mut().map(|enemy| (&mut enemy.popup, enemy.health));
    for (own, health) in enemies.chain([(party, member_health)]) {
        own.white_below.iter_mut().chain(&mut own.orange_above).for_each(|it| convert(it, health));
    }
}

/// What one kind of entity does differently from `shared`.
pub fn show_overrides(
    ui: &mut Ui,
    widgets: WidgetContext,
    own: &mut PopupOverrides,
    shared: &PopupSettings,
) {
    note(ui, text!("These follow the shared settings until you change them."));

    let mut form = widgets.form(ui, own);
    form.row_or("enable", shared.enable).rows_by_tier(&THRESHOLDS, shared);
    form.row_or("text_scale", shared.text_scale)
        .row_or("cull_distance", shared.cull_distance)
        .row_or("merge_window", shared.crowd.merge_window)
        .row_or("cap", shared.crowd.cap)
        .row_or("offset", DVec2::ZERO)
        .row_or("area", shared.motion.area);
    clipboard::copy_button(ui, tr!(ui, "Copy its five settings"), || settings_text(shared, own));
}
