//! Edits a curve whose keys lie between times 0 and 1, as Unreal's curve editor would.

use egui::emath::smart_aim::best_in_range_f64;
use egui::{CursorIcon, DragValue, Id, Pos2, Rect, Response, Sense, Ui, Vec2};
use egui_plot::{Axis, Line, PlotPoint, PlotResponse, PlotTransform, uniform_grid_spacer};
use glam::{DVec2, dvec2};

use super::editors::short_number;
use super::parts::{icon_button, named};
use super::{chart, theme};
use crate::base::language::{Translator, tr};
use crate::base::rounding::to_decimals;
use crate::formats::unreal::{Curve, Interpolation, Key};

const HEIGHT: f32 = 128.0;
const VALUE_AXIS_WIDTH: f32 = 26.0;
const LINE_SEGMENTS: u32 = 200;
/// The shares of each axis that are added at both ends, to keep the keys clear of the frame.
const MARGIN: DVec2 = dvec2(0.04, 0.1);
const TIME_TICK_STEP: f64 = 0.25;
const HANDLE_RADIUS: f32 = 3.5;
const KEY_SIZE: Vec2 = Vec2::splat(8.0);
const GRIP_SIZE: Vec2 = Vec2::splat(14.0);
/// Only the direction of an unweighted handle matters, so it gets a length that is easy to grab.
const UNWEIGHTED_HANDLE_LENGTH: f32 = 30.0;
/// Keys cannot be dragged nearer to each other than this, so they never change places.
const MIN_KEY_GAP: f64 = 0.005;
/// A handle counts as at least this long in time, which keeps its slope finite.
const MIN_HANDLE_TIME: f64 = 0.002;
/// The index of the arriving side in a key's tangents and weights. The leaving side follows it.
const ARRIVING: usize = 0;

/// What an editor remembers between frames.
#[derive(Clone, Copy)]
struct CurveEditorState {
    selected_key: usize,
    /// The least and the greatest value that the plot shows.
    value_range: [f64; 2],
}

/// `name` tells this editor's widgets from another's. Returns whether the curve changed.
pub fn edit(ui: &mut Ui, name: &str, curve: &mut Curve) -> bool {
    let id = ui.scope_id().with(name);
    let before = curve.clone();
    let state: Option<CurveEditorState> = ui.data(|data| data.get_temp(id));
    let mut selected_key = state.map_or(0, |state| state.selected_key);
    let value_range = match state {
        // The axis holds still during a drag, or the key would run from the pointer.
        Some(state) if ui.input(|input| input.pointer.any_down()) => state.value_range,
        _ => value_range_of(curve),
    };

    let PlotResponse { response, transform, .. } = draw(ui, name, curve, value_range);
    let canvas = CurveCanvas { id, transform };
    let background = named(response, &tr!(ui, "{name} curve", name))
        .on_hover_text(tr!(ui, "Double-click to add a key."));
    if background.double_clicked()
        && let Some(pointer) = background.interact_pointer_pos()
    {
        selected_key = insert_key(curve, canvas.key_point_at(pointer));
    }
    selected_key = selected_key.min(curve.keys.len() - 1);
    canvas.drag_handles(ui, curve, selected_key);
    canvas.drag_keys(ui, name, curve, &mut selected_key);
    key_controls(ui, name, curve, selected_key);
    ui.data_mut(|data| data.insert_temp(id, CurveEditorState { selected_key, value_range }));

    // Merely looking at an imported curve must leave its stored tangents alone.
    let changed = *curve != before;
    if changed {
        curve.update_auto_tangents();
    }
    changed
}

/// Times and values along the curve.
fn samples(curve: &Curve) -> impl Iterator<Item = [f64; 2]> {
    let times = (0..=LINE_SEGMENTS).map(|step| f64::from(step) / f64::from(LINE_SEGMENTS));
    times.map(|time| [time, curve.value_at(time)])
}

/// The values from 0 to 1 and all of the curve's, with room above to drag a key higher.
fn value_range_of(curve: &Curve) -> [f64; 2] {
    const HEADROOM: f64 = 1.15;
    let values = || samples(curve).map(|[_, value]| value);
    // A curve that is still 0 throughout may be meant to go either way.
    let lowest = values().fold(0.0, f64::min);
    let is_level_at_zero = values().all(|value| value == 0.0);
    [
        if is_level_at_zero { -1.0 } else { lowest * HEADROOM },
        values().fold(1.0, f64::max) * HEADROOM,
    ]
}

fn draw(ui: &mut Ui, name: &str, curve: &Curve, [min, max]: [f64; 2]) -> PlotResponse<()> {
    let span = max - min;
    let line = Line::new("", samples(curve).collect::<Vec<_>>()).stroke((1.5, theme::TEXT));
    chart::fixed_plot(name, HEIGHT)
        .sense(Sense::click())
        .x_grid_spacer(uniform_grid_spacer(|_| [TIME_TICK_STEP; 3]))
        .y_grid_spacer(uniform_grid_spacer(move |_| [best_in_range_f64(span / 4.0, span / 2.0); 3]))
        .custom_x_axes(vec![chart::axis(Axis::X, short_number)])
        .custom_y_axes(vec![chart::axis(Axis::Y, short_number).min_thickness(VALUE_AXIS_WIDTH)])
        .show(ui, move |plot| {
            plot.set_plot_bounds_x(-MARGIN.x..=1.0 + MARGIN.x);
            plot.set_plot_bounds_y(min - MARGIN.y * span..=max + MARGIN.y * span);
            plot.line(line);
        })
}

/// The plot, as the place where keys and their handles are dragged.
struct CurveCanvas {
    id: Id,
    transform: PlotTransform,
}

impl CurveCanvas {
    fn position_of(&self, point: DVec2) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(point.x, point.y))
    }

    /// The time and the value under the pointer.
    fn point_at(&self, pointer: Pos2) -> DVec2 {
        let point = self.transform.value_from_position(pointer);
        dvec2(point.x, point.y).map(|it| to_decimals(it, 3))
    }

    /// A key may be dragged past the top or the foot of the plot, which grows to hold it afterwards.
    fn key_point_at(&self, pointer: Pos2) -> DVec2 {
        let point = self.point_at(pointer);
        point.with_x(point.x.clamp(0.0, 1.0))
    }

    fn drag_keys(&self, ui: &Ui, name: &str, curve: &mut Curve, selected_key: &mut usize) {
        for index in 0..curve.keys.len() {
            let position = self.position_of(curve.keys[index].point());
            let key_name = tr!(ui, "{name} key {example}", name, example = index + 1);
            let response = named(grip(ui, self.id.with(index), position), &key_name);
            if response.clicked() || response.drag_started() {
                *selected_key = index;
            }
            if let Some(pointer) = dragged_to(&response) {
                let point = self.key_point_at(pointer);
                let [earliest, latest] = time_limits(curve, index);
                curve.keys[index].time = point.x.clamp(earliest, latest);
                curve.keys[index].value = point.y;
            }
            let color = if index == *selected_key { theme::ACCENT } else { theme::TEXT };
            ui.painter().rect_filled(Rect::from_center_size(position, KEY_SIZE), 1.0, color);
        }
    }

    /// The tangent handles of the key at `index`.
    fn drag_handles(&self, ui: &Ui, curve: &mut Curve, index: usize) {
        for (side, duration) in cubic_durations(curve, index).into_iter().enumerate() {
            let Some(duration) = duration else { continue };
            let key = &mut curve.keys[index];
            let start = self.position_of(key.point());
            let mut end = self.position_of(key.handle(side, duration));
            if key.weights[side].is_none() {
                end = start + (end - start).normalized() * UNWEIGHTED_HANDLE_LENGTH;
            }
            let end = self.transform.frame().clamp(end);
            let response = grip(ui, self.id.with(("handle", side)), end)
                .on_hover_text(tr!(ui, "Alt-drag to move this side alone."));
            if let Some(pointer) = dragged_to(&response) {
                move_handle(key, side, self.point_at(pointer));
                if !ui.input(|input| input.modifiers.alt) {
                    key.tangents = [key.tangents[side]; 2];
                }
            }
            ui.painter().line_segment([start, end], (1.0, theme::ACCENT));
            ui.painter().circle_filled(end, HANDLE_RADIUS, theme::ACCENT);
        }
    }
}

fn grip(ui: &Ui, id: Id, position: Pos2) -> Response {
    ui.interact(Rect::from_center_size(position, GRIP_SIZE), id, Sense::click_and_drag())
        .on_hover_cursor(CursorIcon::Grab)
}

fn dragged_to(grip: &Response) -> Option<Pos2> {
    grip.interact_pointer_pos().filter(|_| grip.dragged())
}

/// Adds a key with the interpolation of the segment that it splits, and returns its index.
fn insert_key(curve: &mut Curve, point: DVec2) -> usize {
    let index = curve.keys.partition_point(|key| key.time <= point.x);
    let interpolation = curve.keys[index.saturating_sub(1)].interpolation;
    curve.keys.insert(index, Key { interpolation, ..Key::linear(point.x, point.y) });
    index
}

fn move_handle(key: &mut Key, side: usize, end: DVec2) {
    let forward = (end - key.point()) * if side == ARRIVING { -1.0 } else { 1.0 };
    key.auto = false;
    key.tangents[side] = to_decimals(forward.y / forward.x.max(MIN_HANDLE_TIME), 3);
    if let Some(weight) = &mut key.weights[side] {
        *weight = forward.length();
    }
}

/// The earliest and the latest time to which a key may move.
fn time_limits(curve: &Curve, index: usize) -> [f64; 2] {
    let time = curve.keys[index].time;
    let earliest = index.checked_sub(1).map_or(0.0, |before| curve.keys[before].time + MIN_KEY_GAP);
    let latest = curve.keys.get(index + 1).map_or(1.0, |after| after.time - MIN_KEY_GAP);
    [earliest.min(time), latest.max(time)]
}

/// The durations of the segments before and after a key. Only a cubic segment has one.
fn cubic_durations(curve: &Curve, index: usize) -> [Option<f64>; 2] {
    let duration_from = |start: usize| match curve.keys.get(start..start + 2)? {
        [from, to] if from.interpolation == Interpolation::Cubic => Some(to.time - from.time),
        _ => None,
    };
    [index.checked_sub(1).and_then(duration_from), duration_from(index)]
}

/// The fields and buttons under the plot, for the key at `index`.
fn key_controls(ui: &mut Ui, name: &str, curve: &mut Curve, index: usize) {
    let durations = cubic_durations(curve, index);
    let [earliest, latest] = time_limits(curve, index);
    let may_delete = curve.keys.len() > 1;
    let key = &mut curve.keys[index];
    let row = ui.horizontal_wrapped(|ui| {
        let time = DragValue::new(&mut key.time).range(earliest..=latest).speed(0.005).prefix("t ");
        named(ui.add(time), &tr!(ui, "{name} key time", name));
        let value = DragValue::new(&mut key.value).speed(0.01).prefix("= ");
        named(ui.add(value), &tr!(ui, "{name} key value", name));
        for &mode in Interpolation::ALL {
            let button = ui.selectable_value(&mut key.interpolation, mode, ui.translate(mode));
            named(button, &tr!(ui, "{name} key {mode}", name, mode));
        }
        may_delete && icon_button(ui, "×", &tr!(ui, "Delete {name} key", name)).clicked()
    });
    if durations != [None; 2] {
        ui.horizontal(|ui| tangent_controls(ui, key, durations));
    }
    if row.inner {
        curve.keys.remove(index);
    }
}

fn tangent_controls(ui: &mut Ui, key: &mut Key, durations: [Option<f64>; 2]) {
    ui.checkbox(&mut key.auto, tr!(ui, "Auto tangents"));
    let mut weighted = key.weights != [None; 2];
    if ui.checkbox(&mut weighted, tr!(ui, "Weighted")).changed() {
        // Each handle keeps the length that it has, so the curve keeps its shape.
        let length = |side: usize| Some(key.handle(side, durations[side]?).distance(key.point()));
        key.weights = if weighted { [0, 1].map(length) } else { [None; 2] };
    }
}
