//! The clock of a preview, and the controls that play it.

use egui::{Button, DragValue, Ui, Vec2, vec2};

use super::parts::named;
use crate::base::language::tr;
use crate::base::time::Ticks;

/// A stall, such as a file dialog, should not skip the timeline ahead.
const MAX_STEP_SECS: f32 = 0.25;
const PLAY_BUTTON_SIZE: Vec2 = vec2(58.0, 24.0);
const TIME_FIELD_SIZE: Vec2 = vec2(70.0, 24.0);
const SPEED_FIELD_SIZE: Vec2 = vec2(50.0, 24.0);

#[derive(Clone, Copy)]
pub struct Clock {
    pub now: Ticks,
    pub playing: bool,
    pub looping: bool,
    /// The part that is played, if not the whole.
    pub range: Option<[Ticks; 2]>,
    /// Seconds of the preview for each real second.
    speed: f64,
}

impl Clock {
    pub fn playing_from(now: Ticks) -> Self {
        Self { now, playing: true, looping: true, range: None, speed: 1.0 }
    }

    /// Moves on by the time since the last frame. `whole` is the start and the end of all there is.
    pub fn advance(&mut self, ctx: &egui::Context, whole: [Ticks; 2]) {
        if !self.playing {
            return;
        }
        let [start, end] = self.played_part(whole);
        let was_inside = (start..end).contains(&self.now);
        self.now = self.now + self.step(ctx);
        if !was_inside || (self.now >= end && self.looping) {
            self.now = start;
        } else if self.now >= end {
            self.stop_at(end);
        }
        ctx.request_repaint();
    }

    /// How far it plays in this frame.
    pub fn step(&self, ctx: &egui::Context) -> Ticks {
        let elapsed_secs = ctx.input(|input| input.stable_dt).min(MAX_STEP_SECS);
        Ticks::from_secs(f64::from(elapsed_secs) * self.speed)
    }

    pub fn is_at_real_speed(&self) -> bool {
        self.speed == 1.0
    }

    /// An edit may shorten the whole, which cuts the range short or leaves nothing of it.
    fn played_part(&self, whole: [Ticks; 2]) -> [Ticks; 2] {
        let [_, whole_end] = whole;
        match self.range {
            Some([start, end]) if start < whole_end => [start, end.min(whole_end)],
            _ => whole,
        }
    }

    pub fn stop_at(&mut self, time: Ticks) {
        self.now = time;
        self.playing = false;
    }

    /// Play or Pause, the time and the speed.
    pub fn buttons(&mut self, ui: &mut Ui, [start, end]: [Ticks; 2]) {
        let play = Button::new(if self.playing { tr!(ui, "Pause") } else { tr!(ui, "Play") });
        if ui.add_sized(PLAY_BUTTON_SIZE, play).on_hover_text(tr!(ui, "Space")).clicked() {
            self.playing = !self.playing;
        }

        let mut secs = self.now.secs();
        let time = DragValue::new(&mut secs)
            .range(start.secs()..=end.secs())
            .speed(0.01)
            .clamp_existing_to_range(false)
            .fixed_decimals(2)
            .suffix(tr!(ui, " s"));
        let response = named(ui.add_sized(TIME_FIELD_SIZE, time), tr!(ui, "Time"));
        if response.changed() || response.has_focus() {
            self.stop_at(Ticks::from_secs(secs));
        }
        let speed = DragValue::new(&mut self.speed).range(0.05..=16.0).speed(0.01).suffix("×");
        named(ui.add_sized(SPEED_FIELD_SIZE, speed), tr!(ui, "Speed"))
            .on_hover_text(tr!(ui, "Playback speed"));
    }
}
