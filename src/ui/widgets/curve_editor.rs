//! Edits a curve whose keys lie between times 0 and 1, as Unreal's curve editor would.

use egui::{Align2, Color32, FontId, Id, Pos2, Rect, Response, Sense, Ui, vec2};
use glam::DVec2;

use super::form::{self, named};
use super::theme;
use crate::base::language::{Translator, tr};
use crate::formats::unreal::{Curve, Interpolation, Key};

const HEIGHT: f32 = 112.0;
/// Keys cannot be dragged nearer to each other than this, so they never change places.
const LEAST_GAP: f64 = 0.005;

#[derive(Clone, Copy, Default)]
struct Memory {
    selected: usize,
    /// The values at the foot and the top, held still while something is dragged.
    range: Option<[f64; 2]>,
}

struct Plot {
    rect: Rect,
    range: [f64; 2],
}

impl Plot {
    fn to_screen(&self, point: DVec2) -> Pos2 {
        let [low, high] = self.range;
        self.rect.lerp_inside(vec2(point.x as f32, ((high - point.y) / (high - low)) as f32))
    }

    fn to_curve(&self, at: Pos2) -> DVec2 {
        let ([low, high], shares) = (self.range, (at - self.rect.min) / self.rect.size());
        (DVec2::new(shares.x.into(), high - f64::from(shares.y) * (high - low)) * 1e3).round() / 1e3
    }
}

/// `name` tells this editor's widgets from another's. Returns whether the curve changed.
pub fn edit(ui: &mut Ui, name: &str, curve: &mut Curve) -> bool {
    let (id, before) = (ui.scope_id().with(name), curve.clone());
    let mut memory: Memory = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let (frame, background) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    let range = memory
        .range
        .filter(|_| ui.input(|input| input.pointer.any_down()))
        .unwrap_or_else(|| range_of(curve));
    let plot = Plot { rect: frame.shrink2(vec2(10.0, 12.0)), range };

    if let Some(at) = background.interact_pointer_pos().filter(|_| background.double_clicked()) {
        let point = plot.to_curve(plot.rect.clamp(at));
        memory.selected = curve.keys.partition_point(|key| key.time <= point.x);
        let interpolation = curve.keys[memory.selected.saturating_sub(1)].interpolation;
        curve.keys.insert(memory.selected, Key { interpolation, ..Key::linear(point.x, point.y) });
    }
    named(background, &tr!(ui, "{name} curve", name))
        .on_hover_text(tr!(ui, "Double-click to add a key."));
    memory.selected = memory.selected.min(curve.keys.len() - 1);
    paint(ui, frame, &plot, curve);
    drag_handles(ui, id, &plot, frame, curve, memory.selected);
    drag_keys(ui, id, name, &plot, curve, &mut memory.selected);
    key_controls(ui, name, curve, memory.selected);

    ui.data_mut(|data| data.insert_temp(id, Memory { range: Some(range), ..memory }));
    // Only after an edit, so that looking at an imported curve leaves its stored tangents alone.
    let changed = *curve != before;
    if changed {
        curve.update_auto_tangents();
    }
    changed
}

fn samples(curve: &Curve) -> impl Iterator<Item = DVec2> {
    (0..=200).map(|step| f64::from(step) / 200.0).map(|time| DVec2::new(time, curve.value_at(time)))
}

fn range_of(curve: &Curve) -> [f64; 2] {
    let [low, high] = samples(curve)
        .fold([0.0_f64, 1.0_f64], |[low, high], point| [low.min(point.y), high.max(point.y)]);
    [low, high * 1.15]
}

fn paint(ui: &Ui, frame: Rect, plot: &Plot, curve: &Curve) {
    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
    for value in [0.0, 1.0] {
        let at = plot.to_screen(DVec2::new(1.0, value));
        painter.hline(plot.rect.x_range(), at.y, (1.0, Color32::from_gray(0x38)));
        painter.text(
            at - vec2(8.0, 0.0),
            Align2::RIGHT_BOTTOM,
            value,
            FontId::proportional(10.0),
            theme::FAINT,
        );
    }
    painter.line(samples(curve).map(|point| plot.to_screen(point)).collect(), (1.5, theme::TEXT));
}

fn grip(ui: &Ui, id: Id, at: Pos2) -> Response {
    ui.interact(Rect::from_center_size(at, vec2(14.0, 14.0)), id, Sense::click_and_drag())
        .on_hover_cursor(egui::CursorIcon::Grab)
}

/// The times between which a key may move.
fn room_for(curve: &Curve, index: usize) -> [f64; 2] {
    let own = curve.keys[index].time;
    let earliest = index.checked_sub(1).map_or(0.0, |before| curve.keys[before].time + LEAST_GAP);
    let latest = curve.keys.get(index + 1).map_or(1.0, |after| after.time - LEAST_GAP);
    [earliest.min(own), latest.max(own)]
}

fn drag_keys(ui: &Ui, id: Id, name: &str, plot: &Plot, curve: &mut Curve, selected: &mut usize) {
    for index in 0..curve.keys.len() {
        let at = plot.to_screen(curve.keys[index].point());
        let response = named(
            grip(ui, id.with(index), at),
            &tr!(ui, "{name} key {example}", name, example = index + 1),
        );
        if response.clicked() || response.drag_started() {
            *selected = index;
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let (point, [earliest, latest]) =
                (plot.to_curve(plot.rect.clamp(pointer)), room_for(curve, index));
            (curve.keys[index].time, curve.keys[index].value) =
                (point.x.clamp(earliest, latest), point.y);
        }
        let color = if index == *selected { theme::ACCENT } else { theme::TEXT };
        ui.painter().rect_filled(Rect::from_center_size(at, vec2(8.0, 8.0)), 1.0, color);
    }
}

/// The length of the segment on each side of a key, where that segment is cubic.
fn cubic_sides(curve: &Curve, index: usize) -> [Option<f64>; 2] {
    [index.checked_sub(1), Some(index)].map(|start| match curve.keys.get(start?..start? + 2)? {
        [from, to] if from.interpolation == Interpolation::Cubic => Some(to.time - from.time),
        _ => None,
    })
}

fn drag_handles(ui: &Ui, id: Id, plot: &Plot, frame: Rect, curve: &mut Curve, index: usize) {
    for (side, duration) in cubic_sides(curve, index).into_iter().enumerate() {
        let (Some(duration), key) = (duration, &mut curve.keys[index]) else { continue };
        let (centre, mut end) =
            (plot.to_screen(key.point()), plot.to_screen(key.handle(side, duration)));
        if key.weights[side].is_none() {
            // Only its direction means anything, so it gets a length that is easy to take hold of.
            end = centre + (end - centre).normalized() * 30.0;
        }
        let end = frame.clamp(end);
        let response = grip(ui, id.with(("handle", side)), end)
            .on_hover_text(tr!(ui, "Alt-drag to move this side alone."));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let reach = (plot.to_curve(pointer) - key.point()) * if side == 0 { -1.0 } else { 1.0 };
            let slope = (reach.y / reach.x.max(0.002) * 1e3).round() / 1e3;
            (key.auto, key.tangents[side]) = (false, slope);
            key.weights[side] = key.weights[side].map(|_| reach.length());
            if !ui.input(|input| input.modifiers.alt) {
                key.tangents = [slope; 2];
            }
        }
        ui.painter().line_segment([centre, end], (1.0, theme::ACCENT));
        ui.painter().circle_filled(end, 3.5, theme::ACCENT);
    }
}

fn key_controls(ui: &mut Ui, name: &str, curve: &mut Curve, index: usize) {
    let (sides, [earliest, latest], may_delete) =
        (cubic_sides(curve, index), room_for(curve, index), curve.keys.len() > 1);
    let key = &mut curve.keys[index];
    let mut delete = false;
    ui.horizontal_wrapped(|ui| {
        let time =
            egui::DragValue::new(&mut key.time).range(earliest..=latest).speed(0.005).prefix("t ");
        named(ui.add(time), &tr!(ui, "{name} key time", name));
        named(
            ui.add(egui::DragValue::new(&mut key.value).speed(0.01).prefix("= ")),
            &tr!(ui, "{name} key value", name),
        );
        for &mode in Interpolation::ALL {
            named(
                ui.selectable_value(&mut key.interpolation, mode, ui.translate(mode)),
                &tr!(ui, "{name} key {mode}", name, mode),
            );
        }
        delete =
            may_delete && form::icon_button(ui, "×", &tr!(ui, "Delete {name} key", name)).clicked();
    });
    if sides != [None; 2] {
        ui.horizontal(|ui| {
            ui.checkbox(&mut key.auto, tr!(ui, "Auto tangents"));
            let mut weighted = key.weights != [None; 2];
            if ui.checkbox(&mut weighted, tr!(ui, "Weighted")).changed() {
                let length = |side: usize| {
                    Some(key.handle(side, sides[side]?).distance(key.point())).filter(|_| weighted)
                };
                key.weights = [0, 1].map(length);
            }
        });
    }
    if delete {
        curve.keys.remove(index);
    }
}
