//! The timeline of the hits on show.

use egui::{Button, Color32, Context, Sense, Stroke, Ui, vec2};
use egui_plot::{Bar, BarChart, VLine};

use super::live_playhead::LivePlayhead;
use super::loss_strip;
use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::popup::Playback;
use crate::ui::context::PanelContext;
use crate::ui::menu_command::MenuCommand;
use crate::ui::widgets::{Clock, chart, named, theme};

const TRACK_HEIGHT: f32 = 24.0;
const BAR_COLOR: Color32 = Color32::from_gray(0x58);
const POINTS_PER_BIN: f32 = 4.0;
/// The top of the plot, where the tallest bar is 1.
const TOP: f64 = 1.3;

/// A playhead that an edit has left outside the hits goes to where there is something to see.
pub fn advance(ctx: &Context, clock: &mut Clock, playback: &Playback) {
    let [start, end] = playback.span();
    if playback.combat.hits.count() > 0 {
        clock.advance(ctx, [start, end]);
    }
    if !(start..=end).contains(&clock.now) {
        clock.now = playback.lively_time();
    }
}

pub fn show(
    ui: &mut Ui,
    clock: &mut Clock,
    live: Option<&mut LivePlayhead>,
    context: &mut PanelContext,
) {
    let playback = context.derived.hit_playback();
    ui.horizontal_top(|ui| {
        clock.buttons(ui, playback.span());
        if let Some(live) = live {
            live.show_button(ui, clock, TRACK_HEIGHT);
        }
        let export = Button::new(tr!(ui, "Export a clip…")).min_size(vec2(0.0, TRACK_HEIGHT));
        let can_export = context.can_run(MenuCommand::ExportClip);
        // A row of its own centres the button's text, as its neighbours' is.
        if ui.horizontal(|ui| ui.add_enabled(can_export, export)).inner.clicked() {
            context.outbox.send(MenuCommand::ExportClip);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            show_plot(ui, clock, playback);
            loss_strip::show(ui, context, playback.span());
        });
    });
}

/// The plot's x is the share of the way through the hits.
fn show_plot(ui: &mut Ui, clock: &mut Clock, playback: &Playback) {
    let [start, end] = playback.span();
    let duration_secs = (end - start).secs();
    let time_at = |share: f64| start + Ticks::from_secs(duration_secs * share.clamp(0.0, 1.0));
    let bin_count = (ui.available_width() / POINTS_PER_BIN).max(1.0) as usize;
    let bars = bars(bin_count, |share| playback.combat.hits.count_until(time_at(share)));
    let playhead = VLine::new("", (clock.now - start).secs() / duration_secs);
    let plot = chart::fixed_plot("hit times", TRACK_HEIGHT)
        .width(ui.available_width())
        .sense(Sense::click_and_drag())
        .show_axes(false)
        .show_grid(false)
        .show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=1.0);
            plot.set_plot_bounds_y(0.0..=TOP);
            plot.bar_chart(BarChart::new("", bars));
            plot.vline(playhead.stroke((2.0, theme::ACCENT)));
        });
    let response = named(plot.response, tr!(ui, "Timeline"))
        .on_hover_text(tr!(ui, "Drag to scrub. The bars show when hits land."));
    if let Some(pointer) = response.interact_pointer_pos() {
        clock.stop_at(time_at(plot.transform.value_from_position(pointer).x));
    }
}

/// `hits_until` counts the hits that have landed by a share of the way through.
fn bars(bin_count: usize, hits_until: impl Fn(f64) -> usize) -> Vec<Bar> {
    let bin_width = 1.0 / bin_count as f64;
    let totals: Vec<_> = (0..=bin_count).map(|edge| hits_until(edge as f64 * bin_width)).collect();
    let counts: Vec<_> = totals.windows(2).map(|pair| (pair[1] - pair[0]) as f64).collect();
    // Single hits are drawn at half height, so that they do not look like a crowd.
    let tallest = counts.iter().copied().fold(2.0, f64::max);
    let bar = |bin: usize| {
        Bar::new((bin as f64 + 0.5) * bin_width, counts[bin] / tallest)
            .width(bin_width / 2.0)
            .fill(BAR_COLOR)
            .stroke(Stroke::NONE)
    };
    (0..bin_count).filter(|&bin| counts[bin] > 0.0).map(bar).collect()
}
