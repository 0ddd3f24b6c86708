//! The Popups workspace's groups of settings, which all styles share.

use egui::Ui;

use super::{font_editor, style_editor, tiers};
use crate::analysis::readability::{ReadabilityFinding, confusable_colors};
use crate::base::language::{Text, Translator, text, tr};
use crate::popup::Style;
use crate::scene::HitSettings;
use crate::ui::common::entry_list::as_saved;
use crate::ui::context::PanelContext;
use crate::ui::selection::ListEntry;
use crate::ui::widgets::{WidgetContext, caution, note, theme};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    show_selected_enemy_type(ui, context);
    widgets.group(ui, text!("Tiers"), true, |ui| tiers::show_shared(ui, context));
    let (scene, shown) = (&mut *context.scene, &context.preview.scene.popup);
    let popup = &mut scene.popup;
    widgets.group(ui, text!("Colours"), true, |ui| {
        widgets.form(ui, &mut popup.colors).rows_by_tier(&Style::ALL.map(Style::key), shown);
        let mut confusions = confusable_colors(popup);
        // One line for a pair is enough, whoever else confuses it too.
        confusions.sort_by_key(|confusion| confusion.styles.map(|style| style as u8));
        confusions.dedup_by_key(|confusion| confusion.styles);
        let lines: Vec<_> = confusions.into_iter().map(ReadabilityFinding::Confusable).collect();
        match &lines[..] {
            [] => {}
            [only] => caution(ui, only),
            _ => {
                let summary = tr!(
                    ui,
                    "{count} pairs are hard to tell apart. Point here to see them.",
                    count = lines.len()
                );
                ui.colored_label(theme::CAUTION, summary)
                    .on_hover_text(ui.translate(Text::join(lines, "\n")));
            }
        }
    });
    widgets.group(ui, text!("Crowds"), true, |ui| {
        let merges = popup.crowd.merge_window > 0.0 || popup.crowd.merge_targets;
        widgets
            .form(ui, &mut popup.crowd)
            .rows(&["spread", "keep_on_screen", "avoid_ui", "merge_window"])
            .rows_if(merges, &["merge_targets"])
            .rows(&["cap", "stack", "hide_zero", "criticals_only", "own_only"]);
    });
    widgets.group(ui, text!("Font"), false, |ui| font_editor::show(ui, context, None));
    let scene = &mut *context.scene;
    let popup = &mut scene.popup;
    widgets.group(ui, text!("Motion"), false, |ui| {
        if popup.crowd.stack {
            note(ui, text!("Stacked popups stand still: rise, scatter and gravity are off."));
        }
        style_editor::motion_rows(&mut widgets.form(ui, &mut popup.motion));
    });
    widgets.group(ui, text!("Each glyph"), false, |ui| {
        let shown = popup.glyphs.clone();
        style_editor::glyph_rows(&mut widgets.form(ui, &mut popup.glyphs), &shown);
    });
    widgets.group(ui, text!("Parts"), false, |ui| {
        let shown = popup.parts.clone();
        style_editor::part_rows(&mut widgets.form(ui, &mut popup.parts), &shown, false);
    });
    widgets.group(ui, text!("Sizing"), false, |ui| {
        let mut form = widgets.form(ui, &mut popup.size);
        form.rows(&["mode", "min_px", "max_px"]);
        form.rows(&["by_value", "ordinary_value", "behind_geometry"]);
    });
    widgets.group(ui, text!("Hits on the party"), false, |ui| {
        let shared = popup.clone();
        tiers::show_overrides(ui, widgets, &mut popup.party, &shared);
    });
    if !context.derived.plays_fight() {
        widgets.group(ui, text!("Hit source"), false, |ui| {
            show_hit_source(ui, widgets, &mut scene.hits)
        });
    }
}

fn show_selected_enemy_type(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    let Some(ListEntry::EnemyType(index)) = context.selection.entry else { return };
    let scene = &mut *context.scene;
    let Some(enemy) = scene.enemy_types.get_mut(index) else { return };
    widgets.group(ui, text!("Selected enemy type"), true, |ui| {
        let baseline = as_saved(enemy, &context.project.document().saved().enemy_types);
        widgets
            .form_against(ui, enemy, &baseline)
            .rows(&["name", "count", "health", "radius", "height", "detail"]);
    });
    widgets.group(ui, text!("Its own popups"), true, |ui| {
        tiers::show_overrides(ui, widgets, &mut enemy.popup, &scene.popup);
    });
}

fn show_hit_source(ui: &mut Ui, widgets: WidgetContext, hits: &mut HitSettings) {
    let is_stream = hits.log.is_none();
    let mut form = widgets.form(ui, hits);
    if is_stream {
        form.rows(&["rate", "amount", "spread", "critical_chance", "critical_factor"]);
        form.rows(&["heal_chance", "duration", "seed"]);
    }
    form.rows(&["enemies_at"]);
}
