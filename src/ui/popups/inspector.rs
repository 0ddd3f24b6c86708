//! The Popups workspace's groups of settings.

use std::sync::LazyLock;

use egui::Ui;

use super::rules;
use super::style_editor::StyleEditor;
use crate::base::language::{text, tr};
use crate::popup::Style;
use crate::render::Fonts;
use crate::scene::{
    DisplaySettings, HitSettings, LetteringSettings, PopupSettings, SettingType, Value,
};
use crate::ui::common::entry_list::as_saved;
use crate::ui::context::PanelContext;
use crate::ui::selection::ListEntry;
use crate::ui::widgets::editors;
use crate::ui::widgets::form::{self, Form, note};
use crate::ui::widgets::theme::group;

#[derive(Default)]
pub struct PopupInspector {
    style_editor: StyleEditor,
}

impl PopupInspector {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        show_selected_enemy_type(ui, context);
        let scene = &mut *context.scene;
        let popup = &mut scene.popup;
        let defaults = PopupSettings::default();
        form::game_marks_legend(ui);
        group(ui, text!("Rules"), true, |ui| rules::show_shared(ui, popup));
        group(ui, text!("Colours"), true, |ui| {
            Form::new(ui, &mut popup.colors, &defaults.colors).rows(&Style::ALL.map(Style::key));
        });
        group(ui, text!("Style"), true, |ui| self.style_editor.show(ui, popup));
        group(ui, text!("Font"), false, |ui| show_font(ui, &mut popup.font));
        group(ui, text!("Motion"), false, |ui| {
            if popup.crowd.stack {
                note(ui, tr!(ui, "Stacked popups stand still: rise, scatter and gravity are off."));
            }
            Form::new(ui, &mut popup.motion, &defaults.motion)
                .rows(&["lifetime", "rise", "scatter", "gravity"])
                .curves(&["scale", "opacity"]);
        });
        group(ui, text!("Sizing"), false, |ui| {
            Form::new(ui, &mut popup.size, &defaults.size)
                .rows(&["mode", "min_px", "max_px"])
                .rows(&["by_value", "ordinary_value", "behind_geometry"]);
        });
        group(ui, text!("Crowds"), false, |ui| {
            Form::new(ui, &mut popup.crowd, &defaults.crowd)
                .rows(&["merge_window", "cap", "stack"])
                .rows(&["criticals_only", "own_only"]);
        });
        group(ui, text!("Hits on the party"), false, |ui| {
            let shared = popup.clone();
            rules::show_overrides(ui, &mut popup.party, &shared);
        });
        group(ui, text!("Seen as in the game"), false, |ui| show_display(ui, &mut scene.display));
        group(ui, text!("Hit source"), false, |ui| show_hit_source(ui, &mut scene.hits));
    }
}

fn show_selected_enemy_type(ui: &mut Ui, context: &mut PanelContext) {
    let Some(ListEntry::EnemyType(index)) = context.selection.entry else { return };
    let scene = &mut *context.scene;
    let Some(enemy) = scene.enemy_types.get_mut(index) else { return };
    group(ui, text!("Selected enemy type"), true, |ui| {
        let baseline = as_saved(enemy, &context.project.document().saved().enemy_types);
        Form::new(ui, enemy, &baseline)
            .rows(&["name", "count", "health", "radius", "height", "detail"]);
    });
    group(ui, text!("Its own popups"), true, |ui| {
        rules::show_overrides(ui, &mut enemy.popup, &scene.popup);
    });
}

fn show_font(ui: &mut Ui, lettering: &mut LetteringSettings) {
    static INSTALLED: LazyLock<Vec<String>> = LazyLock::new(|| Fonts::default().families());
    // A family that this machine lacks is offered too, so that the list can show it.
    let absent = lettering.family.iter().filter(|family| !INSTALLED.contains(family));
    let mut options = vec![(Value::Unset, tr!(ui, "Built in").to_owned())];
    options.extend(absent.chain(&*INSTALLED).map(|family| (family.to_value(), family.clone())));

    let defaults = LetteringSettings::default();
    let has_sheet = lettering.sheet.is_some();
    let mut form = Form::new(ui, lettering, &defaults);
    let family = form.setting("family");
    form.custom_row(family, |ui, label, value| editors::pick_one(ui, label, options, value))
        .rows(&["file", "sheet"])
        .rows(if has_sheet { &["sheet_characters"] } else { &[] })
        .rows(&["critical_icon"]);
}

fn show_display(ui: &mut Ui, display: &mut DisplaySettings) {
    let has_tone_curve = display.tone_curve;
    Form::new(ui, display, &DisplaySettings::default())
        .rows(&["backdrop", "platform", "tone_curve"])
        .rows(if has_tone_curve { &["exposure", "bloom"] } else { &[] });
    note(ui, tr!(ui, "The tone curve and bloom approximate Unreal's, and change only the popups."));
}

fn show_hit_source(ui: &mut Ui, hits: &mut HitSettings) {
    let defaults = HitSettings::default();
    let is_stream = hits.log.is_none();
    let mut form = Form::new(ui, hits, &defaults);
    if is_stream {
        form.rows(&["rate", "amount", "spread", "critical_chance", "critical_factor"]);
        form.rows(&["heal_chance", "duration", "seed"]);
    }
    form.rows(&["enemies_at"]);
}
