//! A sweep's share of parties with a flaw, with a row for each screen and a column for each party size.
//!
//! In the plot, a cell is one unit square and is centred on its party size and its screen's index.

use egui::{Color32, Sense, TextStyle, Ui};
use egui_plot::{Axis, HLine, Heatmap, PlotPoint, PlotTransform, VLine, VPlacement};

use super::parts::{named, note};
use super::{chart, theme};
use crate::analysis::framing::{DungeonSweep, JudgedParty, PhotoReport, SweepInputs};
use crate::base::language::{grouped, text, tr};
use crate::scene::Flaw;

const NONE_FLAWED: Color32 = Color32::from_rgb(0x24, 0x38, 0x2c);
const FEW_FLAWED: Color32 = Color32::from_rgb(0x6e, 0x4a, 0x1e);
const ALL_FLAWED: Color32 = Color32::from_rgb(0xc8, 0x28, 0x28);
const HOVER_TINT: Color32 = Color32::from_rgba_premultiplied(40, 40, 40, 40);
const GAP: f32 = 2.0;
/// The room above the cells for the party sizes and their title.
const HEADER_HEIGHT: f32 = 35.0;

/// The parties of one size on one screen, over all dungeons.
struct HeatCell<'a> {
    judged: u64,
    counted: u64,
    worst: Option<(&'a SweepInputs, JudgedParty)>,
}

impl<'a> HeatCell<'a> {
    fn new(report: &'a PhotoReport, flaw: Option<Flaw>, screen: usize, size: usize) -> Self {
        let mut cell = Self { judged: 0, counted: 0, worst: None };
        for DungeonSweep { inputs, sweep } in &report.dungeons {
            let tally = &sweep.tallies[screen][size - 1];
            let count = tally.count_of(flaw);
            cell.judged += tally.judged;
            cell.counted += count.parties;
            let rivals = cell.worst.into_iter().chain(count.worst.map(|worst| (inputs, worst)));
            cell.worst = rivals.min_by(|(_, a), (_, b)| a.order(b));
        }
        cell
    }

    /// The whole percentage that is counted. It is 0 only for none, and 100 only for all.
    fn percent(&self) -> f64 {
        if self.counted == 0 { 0.0 } else { (100 * self.counted / self.judged).max(1) as f64 }
    }
}

/// It counts the parties with one flaw, or with `None` the flawed ones. Returns the worst party of a
/// cell that was clicked.
pub fn show<'a>(
    ui: &mut Ui,
    report: &'a PhotoReport,
    flaw: Option<Flaw>,
) -> Option<(&'a SweepInputs, JudgedParty)> {
    let inputs = &report.dungeons.first()?.inputs;
    let screens = &inputs.camera.screens;
    let sizes = inputs.rules.limits.party_sizes();
    let places = (0..screens.len()).flat_map(|row| sizes.clone().map(move |size| (row, size)));
    let cells: Vec<_> =
        places.clone().map(|(row, size)| HeatCell::new(report, flaw, row, size)).collect();
    let percents = cells.iter().map(HeatCell::percent).collect();
    let transform = ui.scope(|ui| draw(ui, inputs, percents)).inner;

    let is_sampled = report.total().judged < report.parties();
    let has_worst = cells.iter().any(|cell| cell.worst.is_some());
    let mut clicked = None;
    for ((row, members), cell) in places.zip(cells) {
        let corner = |offset| PlotPoint::new(members as f64 + offset, row as f64 + offset);
        let rect = transform.rect_from_values(&corner(-0.5), &corner(0.5)).shrink(GAP / 2.0);
        let text = tr!(
            ui,
            "{flaw}: {count} of {parties} judged parties of {members} at {screen}",
            flaw = flaw.map_or(text!("Any flaw"), Flaw::label),
            count = grouped(cell.counted),
            parties = grouped(cell.judged),
            members,
            screen = screens[row]
        );
        let response = ui.interact(rect, ui.scope_id().with((row, members)), Sense::click());
        if response.hovered() {
            ui.painter().rect_filled(rect, 0.0, HOVER_TINT);
        }
        if named(response, &text).on_hover_text(text).clicked() {
            clicked = cell.worst;
        }
    }
    let advice = match (is_sampled, has_worst) {
        (true, true) => text!("Percent of a sample. Click a cell to see its worst party."),
        (false, true) => text!("Percent of parties. Click a cell to see its worst party."),
        (true, false) => text!("Percent of a sample."),
        (false, false) => text!("Percent of parties."),
    };
    note(ui, advice);
    clicked
}

/// `percents` come row by row.
fn draw(ui: &mut Ui, inputs: &SweepInputs, percents: Vec<f64>) -> PlotTransform {
    let (screens, party_sizes) = (&inputs.camera.screens, inputs.rules.limits.party_sizes());
    // egui_plot writes cells in the monospace style and an axis's title in the body style.
    for style in [TextStyle::Monospace, TextStyle::Body] {
        ui.style_mut().text_styles.insert(style, chart::FONT);
    }
    let sizes = || party_sizes.clone().map(|members| members as f64);
    let rows = || (0..screens.len()).map(|row| row as f64);
    let size_axis = chart::axis(Axis::X, |members| members.to_string())
        .label(egui::RichText::new(tr!(ui, "Party size")).weak())
        .placement(VPlacement::Top)
        .min_thickness(HEADER_HEIGHT);
    let screen_axis = chart::axis(Axis::Y, |row| screens[row as usize].to_string());
    let cells = Heatmap::new(percents, sizes().count())
        .at(PlotPoint::new(*party_sizes.start() as f64 - 0.5, -0.5))
        .formatter(Box::new(|percent| percent.to_string()))
        .custom_mapping(Box::new(color));
    let gap = (GAP, ui.visuals().panel_fill);
    let row_count = screens.len() as f32;

    let plot = chart::fixed_plot("flaws", HEADER_HEIGHT + row_count * (theme::ROW_HEIGHT + GAP))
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

fn color(percent: f64) -> Color32 {
    if percent == 0.0 {
        return NONE_FLAWED;
    }
    // The root spreads out the small shares, which are the usual ones.
    FEW_FLAWED.lerp_to_gamma(ALL_FLAWED, (percent as f32 / 100.0).sqrt())
}
