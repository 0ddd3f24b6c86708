//! What the charts share: a plot that stays still, and the look of its axes.
//!
//! egui_plot draws the data and the axes. Whatever can be clicked or dragged is an ordinary widget
//! laid over the plot, so that it has a name for screen readers.

use egui::{Color32, FontId, Sense};
use egui_plot::{Axis, AxisHints, GridMark, Plot};

use super::theme;

pub const FONT: FontId = FontId::proportional(11.0);
const GRID_COLOR: Color32 = Color32::from_gray(0x30);
/// The spacing in points over which egui_plot fades a tick in. Our ticks are few, so none fades.
const NO_FADING: std::ops::RangeInclusive<f32> = 1.0..=2.0;

/// A plot as wide as the panel. It neither pans nor zooms, so the wheel scrolls the panel.
pub fn fixed_plot<'a>(name: &str, height: f32) -> Plot<'a> {
    Plot::new(name)
        .height(height)
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .grid_color(GRID_COLOR)
        .grid_spacing(NO_FADING)
}

/// An axis in small, faint type. `label` gives the text for a tick's value.
pub fn axis<'a>(axis: Axis, label: impl Fn(f64) -> String + 'a) -> AxisHints<'a> {
    AxisHints::new(axis)
        .formatter(move |tick, _| label(tick.value))
        .label_spacing(NO_FADING)
        .tick_label_font(FONT)
        .tick_label_color(theme::FAINT)
}

/// Ticks at these values. A label that needs more room than `step_size` is left out.
pub fn ticks(values: impl IntoIterator<Item = f64>, step_size: f64) -> Vec<GridMark> {
    values.into_iter().map(|value| GridMark { value, step_size }).collect()
}
