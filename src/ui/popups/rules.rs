//! The rules that decide whether a hit gets a popup, and in which tier.

use egui::Ui;

use crate::base::language::tr;
use crate::export::handoff::settings_text;
use crate::scene::{NumberFormat, PopupOverrides, PopupSettings, SettingType, TierBasis, Value};
use crate::ui::widgets::clipboard;
use crate::ui::widgets::form::{Form, note};

/// The ends of a threshold's slider. A threshold is a raw amount or a share of health.
fn threshold_slider(basis: TierBasis) -> (f64, f64) {
    if basis == TierBasis::Raw { (1.0, 1e7) } else { (0.0, 1.0) }
}

pub fn show_shared(ui: &mut Ui, popup: &mut PopupSettings) {
    let slider = threshold_slider(popup.basis);
    let shortens = matches!(popup.number, NumberFormat::Short | NumberFormat::Wan);
    Form::new(ui, popup, &PopupSettings::default())
        .rows(&["enable"])
        .row_sliding("white_below", slider, Value::Unset)
        .row_sliding("orange_above", slider, Value::Unset)
        .rows(&["text_scale", "cull_distance", "basis", "number"])
        .rows(if shortens { &["shorten_from"] } else { &[] });
    clipboard::copy_button(ui, tr!(ui, "Copy the game's five settings"), || {
        settings_text(popup, &PopupOverrides::default())
    });
}

/// What one kind of entity does differently from `shared`.
pub fn show_overrides(ui: &mut Ui, own: &mut PopupOverrides, shared: &PopupSettings) {
    let slider = threshold_slider(shared.basis);
    note(ui, tr!(ui, "These follow the shared settings until you change them."));
    Form::new(ui, own, &PopupOverrides::default())
        .row_or("enable", shared.enable.to_value())
        .row_sliding("white_below", slider, shared.white_below.to_value())
        .row_sliding("orange_above", slider, shared.orange_above.to_value())
        .row_or("text_scale", shared.text_scale.to_value())
        .row_or("cull_distance", shared.cull_distance.to_value())
        .row_or("merge_window", shared.crowd.merge_window.to_value())
        .row_or("cap", shared.crowd.cap.to_value());
    clipboard::copy_button(ui, tr!(ui, "Copy its five settings"), || settings_text(shared, own));
}
