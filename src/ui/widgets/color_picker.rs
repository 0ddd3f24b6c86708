//! A swatch that opens a colour picker. egui's own has English in it that cannot be translated.

use egui::{Color32, DragValue, Mesh, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use palette::{FromColor, Hsv, Srgb};

use super::context::{WidgetCommand, WidgetContext, WidgetReply};
use super::parts::{named, settings_menu};
use super::theme;
use crate::base::color::Color;
use crate::base::language::tr;

const SWATCH_SIZE: Vec2 = vec2(40.0, theme::ROW_HEIGHT);
const SQUARE_SIZE: Vec2 = vec2(240.0, 180.0);
const HUE_BAR_SIZE: Vec2 = vec2(SQUARE_SIZE.x, 16.0);
/// A whole turn is the same as none, and would send the marker back to the left.
const MAX_HUE_DEGREES: f32 = 359.9;

/// Returns whether the colour was changed.
pub fn show(ui: &mut Ui, widgets: WidgetContext, name: &str, color: &mut Color) -> bool {
    let before = *color;
    let asker = ui.scope_id().with("eyedropper");
    if let Some(&(id, WidgetReply::Color(picked))) = widgets.reply
        && id == asker
    {
        *color = picked;
    }
    let mut menu = settings_menu("");
    menu.button = menu.button.fill(theme::color32(*color)).min_size(SWATCH_SIZE);
    let (swatch, _) = menu.ui(ui, |ui| {
        pick_hsv(ui, color);
        channel_fields(ui, color);
        linear_fields(ui, color);
        if ui.button(tr!(ui, "Take from the picture")).clicked() {
            (widgets.send)(WidgetCommand::AskForColor(asker));
            ui.close();
        }
    });
    named(swatch, name);
    *color != before
}

/// A square for saturation and brightness, over a bar for hue.
fn pick_hsv(ui: &mut Ui, color: &mut Color) {
    let id = ui.scope_id().with("hsv");
    // Grey has no hue and black no saturation, so the last ones picked are kept.
    let kept = ui.data(|data| data.get_temp(id)).filter(|&hsv| from_hsv(hsv) == *color);
    let mut hsv = kept.unwrap_or_else(|| Hsv::from_color(Srgb::from(color.0).into_format()));

    let square = ui.allocate_response(SQUARE_SIZE, Sense::drag());
    let square = named(square, tr!(ui, "Saturation and brightness"));
    if let Some(share) = pressed_share(&square) {
        hsv.saturation = share.x;
        hsv.value = 1.0 - share.y;
        *color = from_hsv(hsv);
    }
    let bar = named(ui.allocate_response(HUE_BAR_SIZE, Sense::drag()), tr!(ui, "Hue"));
    if let Some(share) = pressed_share(&bar) {
        hsv.hue = (share.x * MAX_HUE_DEGREES).into();
        *color = from_hsv(hsv);
    }
    if hsv_fields(ui, &mut hsv) {
        *color = from_hsv(hsv);
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));

    let hue = hsv.hue.into_positive_degrees();
    paint_square(ui, square.rect, hue);
    paint_hue_bar(ui, bar.rect);
    let in_square = square.rect.lerp_inside(vec2(hsv.saturation, 1.0 - hsv.value));
    paint_marker(ui, in_square, theme::color32(*color));
    paint_marker(ui, bar.rect.lerp_inside(vec2(hue / 360.0, 0.5)), pure_color(hue));
}

/// In degrees and percent, as painting programs show them. Returns whether one was changed.
fn hsv_fields(ui: &mut Ui, hsv: &mut Hsv) -> bool {
    let mut numbers = [hsv.hue.into_positive_degrees(), hsv.saturation * 100.0, hsv.value * 100.0];
    let fields = [("H ", MAX_HUE_DEGREES, "°"), ("S ", 100.0, "%"), ("V ", 100.0, "%")];
    let mut is_changed = false;
    ui.horizontal(|ui| {
        for (number, (prefix, most, suffix)) in numbers.iter_mut().zip(fields) {
            let field = DragValue::new(number)
                .range(0.0..=most)
                .clamp_existing_to_range(false)
                .max_decimals(0);
            is_changed |=
                named(ui.add(field.prefix(prefix).suffix(suffix)), prefix.trim()).changed();
        }
    });
    if is_changed {
        *hsv = Hsv::new(numbers[0], numbers[1] / 100.0, numbers[2] / 100.0);
    }
    is_changed
}

fn channel_fields(ui: &mut Ui, color: &mut Color) {
    ui.horizontal(|ui| {
        for (channel, prefix) in color.0.iter_mut().zip(["R ", "G ", "B "]) {
            ui.add(DragValue::new(channel).speed(0.5).prefix(prefix));
        }
    });
}

fn linear_fields(ui: &mut Ui, color: &mut Color) {
    ui.weak(tr!(ui, "Unreal's linear values"));
    let mut linear = color.linear().to_array();
    ui.horizontal(|ui| {
        for (channel, name) in linear.iter_mut().zip(["R", "G", "B"]) {
            let field = DragValue::new(channel)
                .range(0.0..=1.0)
                .speed(0.01)
                .fixed_decimals(6)
                .update_while_editing(false);
            named(ui.add(field), &tr!(ui, "Linear {name}", name));
        }
    });
    *color = Color::from_linear(linear.into());
}

fn from_hsv(hsv: Hsv) -> Color {
    Color(Srgb::from_color(hsv).into_format::<u8>().into())
}

fn pure_color(hue_degrees: f32) -> Color32 {
    theme::color32(from_hsv(Hsv::new(hue_degrees, 1.0, 1.0)))
}

/// Where the pointer holds a widget, from 0 to 1 across and down.
fn pressed_share(response: &Response) -> Option<Vec2> {
    let pointer = response.rect.clamp(response.interact_pointer_pos()?);
    Some((pointer - response.rect.min) / response.rect.size())
}

/// White to the pure hue from left to right, darkened to black from top to bottom.
fn paint_square(ui: &Ui, rect: Rect, hue_degrees: f32) {
    let across = [Color32::WHITE, pure_color(hue_degrees)];
    paint_gradient(ui, rect, across, across);
    paint_gradient(ui, rect, [Color32::TRANSPARENT; 2], [Color32::BLACK; 2]);
}

/// Within each sixth of the wheel only one channel changes, so six gradients are exact.
fn paint_hue_bar(ui: &Ui, rect: Rect) {
    let size = rect.size() / vec2(6.0, 1.0);
    for sixth in [0.0, 1.0, 2.0, 3.0, 4.0, 5.0] {
        let across = [sixth, sixth + 1.0].map(|edge| pure_color(edge * 60.0));
        let part = Rect::from_min_size(rect.min + vec2(size.x * sixth, 0.0), size);
        paint_gradient(ui, part, across, across);
    }
}

/// A black and a white ring, so that it shows on any colour.
fn paint_marker(ui: &Ui, centre: Pos2, fill: Color32) {
    ui.painter().circle_filled(centre, 8.0, Color32::BLACK);
    ui.painter().circle(centre, 5.0, fill, (2.0, Color32::WHITE));
}

/// `top` and `bottom` each give the left corner's colour and then the right one's.
fn paint_gradient(ui: &Ui, rect: Rect, top: [Color32; 2], bottom: [Color32; 2]) {
    let mut mesh = Mesh { indices: vec![0, 1, 2, 2, 1, 3], ..Mesh::default() };
    mesh.colored_vertex(rect.left_top(), top[0]);
    mesh.colored_vertex(rect.right_top(), top[1]);
    mesh.colored_vertex(rect.left_bottom(), bottom[0]);
    mesh.colored_vertex(rect.right_bottom(), bottom[1]);
    ui.painter().add(mesh);
}
