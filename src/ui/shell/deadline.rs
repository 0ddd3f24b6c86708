//! A wait that ends even if the window is idle.

use egui::Context;

#[derive(Default)]
pub struct Deadline {
    /// On egui's clock.
    ends_secs: Option<f64>,
}

impl Deadline {
    /// Whether `is_running` has now held for `secs`. Until then it makes sure that a pass will come.
    pub fn is_reached(&mut self, ctx: &Context, is_running: bool, secs: f64) -> bool {
        if is_running {
            let now_secs = ctx.input(|input| input.time);
            let secs_left = *self.ends_secs.get_or_insert(now_secs + secs) - now_secs;
            if secs_left > 0.0 {
                ctx.request_repaint_after_secs(secs_left as f32);
                return false;
            }
        }
        self.ends_secs = None;
        is_running
    }
}
