//! The tween's plot, and its check.

use egui::{Align2, Color32, RichText, Sense, Ui};
use egui_plot::{Axis, Line, PlotPoint, PlotUi, VLine};
use glam::DVec3;

use super::flaw_list;
use crate::analysis::framing::{FlawRules, FlawedStretch, MoveJudge};
use crate::base::language::{text, tr};
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::project::Preview;
use crate::sim::{Phase, RunSetup, Tween};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{chart, named, note, short_number, theme};
use crate::world::Bounds;

const AXES: [(&str, Color32); 3] = [
    ("X", Color32::from_rgb(0xff, 0x6b, 0x6b)),
    ("Y", Color32::from_rgb(0x7b, 0xd0, 0x8f)),
    ("Z", Color32::from_rgb(0x6c, 0xb4, 0xff)),
];
const PLOT_HEIGHT: f32 = 140.0;
const LINE_SEGMENTS: u32 = 300;
/// Each axis has a strip one unit tall. Its line runs between these heights, under its caption.
const LINE_BOTTOM: f64 = 0.08;
const LINE_HEIGHT: f64 = 0.55;

#[derive(Default)]
pub struct TweenPanel {
    flaws: Memo<(RunSetup, Shared<Preview>), Vec<FlawedStretch>>,
}

impl TweenPanel {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(run) = context.run() else { return };
        let order = run.recording.results().order();
        if order.is_empty() {
            return;
        }
        let start = run.recording.start_of(Phase::Tween);
        let playhead_secs = start.map(|start| (run.now - start).secs());
        let scrubbed_to = show_plot(ui, &Tween::new(run.setup(), &order), playhead_secs);
        note(ui, text!("The camera's X, Y and Z over time. The free camera shows its path."));
        let flaws =
            self.flaws.get(&(run.setup().clone(), context.preview.clone()), |(setup, _)| {
                MoveJudge { stage: &setup.stage, rules: &FlawRules::of(&context.preview.scene) }
                    .tween(setup, &order)
            });
        if let Some(offset) = flaw_list::show(ui, flaws).or(scrubbed_to)
            && let Some(start) = start
        {
            context.outbox.send(PanelCommand::StopAt(start + offset));
        }
    }
}

/// Returns how far into the tween the pointer is pressed.
fn show_plot(ui: &mut Ui, tween: &Tween, playhead_secs: Option<f64>) -> Option<Ticks> {
    let duration_secs = tween.secs();
    let times =
        (0..=LINE_SEGMENTS).map(|step| duration_secs * f64::from(step) / f64::from(LINE_SEGMENTS));
    let path: Vec<_> = times.map(|secs| (secs, tween.eye(secs).pose.location)).collect();
    let plot = chart::fixed_plot("tween", PLOT_HEIGHT)
        .sense(Sense::click_and_drag())
        .show_axes([true, false])
        .show_grid(false)
        .x_grid_spacer(|_| {
            let shares = [0.25, 0.5, 0.75];
            chart::ticks(shares.map(|share| duration_secs * share), duration_secs / 4.0)
        })
        .custom_x_axes(vec![chart::axis(Axis::X, short_number)])
        .show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=duration_secs);
            plot.set_plot_bounds_y(0.0..=AXES.len() as f64);
            draw_strips(plot, &path);
            if let Some(secs) = playhead_secs {
                plot.vline(VLine::new("", secs).stroke((1.5, theme::ACCENT)));
            }
        });
    let pointer = named(plot.response, tr!(ui, "Tween plot")).interact_pointer_pos()?;
    let secs = plot.transform.value_from_position(pointer).x;
    Some(Ticks::from_secs(secs.clamp(0.0, duration_secs)))
}

/// `path` has the camera's location at each time, in seconds.
fn draw_strips(plot: &mut PlotUi, path: &[(f64, DVec3)]) {
    let bounds = Bounds::around(path.iter().map(|&(_, location)| location));
    for (axis, (name, color)) in AXES.into_iter().enumerate() {
        let (low, high) = (bounds.min[axis], bounds.max[axis]);
        let strip_top = (AXES.len() - axis) as f64;
        let point = |&(secs, location): &(f64, DVec3)| {
            // An axis that moves by less than a centimetre is drawn flat.
            let share = (location[axis] - low) / (high - low).max(1.0);
            [secs, strip_top - 1.0 + LINE_BOTTOM + share * LINE_HEIGHT]
        };
        plot.line(Line::new("", path.iter().map(point).collect::<Vec<_>>()).stroke((1.5, color)));
        let caption = RichText::new(format!(" {name}  {low:.0} … {high:.0}")).font(chart::FONT);
        let caption = egui_plot::Text::new("", PlotPoint::new(0.0, strip_top), caption);
        plot.text(caption.color(color).anchor(Align2::LEFT_TOP));
    }
}
