//! A swatch that opens a colour picker. egui's own has English in it that cannot be translated.

use egui::{Color32, DragValue, Mesh, Rect, Response, Sense, Ui, Vec2, vec2};
use palette::{FromColor, Hsv, Srgb};

use super::form::{named, settings_menu};
use super::theme;
use crate::base::color::Color;
use crate::base::language::tr;

const SWATCH: Vec2 = vec2(40.0, theme::ROW_HEIGHT);
const SQUARE: Vec2 = vec2(240.0, 180.0);
const HUE_BAR: Vec2 = vec2(SQUARE.x, 16.0);

/// Returns whether the colour was changed.
pub fn show(ui: &mut Ui, name: &str, color: &mut Color) -> bool {
    let before = *color;
    let mut menu = settings_menu("");
    menu.button = menu.button.fill(theme::color32(*color)).min_size(SWATCH);
    let (swatch, _) = menu.ui(ui, |ui| {
        pick(ui, color);
        channels(ui, color);
    });
    named(swatch, name);
    *color != before
}

fn pick(ui: &mut Ui, color: &mut Color) {
    let id = ui.scope_id().with("hsv");
    // Grey has no hue and black no saturation, so the last ones picked are kept.
    let kept = ui.data(|data| data.get_temp(id)).filter(|&hsv| from_hsv(hsv) == *color);
    let mut hsv = kept.unwrap_or_else(|| Hsv::from_color(Srgb::from(color.0).into_format()));

    let square =
        named(ui.allocate_response(SQUARE, Sense::drag()), tr!(ui, "Saturation and brightness"));
    let bar = named(ui.allocate_response(HUE_BAR, Sense::drag()), tr!(ui, "Hue"));
    if let Some(at) = pressed_share(&square) {
        (hsv.saturation, hsv.value) = (at.x, 1.0 - at.y);
        *color = from_hsv(hsv);
    }
    if let Some(at) = pressed_share(&bar) {
        // A whole turn would put the marker back at the left.
        hsv.hue = (at.x * 359.9).into();
        *color = from_hsv(hsv);
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));

    let pure = |hue: f32| theme::color32(from_hsv(Hsv::new(hue, 1.0, 1.0)));
    let hue = hsv.hue.into_positive_degrees();
    gradient(ui, square.rect, [Color32::WHITE, pure(hue), Color32::WHITE, pure(hue)]);
    gradient(
        ui,
        square.rect,
        [Color32::TRANSPARENT, Color32::TRANSPARENT, Color32::BLACK, Color32::BLACK],
    );
    let size = HUE_BAR / vec2(6.0, 1.0);
    for sixth in [0.0, 1.0, 2.0, 3.0, 4.0, 5.0] {
        let [from, to] = [sixth, sixth + 1.0].map(|end| pure(end * 60.0));
        let part = Rect::from_min_size(bar.rect.min + vec2(size.x * sixth, 0.0), size);
        gradient(ui, part, [from, to, from, to]);
    }
    let markers = [
        (square.rect.lerp_inside(vec2(hsv.saturation, 1.0 - hsv.value)), theme::color32(*color)),
        (bar.rect.lerp_inside(vec2(hue / 360.0, 0.5)), pure(hue)),
    ];
    for (at, fill) in markers {
        ui.painter().circle_filled(at, 8.0, Color32::BLACK);
        ui.painter().circle(at, 5.0, fill, (2.0, Color32::WHITE));
    }
}

fn channels(ui: &mut Ui, color: &mut Color) {
    ui.horizontal(|ui| {
        for (channel, prefix) in color.0.iter_mut().zip(["R ", "G ", "B "]) {
            ui.add(DragValue::new(channel).speed(0.5).prefix(prefix));
        }
    });
}

fn from_hsv(hsv: Hsv) -> Color {
    Color(Srgb::from_color(hsv).into_format::<u8>().into())
}

/// Where the pointer holds a widget, from 0 to 1 across and down.
fn pressed_share(response: &Response) -> Option<Vec2> {
    let at = response.rect.clamp(response.interact_pointer_pos()?);
    Some((at - response.rect.min) / response.rect.size())
}

/// The colours are those of the top corners and then the bottom ones, left first.
fn gradient(ui: &Ui, rect: Rect, colors: [Color32; 4]) {
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let mut mesh = Mesh { indices: vec![0, 1, 2, 2, 1, 3], ..Mesh::default() };
    corners.into_iter().zip(colors).for_each(|(at, color)| mesh.colored_vertex(at, color));
    ui.painter().add(mesh);
}
