//! The ruler of the run's timeline, and the cues that stand on it.

use egui::{Align2, Color32, Painter, Rect, Response, Sense, Ui, pos2, vec2};

use super::lanes::FONT;
use super::time_axis::{TimeAxis, grip};
use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::base::user_text::excerpt;
use crate::sim::RunAtTime;
use crate::ui::command::PanelCommand;
use crate::ui::common::cues::{clock_start, time_of};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, theme};

const HEIGHT: f32 = 30.0;
const MARK_HEIGHT: f32 = 12.0;
const MARK_COLOR: Color32 = Color32::from_gray(0x58);
const MIN_MARK_SPACING: f32 = 60.0;
/// The room that a cue's diamond needs around its centre.
const FLAG_RADIUS: f32 = 8.0;

/// Returns the response of the ruler's track, for scrubbing.
pub fn show(ui: &mut Ui, context: &mut PanelContext, axis: TimeAxis) -> Response {
    let (id, row) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let track = Rect::from_x_y_ranges(axis.x_range, row.y_range());
    let response = named(ui.interact(track, id, Sense::click_and_drag()), tr!(ui, "Timeline"));
    ui.painter().text(row.left_bottom(), Align2::LEFT_BOTTOM, tr!(ui, "Cues"), FONT, theme::FAINT);
    let painter = ui.painter_at(track.expand2(vec2(FLAG_RADIUS, 0.0)));
    painter.rect_filled(track, 2.0, ui.visuals().extreme_bg_color);
    paint_marks(&painter, track.top(), axis);
    show_flags(ui, context, &painter, axis, track.bottom() - FLAG_RADIUS);
    response
}

pub fn paint_marks(painter: &Painter, top: f32, axis: TimeAxis) {
    let min_step_secs = axis.duration_secs() * f64::from(MIN_MARK_SPACING / axis.x_range.span());
    let step_secs = round_step_up(min_step_secs);
    let first = (axis.start_secs / step_secs).ceil() as i64;
    let last = (axis.end_secs / step_secs) as i64;
    for mark in first..=last {
        let time = Ticks::from_secs(mark as f64 * step_secs);
        let x = axis.x_of(time);
        painter.vline(x, top..=top + MARK_HEIGHT, (1.0, MARK_COLOR));
        let label = painter.layout_no_wrap(time.secs().to_string(), FONT, theme::FAINT);
        let corner = pos2(x + 3.0, top);
        // A number that is cut short would read as another.
        if corner.x + label.size().x <= painter.clip_rect().right() {
            painter.galley(corner, label, theme::FAINT);
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `step`.
fn round_step_up(step: f64) -> f64 {
    let decade = 10f64.powf(step.log10().floor());
    let factor = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * decade >= step);
    factor.unwrap_or(10.0) * decade
}

fn show_flags(ui: &Ui, context: &mut PanelContext, painter: &Painter, axis: TimeAxis, y: f32) {
    let Some(RunAtTime { recording, .. }) = context.run() else { return };
    let cues = &mut context.scene.cues;
    let mut flags: Vec<_> =
        cues.iter().map(|cue| axis.x_of(time_of(cue, recording))).enumerate().collect();
    flags.retain(|&(_, x)| axis.x_range.expand(1.0).contains(x));
    flags.sort_by(|(_, x), (_, other_x)| x.total_cmp(other_x));
    for (order, &(index, x)) in flags.iter().enumerate() {
        let cue = &mut cues[index];
        let centre = pos2(x, y);
        let name = tr!(ui, "Flag {command}", command = cue.command);
        let hint = tr!(ui, "{command}\nDrag to move it. Delete removes it.", command = cue.command);
        let grip = grip(ui, ui.scope_id().with(("cue", index)), centre, &name).on_hover_text(hint);
        if let Some(pointer) = grip.interact_pointer_pos() {
            context.outbox.send(PanelCommand::SelectCue(Some(index)));
            if grip.dragged() {
                cue.at = (axis.time_at(pointer.x) - clock_start(cue, recording)).secs().max(0.0);
            }
        }

        let color =
            if context.selection.cue == Some(index) { Color32::WHITE } else { theme::ACCENT };
        theme::diamond(painter, centre, color);
        let label = painter.layout_no_wrap(excerpt(&cue.command), FONT, color);
        let next_flag = flags.get(order + 1);
        let room_ends = next_flag.map_or(axis.x_range.max, |(_, next_x)| next_x - FLAG_RADIUS);
        if x + FLAG_RADIUS + label.size().x <= room_ends {
            painter.galley(centre + vec2(FLAG_RADIUS, -label.size().y / 2.0), label, color);
        }
    }
}
