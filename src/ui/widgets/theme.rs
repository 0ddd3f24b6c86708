//! Fonts, colours and spacing. Panels are neutral grey, so that they do not tint what artists judge.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, InsertFontFamily};
use egui::mutex::Mutex;
use egui::{
    Align2, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Painter, Pos2, Rect,
    RichText, TextStyle, Vec2, vec2,
};

use crate::analysis::framing::SpotGrade;
use crate::base::color::Color;
use crate::lettering::Fonts;

/// Marks what is selected or to be done next.
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
/// Marks a value that differs from its default.
pub const CHANGED: Color32 = Color32::from_rgb(0x7c, 0xc4, 0xff);
/// Marks a setting that a programmer must add to the game.
pub const NEEDS_CODE: Color32 = Color32::from_rgb(0xb4, 0x8c, 0xf0);
pub const GOOD: Color32 = Color32::from_rgb(0x7b, 0xd0, 0x8f);
pub const CAUTION: Color32 = Color32::from_rgb(0xf0, 0xb0, 0x50);
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x74, 0x70);
pub const TEXT: Color32 = Color32::from_gray(0xd4);
pub const FAINT: Color32 = Color32::from_gray(0x96);
pub const ROW_HEIGHT: f32 = 20.0;
const CAPTION_FONT: FontId = FontId::proportional(12.0);
const CAPTION_PADDING: Vec2 = vec2(10.0, 3.0);

/// Gives a new context the app's fonts and style.
pub fn install(ctx: &Context) {
    ctx.set_fonts(built_in_fonts());
    ctx.add_font_provider(Arc::new(installed_font_for));
    // The scale is a preference, which the app's own commands change.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        set_sizes(style);
        set_visuals(&mut style.visuals);
        style.interaction.selectable_labels = false;
    });
}

/// Latin text is set in a built-in font, and all else in one of the system's.
fn built_in_fonts() -> FontDefinitions {
    const NAME: &str = "Noto Sans";
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(NAME.into(), FontData::from_static(ttf_noto_sans::REGULAR).into());
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, NAME.into());
    fonts
}

/// egui's last font of icons claims the full-width brackets and draws them bold, so the Chinese font goes before it.
pub fn install_chinese_font(ctx: &Context) {
    let Some((name, font)) = installed_font("中") else { return };
    let mut fonts = built_in_fonts();
    let family = fonts.families.entry(FontFamily::Proportional).or_default();
    family.insert(family.len() - 1, name.clone());
    fonts.font_data.insert(name, font.into());
    ctx.set_fonts(fonts);
}

fn installed_font_for(request: &FallbackRequest) -> Option<FontInsert> {
    let (name, font) = installed_font(request.cluster)?;
    let family =
        InsertFontFamily { family: request.family.clone(), priority: FontPriority::Lowest };
    Some(FontInsert::new(&name, font, vec![family]))
}

/// It asks the same fonts as the pictures do, so a name shows in both or in neither.
fn installed_font(text: &str) -> Option<(String, FontData)> {
    static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(Mutex::default);
    let face = FONTS.lock().face_for(text)?;
    let (name, index) = (face.name.clone(), face.index_in_file);
    Some((name, FontData::from_blob(Arc::new(face), index)))
}

fn set_sizes(style: &mut egui::Style) {
    style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
    style.text_styles.insert(TextStyle::Body, FontId::proportional(13.0));
    style.text_styles.insert(TextStyle::Button, FontId::proportional(13.0));
    style.spacing.item_spacing = vec2(6.0, 3.0);
    style.spacing.button_padding = vec2(6.0, 1.0);
    style.spacing.interact_size.y = ROW_HEIGHT;
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
}

fn set_visuals(visuals: &mut egui::Visuals) {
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
}

pub fn color32(color: Color) -> Color32 {
    let [red, green, blue] = color.0;
    Color32::from_rgb(red, green, blue)
}

/// The button for the one thing to do next in a panel.
pub fn main_button(title: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(title).color(Color32::BLACK))
        .fill(ACCENT)
        .min_size(vec2(110.0, 24.0))
}

/// Green is kept for what has no flaw at all.
pub fn pass_color(has_passed: bool) -> Color32 {
    if has_passed { GOOD } else { BAD }
}

pub fn spot_color(grade: SpotGrade) -> Color32 {
    match grade {
        SpotGrade::Works => GOOD,
        SpotGrade::ClearButFlawed => CAUTION,
        SpotGrade::Blocked => BAD,
    }
}

/// The mark of a key or a cue on a timeline.
pub fn diamond(painter: &Painter, centre: Pos2, color: Color32) {
    const RADIUS: f32 = 5.5;
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
        .map(|direction| centre + direction * RADIUS);
    painter.add(egui::Shape::convex_polygon(corners.into(), color, egui::Stroke::NONE));
}

/// The size of the plate that [`caption`] paints.
pub fn caption_size(painter: &Painter, text: &str) -> Vec2 {
    painter.layout_no_wrap(text.into(), CAPTION_FONT, TEXT).size() + CAPTION_PADDING
}

/// Text over a picture, on a dark plate.
pub fn caption(painter: &Painter, position: Pos2, anchor: Align2, text: &str, color: Color32) {
    let plate = anchor.anchor_size(position, caption_size(painter, text));
    painter.rect_filled(plate, 3.0, Color32::from_black_alpha(205));
    painter.text(plate.center(), Align2::CENTER_CENTER, text, CAPTION_FONT, color);
}

/// A [`caption`] in a corner of `room`, or in its middle.
pub fn caption_in(painter: &Painter, room: Rect, place: Align2, text: &str, color: Color32) {
    caption(painter, place.pos_in_rect(&room), place, text, color);
}
