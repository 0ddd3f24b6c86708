//! The Popups workspace's settings.

use egui::Ui;

use super::form::{self, Form};
use super::theme;
use crate::scene::{Basis, HitSettings, PopupSettings, Scene};

pub fn inspector(ui: &mut Ui, scene: &mut Scene) {
    let defaults = PopupSettings::default();
    let popup = &mut scene.popup;
    theme::group(ui, "Rules", true, |ui| {
        let (min, max) = if popup.basis == Basis::Raw { (1.0, 1e7) } else { (0.0, 1.0) };
        Form::new(ui, popup, &defaults)
            .rows(&["enable"])
            .row_sliding("white_below", min, max)
            .row_sliding("orange_above", min, max)
            .rows(&["text_scale", "cull_distance", "basis", "number"]);
    });
    theme::group(ui, "Colours", true, |ui| {
        Form::new(ui, &mut popup.colors, &defaults.colors)
            .rows(&["white", "yellow", "orange", "critical", "heal"]);
        form::needs_code_note(ui);
    });
}

pub fn hit_source(ui: &mut Ui, hits: &mut HitSettings) {
    theme::group(ui, "Hits", true, |ui| {
        let defaults = HitSettings::default();
        let is_stream = hits.log.is_none();
        let mut form = Form::new(ui, hits, &defaults);
        form.rows(&["log"]);
        if is_stream {
            form.rows(&[
                "rate",
                "amount",
                "spread",
                "critical_chance",
                "critical_factor",
                "duration",
                "seed",
            ]);
        }
        form.rows(&["enemies_at"]);
    });
}
