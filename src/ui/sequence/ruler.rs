//! The timeline's ruler, and the cues that stand on it.

use egui::{Align2, Color32, Painter, Rect, Sense, Ui, pos2, vec2};

use super::cues::clock_start;
use super::lanes::{Axis, FONT};
use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::sim::Recording;
use crate::ui::App;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;

const RULER_HEIGHT: f32 = 30.0;

impl App {
    pub(super) fn ruler(&mut self, ui: &mut Ui, axis: Axis, recording: &Recording) {
        let (row, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), RULER_HEIGHT), Sense::hover());
        let rect = Rect::from_x_y_ranges(axis.across, row.y_range());
        let response = ui.interact(rect, ui.scope_id().with("ruler"), Sense::click_and_drag());
        self.scrub(&named(response, tr!(ui, "Timeline")), axis);
        ui.painter().text(
            row.left_bottom(),
            Align2::LEFT_BOTTOM,
            tr!(ui, "Cues"),
            FONT,
            theme::FAINT,
        );
        let painter = ui.painter_at(rect.expand2(vec2(6.0, 0.0)));
        painter.rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
        let least = axis.length() * 60.0 / f64::from(axis.across.span());
        let decade = 10f64.powf(least.log10().floor());
        let every =
            [1.0, 2.0, 5.0].into_iter().find(|times| times * decade >= least).unwrap_or(10.0)
                * decade;
        for mark in (axis.secs[0] / every).ceil() as i64..=(axis.secs[1] / every) as i64 {
            let time = Ticks::from_secs(mark as f64 * every);
            painter.vline(
                axis.x(time),
                rect.top()..=rect.top() + 12.0,
                (1.0, Color32::from_gray(0x58)),
            );
            painter.text(
                pos2(axis.x(time) + 3.0, rect.top()),
                Align2::LEFT_TOP,
                time.secs(),
                FONT,
                theme::FAINT,
            );
        }

        self.cue_flags(ui, &painter, rect, axis, recording);
    }

    fn cue_flags(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        rect: Rect,
        axis: Axis,
        recording: &Recording,
    ) {
        let start_of = |cue| clock_start(cue, recording);
        let mut flags: Vec<_> = self
            .scene
            .cues
            .iter()
            .map(|cue| (start_of(cue), axis.x(start_of(cue) + Ticks::from_secs(cue.at))))
            .enumerate()
            .collect();
        flags.retain(|(_, (_, x))| axis.across.expand(1.0).contains(*x));
        flags.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
        for (place, &(index, (start, x))) in flags.iter().enumerate() {
            let (at, cue) = (pos2(x, rect.bottom() - 8.0), &mut self.scene.cues[index]);
            let grip = ui.interact(
                Rect::from_center_size(at, vec2(13.0, 16.0)),
                ui.scope_id().with(("cue", index)),
                Sense::click_and_drag(),
            );
            let grip = named(grip, &tr!(ui, "Flag {command}", command = cue.command))
                .on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
            if let Some(pointer) = grip.interact_pointer_pos() {
                self.sequence.chosen_cue = Some(index);
                if grip.dragged() {
                    cue.at = (axis.time(pointer.x) - start).secs().max(0.0);
                }
            }
            let color = if self.sequence.chosen_cue == Some(index) {
                Color32::WHITE
            } else {
                theme::ACCENT
            };
            theme::diamond(painter, at, color);
            let room = flags.get(place + 1).map_or(rect.right(), |next| next.1.1 - 7.0) - x - 8.0;
            let label =
                painter.layout_no_wrap(crate::base::user_text::excerpt(&cue.command), FONT, color);
            if label.size().x <= room {
                painter.galley(at + vec2(8.0, -label.size().y / 2.0), label, color);
            }
            grip.on_hover_text(tr!(
                ui,
                "{command}\nDrag to move it. Delete removes it.",
                command = cue.command
            ));
        }
    }
}
