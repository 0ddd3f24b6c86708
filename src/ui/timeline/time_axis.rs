//! Time along the screen, and the marks that are dragged along it.

use egui::{CursorIcon, Id, Pos2, Rangef, Rect, Response, Sense, Ui, Vec2, vec2};

use crate::base::time::Ticks;
use crate::ui::widgets::named;

/// A time under the pointer is rounded to a step of the run.
const STEPS_PER_SEC: f64 = 100.0;
const GRIP_SIZE: Vec2 = vec2(13.0, 16.0);

#[derive(Clone, Copy)]
pub struct TimeAxis {
    pub x_range: Rangef,
    pub start_secs: f64,
    pub end_secs: f64,
}

impl TimeAxis {
    pub fn duration_secs(&self) -> f64 {
        self.end_secs - self.start_secs
    }

    /// A time far outside the axis is brought nearer, so that shapes stay of a drawable size.
    pub fn x_of(&self, time: Ticks) -> f32 {
        let share = ((time.secs() - self.start_secs) / self.duration_secs()).clamp(-1.0, 2.0);
        self.x_range.min + self.x_range.span() * share as f32
    }

    pub fn secs_at(&self, x: f32) -> f64 {
        let share = f64::from((x - self.x_range.min) / self.x_range.span()).clamp(0.0, 1.0);
        ((self.start_secs + share * self.duration_secs()) * STEPS_PER_SEC).round() / STEPS_PER_SEC
    }

    pub fn time_at(&self, x: f32) -> Ticks {
        Ticks::from_secs(self.secs_at(x))
    }
}

/// The area by which a key or a cue is clicked and dragged.
pub fn grip(ui: &Ui, id: Id, centre: Pos2, name: &str) -> Response {
    let area = ui.interact(Rect::from_center_size(centre, GRIP_SIZE), id, Sense::click_and_drag());
    named(area, name).on_hover_cursor(CursorIcon::ResizeHorizontal)
}
