//! The Popups workspace's settings.

use std::sync::LazyLock;

use egui::Ui;

use crate::base::language::{Translator, text, tr};
use crate::export::handoff::settings_text;
use crate::popup::Style;
use crate::render::Fonts;
use crate::scene::{
    Basis, DisplaySettings, HitSettings, Lettering, NumberFormat, PopupOverrides, PopupSettings,
    Scene, TextStyle, Typed, Value,
};
use crate::ui::widgets::form::{self, Form};
use crate::ui::widgets::{clipboard, editors, theme};

pub fn show(ui: &mut Ui, scene: &mut Scene, style: &mut Style) {
    let (popup, defaults) = (&mut scene.popup, PopupSettings::default());
    form::game_marks_legend(ui);
    theme::group(ui, text!("Rules"), true, |ui| rules(ui, popup, &defaults));
    theme::group(ui, text!("Colours"), true, |ui| {
        Form::new(ui, &mut popup.colors, &defaults.colors).rows(&Style::ALL.map(Style::key));
    });
    theme::group(ui, text!("Style"), true, |ui| text_style(ui, popup, style));
    theme::group(ui, text!("Font"), false, |ui| font(ui, &mut popup.font));
    theme::group(ui, text!("Motion"), false, |ui| {
        if popup.crowd.stack {
            form::note(
                ui,
                tr!(ui, "Stacked popups stand still: rise, scatter and gravity are off."),
            );
        }
        Form::new(ui, &mut popup.motion, &defaults.motion)
            .rows(&["lifetime", "rise", "scatter", "gravity"])
            .curves(&["scale", "opacity"]);
    });
    theme::group(ui, text!("Sizing"), false, |ui| {
        Form::new(ui, &mut popup.size, &defaults.size).rows(&[
            "mode",
            "min_px",
            "max_px",
            "by_value",
            "ordinary_value",
            "behind_geometry",
        ]);
    });
    theme::group(ui, text!("Crowds"), false, |ui| {
        Form::new(ui, &mut popup.crowd, &defaults.crowd).rows(&[
            "merge_window",
            "cap",
            "stack",
            "criticals_only",
            "own_only",
        ]);
    });
    theme::group(ui, text!("Hits on the party"), false, |ui| {
        let shared = popup.clone();
        overrides(ui, &mut popup.party, &shared);
    });
    theme::group(ui, text!("Seen as in the game"), false, |ui| {
        let toned = scene.display.tone_curve;
        Form::new(ui, &mut scene.display, &DisplaySettings::default())
            .rows(&["backdrop", "platform", "tone_curve"])
            .rows(if toned { &["exposure", "bloom"] } else { &[] });
        form::note(
            ui,
            tr!(ui, "The tone curve and bloom approximate Unreal's, and change only the popups."),
        );
    });
    theme::group(ui, text!("Hit source"), false, |ui| hit_source(ui, &mut scene.hits));
}

fn threshold_slider(basis: Basis) -> (f64, f64) {
    if basis == Basis::Raw { (1.0, 1e7) } else { (0.0, 1.0) }
}

fn rules(ui: &mut Ui, popup: &mut PopupSettings, defaults: &PopupSettings) {
    let slider = threshold_slider(popup.basis);
    let shortens = matches!(popup.number, NumberFormat::Short | NumberFormat::Wan);
    Form::new(ui, popup, defaults)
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
pub fn overrides(ui: &mut Ui, own: &mut PopupOverrides, shared: &PopupSettings) {
    let slider = threshold_slider(shared.basis);
    form::note(ui, tr!(ui, "These follow the shared settings until you change them."));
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

fn text_style(ui: &mut Ui, popup: &mut PopupSettings, chosen: &mut Style) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for style in Style::ALL {
            form::named(
                ui.selectable_value(chosen, style, ui.translate(style.name())),
                &tr!(ui, "Style of {style}", style = style.name()),
            );
        }
    });
    let fill = chosen.color(popup);
    let styles = &mut popup.style;
    let mut all = [
        &mut styles.white,
        &mut styles.yellow,
        &mut styles.orange,
        &mut styles.critical,
        &mut styles.heal,
    ];
    let style = &mut *all[*chosen as usize];
    let has_shadow = style.shadow > 0.0;
    Form::new(ui, style, &TextStyle::default())
        .row_or("gradient_to", fill.to_value())
        .rows(&["size", "outline", "outline_color", "shadow"])
        .rows(if has_shadow { &["shadow_color", "shadow_offset"] } else { &[] })
        .rows(&["prefix", "suffix"]);
    let source = style.clone();
    if ui.button(tr!(ui, "Give every style this outline and shadow")).clicked() {
        for style in &mut all {
            let TextStyle { gradient_to, size, prefix, suffix, .. } = style.clone();
            **style = TextStyle { gradient_to, size, prefix, suffix, ..source.clone() };
        }
    }
}

fn font(ui: &mut Ui, lettering: &mut Lettering) {
    static FAMILIES: LazyLock<Vec<String>> = LazyLock::new(|| Fonts::default().families());
    let (defaults, has_sheet) = (Lettering::default(), lettering.sheet.is_some());
    let absent = lettering.family.clone().filter(|family| !FAMILIES.contains(family));
    let families =
        absent.iter().chain(&*FAMILIES).map(|family| (family.to_value(), family.clone()));
    let options =
        [(Value::Unset, tr!(ui, "Built in").into())].into_iter().chain(families).collect();
    let mut form = Form::new(ui, lettering, &defaults);
    form.custom_row(form.setting("family"), |ui, label, value| {
        editors::pick_one(ui, label, options, value)
    })
    .rows(&["file", "sheet"])
    .rows(if has_sheet { &["sheet_characters"] } else { &[] })
    .rows(&["critical_icon"]);
}

fn hit_source(ui: &mut Ui, hits: &mut HitSettings) {
    let stream: &[&str] = match hits.log {
        None => &[
            "rate",
            "amount",
            "spread",
            "critical_chance",
            "critical_factor",
            "heal_chance",
            "duration",
            "seed",
        ],
        Some(_) => &[],
    };
    Form::new(ui, hits, &HitSettings::default()).rows(stream).rows(&["enemies_at"]);
}
