//! The histogram of hit sizes, with the two thresholds as lines to drag.
//!
//! Hits differ by factors, so the plot's x is the base-10 logarithm of a hit's measure.

use egui::emath::smart_aim::best_in_range_f64;
use egui::{Align2, Color32, CursorIcon, Id, Label, Rangef, Rect, RichText, Sense, Stroke, Ui};
use egui_plot::{Axis, Bar, BarChart, GridMark, PlotPoint, PlotUi, VLine};

use super::editors::short_number;
use super::parts::{caution, named, note};
use super::{chart, theme};
use crate::analysis::hit_statistics::HitStatistics;
use crate::base::language::{Translator, text, tr};
use crate::popup::Style;
use crate::scene::{MAX_THRESHOLD, PopupOverrides, PopupSettings, TierBasis, TierInScene};

const HEIGHT: f32 = 150.0;
const BINS: usize = 48;
/// The top of the plot, where the tallest bar is 1. The thresholds' values are written in between.
const TOP: f64 = 1.35;
/// The heights at which those values are written, apart so that they never overlap.
const WHITE_LABEL_Y: f64 = 1.18;
const ORANGE_LABEL_Y: f64 = 1.32;
/// The share of the range that is added at each end, to keep a line there clear of the frame.
const SIDE_MARGIN: f64 = 0.02;
/// The share of its bin that a bar fills.
const BAR_WIDTH: f64 = 0.8;
/// A bin with any hit in it is at least this tall, so that outliers show.
const MIN_BAR_HEIGHT: f64 = 0.02;
const LINE_COLOR: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);
const GRIP_HALF_WIDTH: f32 = 6.0;

pub fn show(ui: &mut Ui, statistics: &HitStatistics, settings: &mut PopupSettings) {
    if statistics.measures.is_empty() {
        return note(ui, text!("There are no ordinary hits to chart."));
    }
    let range = LogRange::around(&statistics.measures);
    let basis = settings.basis;
    let bars = bars(range, &statistics.measures, settings);
    let [white_grip, orange_grip] = ["white", "orange"].map(|name| ui.scope_id().with(name));
    let plot = chart::fixed_plot("hit sizes", HEIGHT)
        .show_axes([true, false])
        .show_grid([true, false])
        .x_grid_spacer(|_| range.ticks())
        .custom_x_axes(vec![chart::axis(Axis::X, move |x| written(measure_at(x), basis))])
        .show(ui, |plot| {
            plot.set_plot_bounds_x(range.x_at(-SIDE_MARGIN)..=range.x_at(1.0 + SIDE_MARGIN));
            plot.set_plot_bounds_y(0.0..=TOP);
            plot.bar_chart(BarChart::new("", bars));
            let labels = [
                (white_grip, settings.white_below, WHITE_LABEL_Y),
                (orange_grip, settings.orange_above, ORANGE_LABEL_Y),
            ]
            .map(|(grip, threshold, y)| draw_threshold(plot, grip, range, (threshold, basis), y));
            // The values come last, so that neither line strikes through the other's.
            labels.into_iter().for_each(|label| plot.text(label));
        });
    let thresholds = [
        (white_grip, tr!(ui, "White threshold"), &mut settings.white_below),
        (orange_grip, tr!(ui, "Orange threshold"), &mut settings.orange_above),
    ];
    for (grip, name, threshold) in thresholds {
        let line_x = plot.transform.position_from_point_x(range.x_at(range.share_of(*threshold)));
        let across = Rangef::point(line_x).expand(GRIP_HALF_WIDTH);
        let rect = Rect::from_x_y_ranges(across, plot.transform.frame().y_range());
        let grip = named(ui.interact(rect, grip, Sense::drag()), name)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        // A press alone must not round the threshold to the pointer's pixel.
        if let Some(pointer) = grip.interact_pointer_pos().filter(|_| grip.drag_delta().x != 0.0) {
            let x = plot.transform.value_from_position(pointer).x.clamp(range.min, range.max);
            *threshold = measure_at(x).min(MAX_THRESHOLD);
        }
    }
    note(ui, text!("Drag the two lines. Critical hits and heals are not charted."));
}

/// The share of the popups that each style gets, and any warnings about them.
pub fn shares(ui: &mut Ui, statistics: &HitStatistics, settings: &PopupSettings) {
    ui.horizontal_wrapped(|ui| {
        for style in Style::ALL {
            let percent = statistics.share(style) * 100.0;
            let text =
                RichText::new(format!("{} {percent:.0}%", ui.translate(style.name(settings))));
            ui.add(Label::new(text.color(theme::color32(style.color(settings)))).extend());
        }
    });
    for warning in statistics.warnings(settings) {
        caution(ui, warning);
    }
}

/// The part of the x axis that the bins cover.
#[derive(Clone, Copy)]
struct LogRange {
    min: f64,
    max: f64,
}

impl LogRange {
    fn around(measures: &[f32]) -> Self {
        const MARGIN_DECADES: f64 = 0.15;
        let positive = || measures.iter().copied().filter(|size| size.is_normal() && *size > 0.0);
        let log = |measure: Option<f32>| measure.map_or(0.0, |measure| f64::from(measure).log10());
        Self {
            min: log(positive().reduce(f32::min)) - MARGIN_DECADES,
            max: log(positive().reduce(f32::max)) + MARGIN_DECADES,
        }
    }

    /// The x that lies this share of the way across.
    fn x_at(self, share: f64) -> f64 {
        self.min + (self.max - self.min) * share
    }

    /// How far across a measure lies, from 0 to 1.
    fn share_of(self, measure: f64) -> f64 {
        let x = measure.max(f64::MIN_POSITIVE).log10();
        ((x - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
    }

    /// The roundest measure near the middle of each quarter.
    fn ticks(self) -> Vec<GridMark> {
        const LEEWAY: f64 = 0.06;
        let measure = |share| measure_at(self.x_at(share));
        let roundest = |share| best_in_range_f64(measure(share - LEEWAY), measure(share + LEEWAY));
        let ticks = [0.125, 0.375, 0.625, 0.875].map(|share| roundest(share).log10());
        chart::ticks(ticks, (self.max - self.min) / 4.0)
    }
}

/// The measure at the plot's `x`, rounded to three significant digits.
fn measure_at(x: f64) -> f64 {
    let measure = 10f64.powf(x);
    format!("{measure:.2e}").parse().unwrap_or(measure)
}

fn written(measure: f64, basis: TierBasis) -> String {
    if basis == TierBasis::Raw {
        short_number(measure)
    } else {
        short_number(measure * 100.0) + "%"
    }
}

/// A bar for each bin that has hits, in the colour that those hits get.
fn bars(range: LogRange, measures: &[f32], settings: &PopupSettings) -> Vec<Bar> {
    let mut counts = [0.0; BINS];
    for &measure in measures {
        let bin = (range.share_of(measure.into()) * BINS as f64) as usize;
        counts[bin.min(BINS - 1)] += 1.0;
    }
    let tallest = counts.into_iter().fold(1.0, f64::max);
    let tiers = settings.of_entity(&PopupOverrides::default());
    let bar = |bin: usize| {
        let x = range.x_at((bin as f64 + 0.5) / BINS as f64);
        let color = tiers.tier(measure_at(x) as f32).color(settings);
        Bar::new(x, (counts[bin] / tallest).max(MIN_BAR_HEIGHT))
            .width(BAR_WIDTH * (range.max - range.min) / BINS as f64)
            .fill(theme::color32(color))
            .stroke(Stroke::NONE)
    };
    (0..BINS).filter(|&bin| counts[bin] > 0.0).map(bar).collect()
}

/// Draws a threshold's line. Returns its value, at the height `label_y` on the side that has more room.
fn draw_threshold(
    plot: &mut PlotUi,
    grip: Id,
    range: LogRange,
    (threshold, basis): (f64, TierBasis),
    label_y: f64,
) -> egui_plot::Text {
    const LABEL_GAP: f64 = 0.015;
    let is_hot =
        plot.ctx().read_response(grip).is_some_and(|grip| grip.hovered() || grip.dragged());
    let color = if is_hot { theme::ACCENT } else { LINE_COLOR };
    let share = range.share_of(threshold);
    plot.vline(VLine::new("", range.x_at(share)).stroke((2.0, color)));
    let (gap, anchor) =
        if share < 0.5 { (LABEL_GAP, Align2::LEFT_TOP) } else { (-LABEL_GAP, Align2::RIGHT_TOP) };
    let position = PlotPoint::new(range.x_at(share + gap), label_y);
    let backing = plot.ctx().global_style().visuals.extreme_bg_color;
    let value = RichText::new(written(threshold, basis)).small().background_color(backing);
    egui_plot::Text::new("", position, value).color(color).anchor(anchor)
}
