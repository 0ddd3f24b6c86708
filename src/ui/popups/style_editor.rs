//! All of one style, whether it is a tier's or a rule's.

use std::sync::LazyLock;

use egui::Ui;

use super::conditions;
use crate::base::language::{Translator, text, tr};
use crate::lettering::Fonts;
use crate::popup::{NamedStyle, SettledStyle, Style, TierInScene};
use crate::scene::{LetteringSettings, PopupRule, PopupSettings, Section, TextStyle};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{Form, WidgetContext, note};

pub fn show(ui: &mut Ui, context: &mut PanelContext, style: NamedStyle) {
    let widgets = context.widgets;
    let look = style.settled(&context.scene.popup);
    let title = ui.translate(style.name(&context.scene.popup));
    widgets.titled_group(ui, "edited style", &title, true, |ui| match style {
        NamedStyle::Tier(tier) => {
            let popup = &mut context.scene.popup;
            widgets.form(ui, tier.parts_mut(popup).1).rows(&["name"]);
            widgets.form(ui, &mut popup.colors).rows(&[tier.key()]);
        }
        NamedStyle::Rule(index) => {
            widgets.unmarked_form(ui, &mut context.scene.popup.rules[index]).rows(&["name"]);
            conditions::show(ui, context, index);
            note(ui, text!("What you leave alone follows the hit's tier, and the rules above."));
            widgets.form(ui, &mut context.scene.popup.rules[index]).row_or("color", look.color);
        }
    });
    let popup = &mut context.scene.popup;
    let (motion, font) = match style {
        NamedStyle::Tier(tier) => {
            let (_, own) = tier.parts_mut(popup);
            show_lettering(ui, widgets, own, &TextStyle::default(), &look);
            (&mut own.motion, &mut own.font)
        }
        NamedStyle::Rule(index) => {
            let rule = &mut popup.rules[index];
            show_lettering(ui, widgets, &mut rule.style, &PopupRule::default().style, &look);
            (&mut rule.motion, &mut rule.font)
        }
    };
    widgets.group(ui, text!("Its own motion"), false, |ui| {
        motion_rows(&mut widgets.form(ui, motion).inheriting(&look.motion));
    });
    widgets.group(ui, text!("Its own font"), false, |ui| {
        font_rows(&mut widgets.form(ui, font).inheriting(&look.font), &look.font);
    });
    let is_tier = matches!(style, NamedStyle::Tier(_));
    if is_tier && ui.button(tr!(ui, "Give every tier this outline and shadow")).clicked() {
        share_outline(popup, &look.style);
    }
}

/// `look` is the outcome, whose values show wherever `own` has none.
fn show_lettering(
    ui: &mut Ui,
    widgets: WidgetContext,
    own: &mut dyn Section,
    baseline: &dyn Section,
    SettledStyle { color, style, .. }: &SettledStyle,
) {
    let foot_color = style.gradient_to.unwrap_or(*color);
    widgets.group(ui, text!("Lettering"), true, |ui| {
        widgets
            .form_against(ui, own, baseline)
            .inheriting(style)
            .row_or("gradient_to", foot_color)
            .row_or("size", 1.0)
            .rows(&["outline", "outline_color", "slant", "tilt", "letter_spacing", "priority"]);
    });
    widgets.group(ui, text!("Words"), true, |ui| {
        widgets
            .form_against(ui, own, baseline)
            .inheriting(style)
            .rows(&["text", "prefix", "suffix", "icon"]);
    });
    widgets.group(ui, text!("Glow, shadow and flash"), true, |ui| {
        let mut form = widgets.form_against(ui, own, baseline).inheriting(style);
        form.rows(&["glow"]);
        if style.glow > 0.0 {
            form.row_or("glow_color", style.glow_color.unwrap_or(foot_color)).rows(&["glow_width"]);
        }
        form.rows(&["shadow"]).rows_if(style.shadow > 0.0, &["shadow_color", "shadow_offset"]);
        form.rows(&["flash_color"]).curves(&["flash"]);
    });
}

pub fn motion_rows(form: &mut Form) {
    form.rows(&["lifetime", "rise", "scatter", "gravity", "offset", "area", "shake"])
        .curves(&["scale", "opacity"]);
}

/// `shown` is the font that results.
pub fn font_rows(form: &mut Form, shown: &LetteringSettings) {
    static INSTALLED: LazyLock<Vec<String>> = LazyLock::new(|| Fonts::default().families());
    // A family that this machine lacks is offered too, so that the list can show it.
    let absent = shown.family.iter().filter(|family| !INSTALLED.contains(family));
    let families = absent.chain(&*INSTALLED).map(|family| (family.clone(), family.clone()));
    form.optional_list_row("family", text!("Built in"), families);
    form.rows(&["file", "sheet"]).rows_if(shown.sheet.is_some(), &["sheet_characters"]);
}

fn share_outline(popup: &mut PopupSettings, source: &TextStyle) {
    for tier in Style::ALL {
        let (_, style) = tier.parts_mut(popup);
        (style.outline, style.outline_color) = (source.outline, source.outline_color);
        (style.shadow, style.shadow_color) = (source.shadow, source.shadow_color);
        style.shadow_offset = source.shadow_offset;
    }
}
