//! The settings that decide whether a hit gets a popup, and in which tier.

use egui::Ui;
use glam::DVec2;

use crate::base::language::{Language, Translator, text, tr};
use crate::export::handoff::settings_text;
use crate::popup::{Style, TierInScene};
use crate::scene::{
    DEFAULT_HEALTH, MAX_THRESHOLD, NumberFormat, PopupOverrides, PopupSettings, Scene, Setting,
    SettingType, TierBasis, Value,
};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{Form, WidgetContext, clipboard, note};

/// A tier's name, to start a row's title with.
pub fn title_of(ui: &Ui, tier: Style, settings: &PopupSettings) -> String {
    let name = ui.translate(tier.name(settings));
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A threshold is a raw amount or a share of health. `implied` shows for one that is left out.
fn threshold_rows(
    language: Language,
    form: &mut Form,
    [low, high]: [String; 2],
    basis: TierBasis,
    implied: [Value; 2],
) {
    let adjust =
        |it: Setting| if basis == TierBasis::Raw { it.slider(1.0, 1e7) } else { it.percent() };
    let [below, above] = implied;
    form.titled(tr!(language, "{tier} below", tier = low)).adjusted_row(
        "white_below",
        below,
        adjust,
    );
    form.titled(tr!(language, "{tier} above", tier = high)).adjusted_row(
        "orange_above",
        above,
        adjust,
    );
}

fn outer_titles(ui: &Ui, settings: &PopupSettings) -> [String; 2] {
    [Style::White, Style::Orange].map(|tier| title_of(ui, tier, settings))
}

pub fn show_shared(ui: &mut Ui, context: &mut PanelContext) {
    let popup = &mut context.scene.popup;
    let basis = popup.basis;
    let (language, titles) = (ui.language(), outer_titles(ui, popup));
    let shortens = matches!(popup.number, NumberFormat::Short | NumberFormat::Wan);
    let mut form = context.widgets.form(ui, popup);
    threshold_rows(language, form.rows(&["enable"]), titles, basis, [Value::Unset, Value::Unset]);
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
    let (language, titles) = (ui.language(), outer_titles(ui, shared));
    note(ui, text!("These follow the shared settings until you change them."));
    let implied = [shared.white_below, shared.orange_above].map(|it| it.to_value());
    let mut form = widgets.form(ui, own);
    threshold_rows(language, form.row_or("enable", shared.enable), titles, shared.basis, implied);
    form.row_or("text_scale", shared.text_scale)
        .row_or("cull_distance", shared.cull_distance)
        .row_or("merge_window", shared.crowd.merge_window)
        .row_or("cap", shared.crowd.cap)
        .row_or("offset", DVec2::ZERO)
        .row_or("area", shared.motion.area);
    clipboard::copy_button(ui, tr!(ui, "Copy its five settings"), || settings_text(shared, own));
}
