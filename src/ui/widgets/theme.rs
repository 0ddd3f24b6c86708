//! Fonts, colours and spacing. Panels are neutral grey, so that they do not tint what artists judge.

use std::sync::Arc;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, FontData, FontFamily, FontId, RichText, TextStyle, vec2};
use egui_system_font_provider::SystemFontProvider;

use crate::analysis::framing::Severity;
use crate::base::color::Color;
use crate::base::language::{Text, Translator};

pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub const GOOD: Color32 = Color32::from_rgb(0x7b, 0xd0, 0x8f);
pub const CAUTION: Color32 = Color32::from_rgb(0xf0, 0xb0, 0x50);
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x74, 0x70);
pub const TEXT: Color32 = Color32::from_gray(0xd4);
pub const FAINT: Color32 = Color32::from_gray(0x96);
pub const ROW_HEIGHT: f32 = 20.0;

pub fn install(ctx: &egui::Context) {
    let family =
        InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Highest };
    ctx.add_font(FontInsert::new(
        "Noto Sans",
        FontData::from_static(ttf_noto_sans::REGULAR),
        vec![family],
    ));
    ctx.add_font_provider(Arc::new(SystemFontProvider::new().with_locale(Some("zh-Hans"))));
    // The scale is a preference, and changes by commands of our own.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        for (text, size) in
            [(TextStyle::Small, 11.0), (TextStyle::Body, 13.0), (TextStyle::Button, 13.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 3.0);
        style.spacing.button_padding = vec2(6.0, 1.0);
        style.spacing.interact_size.y = ROW_HEIGHT;
        style.spacing.tooltip_width = 320.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_gray(0x20);
        visuals.window_fill = Color32::from_gray(0x26);
        visuals.weak_text_color = Some(FAINT);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.selection.bg_fill = Color32::from_rgb(0x35, 0x5a, 0x86);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        visuals.collapsing_header_frame = true;
    });
}

pub fn color32(color: Color) -> Color32 {
    let [red, green, blue] = color.0;
    Color32::from_rgb(red, green, blue)
}

/// The one thing to do next in a panel.
pub fn main_button(title: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(title).color(Color32::BLACK))
        .fill(ACCENT)
        .min_size(vec2(110.0, 24.0))
}

/// A group of an inspector, which folds away. It is known by its title in English, so that it stays
/// as it is when the language changes.
pub fn group(ui: &mut egui::Ui, title: Text, open: bool, contents: impl FnOnce(&mut egui::Ui)) {
    titled_group(ui, &title.english(), &ui.translate(&title), open, contents);
}

pub fn titled_group(
    ui: &mut egui::Ui,
    key: &str,
    title: &str,
    open: bool,
    contents: impl FnOnce(&mut egui::Ui),
) {
    let header =
        egui::CollapsingHeader::new(RichText::new(title).strong()).id_salt(key).default_open(open);
    header.show_unindented(ui, |ui| {
        ui.add_space(2.0);
        contents(ui);
        ui.add_space(4.0);
    });
}

pub fn severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Caution => CAUTION,
        Severity::Bad => BAD,
    }
}

/// A key or a cue.
pub fn diamond(painter: &egui::Painter, at: egui::Pos2, color: Color32) {
    let corners = [vec2(0.0, -5.5), vec2(5.5, 0.0), vec2(0.0, 5.5), vec2(-5.5, 0.0)]
        .map(|corner| at + corner);
    painter.add(egui::Shape::convex_polygon(corners.into(), color, egui::Stroke::NONE));
}

const CAPTION_FONT: FontId = FontId::proportional(12.0);
const CAPTION_PADDING: egui::Vec2 = vec2(10.0, 3.0);

pub fn caption_size(painter: &egui::Painter, text: &str) -> egui::Vec2 {
    painter.layout_no_wrap(text.into(), CAPTION_FONT, TEXT).size() + CAPTION_PADDING
}

/// Text over a picture, on a dark plate.
pub fn caption(
    painter: &egui::Painter,
    at: egui::Pos2,
    anchor: egui::Align2,
    text: &str,
    color: Color32,
) {
    let plate = anchor.anchor_size(at, caption_size(painter, text));
    painter.rect_filled(plate, 3.0, Color32::from_black_alpha(205));
    painter.text(plate.center(), egui::Align2::CENTER_CENTER, text, CAPTION_FONT, color);
}
