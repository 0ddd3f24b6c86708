//! Decides when the preferences and the copy of unsaved work are written.

use std::time::Duration;

use egui::Context;

/// The longest that a change goes unwritten.
const WRITE_AFTER_SECS: f64 = 2.0;

#[derive(Default)]
pub struct WriteTimer {
    /// On egui's clock.
    due_at_secs: Option<f64>,
}

impl WriteTimer {
    /// Returns whether to write in this pass. Until then it makes sure that a pass will come.
    pub fn is_due(&mut self, ctx: &Context, has_changes: bool) -> bool {
        if has_changes {
            let now_secs = ctx.input(|input| input.time);
            let wait_secs = *self.due_at_secs.get_or_insert(now_secs + WRITE_AFTER_SECS) - now_secs;
            if wait_secs > 0.0 {
                ctx.request_repaint_after(Duration::from_secs_f64(wait_secs));
                return false;
            }
        }
        self.due_at_secs = None;
        has_changes
    }
}
