//! The Styles tab: the tiers and the rules, with the chosen one on a loop.

use egui::{Button, RichText, Sense, Ui, vec2};

use super::{conditions, style_editor};
use crate::base::language::{Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::frame::{Layers, SamplePicture};
use crate::popup::{Looks, NamedStyle, Style};
use crate::project::Preview;
use crate::scene::{MAX_RULES, MAX_TAGS, MadeUpTag, PopupRule, PopupSettings, TierInScene};
use crate::ui::common::entry_list::{
    ListRow, REMOVE_BUTTON_WIDTH, list_heading, removable_heading,
};
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{WidgetContext, icon_button, note, show_each, theme};

const LOOP_HEIGHT: f32 = 130.0;

pub struct StylesTab {
    chosen: NamedStyle,
    moving_looks: Memo<Shared<Preview>, Shared<Looks>>,
}

impl Default for StylesTab {
    fn default() -> Self {
        Self { chosen: NamedStyle::Tier(Style::Critical), moving_looks: Memo::default() }
    }
}

impl TabPanel for StylesTab {
    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        style_editor::show(ui, context, self.chosen_in(&context.scene.popup));
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.show_loop(ui, context);
        if let Some(refusal) = &context.derived.hit_playback().combat.looks.refusal {
            ui.colored_label(theme::BAD, ui.translate(&refusal.message));
        }
        for tier in Style::ALL {
            self.show_row(ui, &context.scene.popup, NamedStyle::Tier(tier), ui.available_width());
        }
        ui.separator();
        self.show_rules(ui, context);
        if context.derived.hit_playback().combat.hits.log().is_none() {
            ui.add_space(6.0);
            context.widgets.group(ui, text!("Made-up tags"), false, |ui| {
                show_tags(ui, context.widgets, &mut context.scene.popup.tags)
            });
        }
    }
}

impl StylesTab {
    /// An undo may have taken the chosen rule away.
    fn chosen_in(&self, settings: &PopupSettings) -> NamedStyle {
        match self.chosen {
            NamedStyle::Rule(index) if index >= settings.rules.len() => {
                NamedStyle::Tier(Style::Critical)
            }
            chosen => chosen,
        }
    }

    /// It plays while the timeline does.
    fn show_loop(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        const PAUSED_AT_SECS: f64 = 0.3;
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), LOOP_HEIGHT), Sense::hover());
        let preview = context.preview;
        let style = self.chosen_in(&preview.scene.popup);
        let looks = self.moving_looks.get(preview, |preview| SamplePicture::moving_looks(preview));
        let secs =
            if context.playhead.playing { ui.input(|input| input.time) } else { PAUSED_AT_SECS };
        let (display, now) = (&preview.scene.display, Ticks::from_secs(secs));
        let lay_out = |size| SamplePicture::looping(looks, style, display, size, now);
        context.pictures.paint_samples(&ui.painter_at(rect), rect, Layers::PLAYER, lay_out);
    }

    fn show_row(&mut self, ui: &mut Ui, settings: &PopupSettings, style: NamedStyle, width: f32) {
        let name = ui.translate(style.name(settings));
        let swatch = match style {
            NamedStyle::Tier(tier) => Some(tier.color(settings)),
            NamedStyle::Rule(index) => settings.rules[index].color,
        };
        let swatch = Some(swatch.map_or(egui::Color32::TRANSPARENT, theme::color32));
        let row = ListRow { swatch, ..ListRow::new(&name, RichText::default()) };
        let name = tr!(ui, "Style of {style}", style = name);
        if row.show(ui, &name, width, self.chosen_in(settings) == style).clicked() {
            self.chosen = style;
        }
    }

    fn show_rules(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let columns = context.derived.hit_playback().combat.columns();
        let popup = &mut context.scene.popup;
        let count = popup.rules.len();
        if list_heading(ui, tr!(ui, "Rules"), count, MAX_RULES, tr!(ui, "Add a rule")).clicked() {
            let mut rule = PopupRule::default();
            rule.when.0.extend(
                columns.names().first().map(|column| conditions::first_condition(column, columns)),
            );
            popup.rules.push(rule);
            self.chosen = NamedStyle::Rule(count);
        }
        if count == 0 {
            note(
                ui,
                text!(
                    "A rule restyles some hits: fire, ticks, a teammate's. Every rule that matches applies, from the top."
                ),
            );
        }
        let (mut raised, mut removed) = (None, None);
        for index in 0..count {
            ui.horizontal(|ui| {
                let style = NamedStyle::Rule(index);
                self.show_row(ui, popup, style, ui.available_width() - 2.0 * REMOVE_BUTTON_WIDTH);
                let name = style.name(popup);
                let raise = ui.add_enabled_ui(index > 0, |ui| {
                    icon_button(ui, "⏶", &tr!(ui, "Move {name} up", name))
                });
                raised = raised.or(raise.inner.clicked().then_some(index));
                removed = removed.or(icon_button(ui, "×", &tr!(ui, "Remove {name}", name))
                    .clicked()
                    .then_some(index));
            });
        }
        if let Some(index) = raised {
            popup.rules.swap(index - 1, index);
            self.chosen = NamedStyle::Rule(index - 1);
        }
        if let Some(index) = removed {
            popup.rules.remove(index);
            if let NamedStyle::Rule(chosen) = &mut self.chosen
                && *chosen > index
            {
                *chosen -= 1;
            }
        }
    }
}

fn show_tags(ui: &mut Ui, widgets: WidgetContext, tags: &mut Vec<MadeUpTag>) {
    note(
        ui,
        text!(
            "With no log, these stand in for its columns, so that rules have something to go by."
        ),
    );
    show_each(ui, tags, |ui, _, tag| {
        let button_name = tr!(ui, "Remove {name}", name = tag.column);
        let is_removed = removable_heading(ui, &tag.column, Some(&button_name));
        widgets.unmarked_form(ui, tag).rows(&["column", "values", "share"]);
        !is_removed
    });
    if ui.add_enabled(tags.len() < MAX_TAGS, Button::new(tr!(ui, "Add a tag"))).clicked() {
        tags.push(MadeUpTag::default());
    }
}
