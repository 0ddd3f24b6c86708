//! A sweep's share of cropped parties, with a row for each screen and a column for each party size.
//!
//! In the plot, a cell is one unit square and is centred on its party size and its screen's index.

use egui::{Color32, Sense, TextStyle, Ui};
use egui_plot::{Axis, HLine, Heatmap, PlotPoint, PlotTransform, VLine, VPlacement};

use super::form::{named, note};
use super::{chart, theme};
use crate::analysis::framing::{CropCount, CropSweep, SweptParty};
use crate::base::language::{grouped, tr};
use crate::scene::MAX_MEMBERS;

const NONE_CROPPED: Color32 = Color32::from_rgb(0x24, 0x38, 0x2c);
const FEW_CROPPED: Color32 = Color32::from_rgb(0x6e, 0x4a, 0x1e);
const ALL_CROPPED: Color32 = Color32::from_rgb(0xc8, 0x28, 0x28);
const HOVER_TINT: Color32 = Color32::from_rgba_premultiplied(40, 40, 40, 40);
const GAP: f32 = 2.0;
/// The room above the cells for the party sizes and their title.
const HEADER_HEIGHT: f32 = 35.0;

/// Returns the worst party of a cell that was clicked.
pub fn show(ui: &mut Ui, sweep: &CropSweep) -> Option<SweptParty> {
    let transform = ui.scope(|ui| draw(ui, sweep)).inner;
    let mut clicked = None;
    for (row, (screen, tallies)) in sweep.screens.iter().zip(&sweep.tallies).enumerate() {
        for (members, tally) in (1..).zip(tallies) {
            let corner = |offset| PlotPoint::new(members as f64 + offset, row as f64 + offset);
            let rect = transform.rect_from_values(&corner(-0.5), &corner(0.5)).shrink(GAP / 2.0);
            let text = tr!(
                ui,
                "{cropped} of {parties} parties of {members} are cropped at {screen}",
                cropped = grouped(tally.cropped),
                parties = grouped(tally.parties),
                members,
                screen
            );
            let cell = ui.interact(rect, ui.scope_id().with((row, members)), Sense::click());
            if cell.hovered() {
                ui.painter().rect_filled(rect, 0.0, HOVER_TINT);
            }
            if named(cell, &text).on_hover_text(text).clicked() {
                clicked = tally.worst;
            }
        }
    }
    note(ui, tr!(ui, "Percent cropped. Click a cell to see its worst party."));
    clicked
}

fn draw(ui: &mut Ui, sweep: &CropSweep) -> PlotTransform {
    // egui_plot writes cells in the monospace style and an axis's title in the body style.
    for style in [TextStyle::Monospace, TextStyle::Body] {
        ui.style_mut().text_styles.insert(style, chart::FONT);
    }
    let sizes = || (1..=MAX_MEMBERS).map(|members| members as f64);
    let rows = || (0..sweep.screens.len()).map(|row| row as f64);
    let size_axis = chart::axis(Axis::X, |members| members.to_string())
        .label(egui::RichText::new(tr!(ui, "Party size")).weak())
        .placement(VPlacement::Top)
        .min_thickness(HEADER_HEIGHT);
    let screen_axis = chart::axis(Axis::Y, |row| sweep.screens[row as usize].to_string());
    let cells = Heatmap::new(sweep.tallies.iter().flatten().map(percent).collect(), MAX_MEMBERS)
        .at(PlotPoint::new(0.5, -0.5))
        .formatter(Box::new(|percent| percent.to_string()))
        .custom_mapping(Box::new(color));
    let gap = (GAP, ui.visuals().panel_fill);
    let row_count = sweep.screens.len() as f32;

    let plot = chart::fixed_plot("crops", HEADER_HEIGHT + row_count * (theme::ROW_HEIGHT + GAP))
        .invert_y(true)
        .show_background(false)
        .show_grid(false)
        .set_margin_fraction(egui::Vec2::ZERO)
        .x_grid_spacer(|_| chart::ticks(sizes(), 1.0))
        .y_grid_spacer(|_| chart::ticks(rows(), 1.0))
        .custom_x_axes(vec![size_axis])
        .custom_y_axes(vec![screen_axis])
        .show(ui, |plot| {
            plot.heatmap(cells);
            for members in sizes() {
                plot.vline(VLine::new("", members + 0.5).stroke(gap));
            }
            for row in rows() {
                plot.hline(HLine::new("", row + 0.5).stroke(gap));
            }
        });
    plot.transform
}

/// The whole percentage that is cropped. It is 0 only for none, and 100 only for all.
fn percent(tally: &CropCount) -> f64 {
    if tally.cropped == 0 { 0.0 } else { (100 * tally.cropped / tally.parties).max(1) as f64 }
}

fn color(percent: f64) -> Color32 {
    if percent == 0.0 {
        return NONE_CROPPED;
    }
    // The root spreads out the small shares, which are the usual ones.
    FEW_CROPPED.lerp_to_gamma(ALL_CROPPED, (percent as f32 / 100.0).sqrt())
}
