//! All of one style, whether it is a tier's or a rule's.

use egui::Ui;

use super::{conditions, font_editor, lanes};
use crate::base::color::Color;
use crate::base::language::{Translator, text, tr};
use crate::popup::{NamedStyle, SettledStyle, Style};
use crate::scene::{
    GlyphSettings, PartSettings, PopupRule, PopupSettings, Section, TextStyle, TierInScene,
};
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
            let title = tr!(ui, "Colour").into();
            widgets.form(ui, &mut popup.colors).titled(title).rows(&[tier.key()]);
        }
        NamedStyle::Rule(index) => {
            widgets.unmarked_form(ui, &mut context.scene.popup.rules[index]).rows(&["name"]);
            conditions::show(ui, context, index);
            note(ui, text!("What you leave alone follows the hit's tier, and the rules above."));
            widgets.form(ui, &mut context.scene.popup.rules[index]).row_or("color", look.color);
        }
    });

    let popup = &mut context.scene.popup;
    let (motion, parts, glyphs) = match style {
        NamedStyle::Tier(tier) => {
            let (_, own) = tier.parts_mut(popup);
            show_lettering(ui, widgets, own, &TextStyle::default(), &look);
            (&mut own.motion, &mut own.parts, &mut own.glyphs)
        }
        NamedStyle::Rule(index) => {
            let rule = &mut popup.rules[index];
            show_lettering(ui, widgets, &mut rule.style, &PopupRule::default().style, &look);
            (&mut rule.motion, &mut rule.parts, &mut rule.glyphs)
        }
    };
    widgets.group(ui, text!("Label, plate and sizes"), false, |ui| {
        part_rows(
            &mut widgets.form(ui, parts).inheriting(&look.parts),
            &look.parts,
            look.style.icon.is_some(),
        );
    });
    widgets.group(ui, text!("Its own motion"), false, |ui| {
        motion_rows(&mut widgets.form(ui, motion).inheriting(&look.motion))
    });
    widgets.group(ui, text!("Each glyph's own motion"), false, |ui| {
        glyph_rows(&mut widgets.form(ui, glyphs).inheriting(&look.glyphs), &look.glyphs);
    });
    widgets
        .group(ui, text!("Its own font"), false, |ui| font_editor::show(ui, context, Some(style)));

    let popup = &mut context.scene.popup;
    match style {
        NamedStyle::Rule(index) => {
            widgets.group(ui, text!("Amounts, hiding, merging and lane"), false, |ui| {
                let shared_window = popup.crowd.merge_window;
                let mut form = widgets.form(ui, &mut popup.rules[index]);
                form.row_or("amount_from", 0.0)
                    .row_or("amount_below", 1e9)
                    .rows(&["hide"])
                    .row_or("merge_window", shared_window);
                lanes::show(ui, widgets, popup, index);
            })
        }
        NamedStyle::Tier(_)
            if ui.button(tr!(ui, "Give every tier this outline and shadow")).clicked() =>
        {
            share_outline(popup, &look.style)
        }
        NamedStyle::Tier(_) => {}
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
    let foot_color = style.foot_color(*color);
    widgets.group(ui, text!("Lettering"), true, |ui| {
        let mut form = widgets.form_against(ui, own, baseline).inheriting(style);
        form.row_or("gradient_to", foot_color)
            .rows_if(style.gradient_to.is_some() || !style.stops.0.is_empty(), &["stops"]);
        form.row_or("size", 1.0).rows(&[
            "outline",
            "outline_color",
            "slant",
            "tilt",
            "letter_spacing",
            "priority",
        ]);
    });
    widgets.group(ui, text!("Words"), true, |ui| {
        widgets
            .form_against(ui, own, baseline)
            .inheriting(style)
            .rows(&["text", "prefix", "suffix", "icon"]);
    });
    widgets.group(ui, text!("Second outline, glow, shadow and flash"), false, |ui| {
        let mut form = widgets.form_against(ui, own, baseline).inheriting(style);
        form.rows(&["merged_outline", "second_outline"]);
        if style.second_outline > 0.0 {
            form.row_or("second_outline_color", style.second_outline_color.unwrap_or(*color));
        }
        form.rows(&["glow"]);
        if style.glow > 0.0 {
            form.row_or("glow_color", style.glow_color.unwrap_or(foot_color)).rows(&["glow_width"]);
        }
        form.rows(&["shadow"]).rows_if(style.shadow > 0.0, &["shadow_color", "shadow_offset"]);
        form.rows(&["flash_color"]).curves(&["flash"]);
    });
}

pub fn motion_rows(form: &mut Form) {
    form.rows(&[
        "lifetime", "rise", "scatter", "gravity", "offset", "area", "follow", "shake", "count_up",
    ])
    .curves(&["scale", "opacity"]);
}

/// `shown` is what results, here and in [`part_rows`].
pub fn glyph_rows(form: &mut Form, shown: &GlyphSettings) {
    let moves = *shown != GlyphSettings::default();
    // They come last, so that the curve being drawn does not jump when they appear.
    form.curves(&["up", "right", "scale", "squash", "turn"]).rows_if(moves, &["delay", "phase"]);
}

pub fn part_rows(form: &mut Form, shown: &PartSettings, has_icon: bool) {
    form.rows(&["first_digit", "word_size"])
        .rows_if(has_icon, &["icon_size", "icon_offset"])
        .rows(&["label"]);
    if !shown.label.is_empty() {
        form.rows(&["label_size", "label_offset"])
            .row_or("label_color", shown.label_color.unwrap_or(Color::hex(0xffffff)));
    }
    form.rows(&["plate"])
        .rows_if(shown.plate.is_some(), &["plate_size", "plate_place", "plate_offset"]);
}

fn share_outline(popup: &mut PopupSettings, source: &TextStyle) {
    for tier in Style::ALL {
        let (_, style) = tier.parts_mut(popup);
        (style.outline, style.outline_color, style.merged_outline) =
            (source.outline, source.outline_color, source.merged_outline);
        (style.second_outline, style.second_outline_color) =
            (source.second_outline, source.second_outline_color);
        (style.shadow, style.shadow_color, style.shadow_offset) =
            (source.shadow, source.shadow_color, source.shadow_offset);
    }
}
