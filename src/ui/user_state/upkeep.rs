//! Writing preferences and unsaved work soon after they change.

use std::time::Duration;

use egui::Context;

use crate::base::language::text;
use crate::ui::App;

/// The longest that a change goes unwritten.
const WRITE_AFTER_SECS: f64 = 2.0;

impl App {
    fn autosave_is_behind(&self) -> bool {
        self.has_unsaved_changes() && self.user_state.autosave.is_behind(self.project.scene())
    }

    pub(in crate::ui) fn autosave(&mut self, ctx: &Context) {
        if !self.has_unsaved_changes() {
            self.user_state.autosave.discard();
        }
        if !self.autosave_is_behind() && !self.user_state.has_unstored_preferences() {
            self.autosave_at = None;
            return;
        }
        let now = ctx.input(|input| input.time);
        let wait = *self.autosave_at.get_or_insert(now + WRITE_AFTER_SECS) - now;
        if wait > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(wait));
        } else {
            self.write_user_state();
        }
    }

    /// Also for when the window closes, for whatever reason.
    pub fn write_user_state(&mut self) {
        self.autosave_at = None;
        self.user_state.store_preferences();
        if self.has_quit {
            self.user_state.autosave.discard();
        } else if (self.autosave_is_behind() || self.user_state.autosave.has_failed)
            && let Err(problem) =
                self.user_state.autosave.write(self.project.document(), self.project.scene())
        {
            self.notices.warn(&crate::base::problem::Problem::new(text!(
                "Unsaved work has no safety copy: {problem}",
                problem
            )));
        }
    }
}
