//! A clock, and the buttons that play it.

use egui::{Ui, vec2};

use super::form::named;
use crate::base::language::tr;
use crate::base::time::Ticks;

/// A stall, such as a file dialog, should not skip the timeline ahead.
const LONGEST_STEP_SECS: f32 = 0.25;
const BUTTON_HEIGHT: f32 = 24.0;

pub struct Timeline {
    pub now: Ticks,
    pub playing: bool,
    pub looping: bool,
    /// The part that is played, if not the whole.
    pub range: Option<[Ticks; 2]>,
    speed: f64,
}

impl Timeline {
    pub fn playing_from(now: Ticks) -> Self {
        Self { now, playing: true, looping: true, range: None, speed: 1.0 }
    }

    /// Moves on by the time since the last frame.
    pub fn advance(&mut self, ctx: &egui::Context, whole: [Ticks; 2]) {
        if !self.playing {
            return;
        }
        let [start, end] = self.range.filter(|range| range[0] < whole[1]).unwrap_or(whole);
        let (end, was_inside) = (end.min(whole[1]), (start..end.min(whole[1])).contains(&self.now));
        let elapsed = ctx.input(|input| input.stable_dt).min(LONGEST_STEP_SECS);
        self.now = self.now + Ticks::from_secs(f64::from(elapsed) * self.speed);
        if !was_inside || (self.now >= end && self.looping) {
            self.now = start;
        } else if self.now >= end {
            (self.now, self.playing) = (end, false);
        }
        ctx.request_repaint();
    }

    pub fn stop_at(&mut self, time: Ticks) {
        (self.now, self.playing) = (time, false);
    }

    pub fn buttons(&mut self, ui: &mut Ui, [start, end]: [Ticks; 2]) {
        let play = egui::Button::new(if self.playing { tr!(ui, "Pause") } else { tr!(ui, "Play") });
        self.playing ^=
            ui.add_sized(vec2(58.0, BUTTON_HEIGHT), play).on_hover_text(tr!(ui, "Space")).clicked();

        let mut secs = self.now.secs();
        let time = egui::DragValue::new(&mut secs).range(start.secs()..=end.secs()).speed(0.01);
        let time = time.clamp_existing_to_range(false).fixed_decimals(2).suffix(tr!(ui, " s"));
        let response = named(ui.add_sized(vec2(70.0, BUTTON_HEIGHT), time), tr!(ui, "Time"));
        if response.changed() || response.has_focus() {
            self.stop_at(Ticks::from_secs(secs));
        }
        let speed =
            egui::DragValue::new(&mut self.speed).range(0.05..=16.0).speed(0.01).suffix("×");
        named(ui.add_sized(vec2(50.0, BUTTON_HEIGHT), speed), tr!(ui, "Speed"))
            .on_hover_text(tr!(ui, "Playback speed"));
    }
}
