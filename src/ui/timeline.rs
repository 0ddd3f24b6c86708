//! The clock, and the bar that plays and scrubs it.

use egui::{Color32, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::form::named;
use super::theme;
use crate::popup::Playback;
use crate::time::Ticks;

/// A stall, such as a file dialog, should not skip the timeline ahead.
const LONGEST_STEP_SECS: f32 = 0.25;

pub struct Timeline {
    pub now: Ticks,
    pub playing: bool,
    speed: f64,
}

impl Timeline {
    pub fn new(playback: &Playback) -> Self {
        Self { now: playback.lively_time(), playing: true, speed: 1.0 }
    }

    /// Moves on by the time since the last frame, and loops at the end.
    pub fn advance(&mut self, ctx: &egui::Context, playback: &Playback) {
        let [start, end] = playback.span();
        if self.playing && playback.combat.hits.count() > 0 {
            let elapsed = ctx.input(|input| input.stable_dt).min(LONGEST_STEP_SECS);
            self.now = self.now + Ticks::from_secs(f64::from(elapsed) * self.speed);
            ctx.request_repaint();
        }
        if !(start..=end).contains(&self.now) {
            self.now = if self.playing { start } else { playback.lively_time() };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, playback: &Playback) {
        let [start, end] = playback.span();
        ui.horizontal(|ui| {
            let play = egui::Button::new(if self.playing { "Pause" } else { "Play" });
            self.playing ^= ui.add_sized(vec2(58.0, 24.0), play).on_hover_text("Space").clicked();

            let mut secs = self.now.secs();
            let time = egui::DragValue::new(&mut secs).range(start.secs()..=end.secs()).speed(0.01);
            let time = time.clamp_existing_to_range(false).fixed_decimals(2).suffix(" s");
            let response = named(ui.add_sized(vec2(70.0, 24.0), time), "Time");
            if response.changed() || response.has_focus() {
                (self.now, self.playing) = (Ticks::from_secs(secs), false);
            }
            let speed =
                egui::DragValue::new(&mut self.speed).range(0.05..=4.0).speed(0.01).suffix("×");
            named(ui.add_sized(vec2(50.0, 24.0), speed), "Speed").on_hover_text("Playback speed");
            self.track(ui, playback);
        });
    }

    fn track(&mut self, ui: &mut Ui, playback: &Playback) {
        let [start, end] = playback.span();
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click_and_drag());
        let length = (end - start).secs();
        let time_at =
            |share: f32| start + Ticks::from_secs(length * f64::from(share.clamp(0.0, 1.0)));
        if let Some(pointer) = response.interact_pointer_pos() {
            (self.now, self.playing) = (time_at((pointer.x - rect.left()) / rect.width()), false);
        }
        named(response, "Timeline").on_hover_text("Drag to scrub. The bars show when hits land.");

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        let bins = (rect.width() / 4.0).max(1.0) as usize;
        let landed: Vec<_> = (0..=bins)
            .map(|edge| playback.combat.hits.count_until(time_at(edge as f32 / bins as f32)))
            .collect();
        let counts = || landed.windows(2).map(|pair| (pair[1] - pair[0]) as f32);
        let most = counts().fold(2.0, f32::max);
        for (bin, count) in counts().enumerate().filter(|&(_, count)| count > 0.0) {
            let left = rect.left() + rect.width() * bin as f32 / bins as f32;
            let top = rect.bottom() - 2.0 - (rect.height() - 8.0) * count / most;
            let bar = Rect::from_min_max(pos2(left, top), pos2(left + 2.0, rect.bottom()));
            painter.rect_filled(bar, 0.0, Color32::from_gray(0x58));
        }
        let x = rect.left() + rect.width() * ((self.now - start).secs() / length) as f32;
        painter.vline(x, rect.y_range(), Stroke::new(2.0, theme::ACCENT));
    }
}
