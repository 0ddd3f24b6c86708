//! Writing preferences and unsaved work soon after they change.

use std::time::Duration;

use egui::Context;

use crate::base::language::tr;
use crate::ui::App;

/// The longest that a change goes unwritten.
const WRITE_AFTER_SECS: f64 = 2.0;

impl App {
    fn autosave_is_behind(&self) -> bool {
        self.has_unsaved_changes() && self.desk.autosave.is_behind(&self.scene)
    }

    pub(in crate::ui) fn tend_the_desk(&mut self, ctx: &Context) {
        if !self.has_unsaved_changes() {
            self.desk.autosave.discard();
        }
        if !self.autosave_is_behind() && !self.desk.has_unstored_preferences() {
            self.write_desk_at = None;
            return;
        }
        let now = ctx.input(|input| input.time);
        let wait = *self.write_desk_at.get_or_insert(now + WRITE_AFTER_SECS) - now;
        if wait > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(wait));
        } else {
            self.write_desk();
        }
    }

    /// Also for when the window closes, for whatever reason.
    pub fn write_desk(&mut self) {
        self.write_desk_at = None;
        self.desk.store_preferences();
        if self.has_quit {
            self.desk.autosave.discard();
        } else if (self.autosave_is_behind() || self.desk.autosave.has_failed)
            && let Err(problem) = self.desk.autosave.write(&self.document, &self.scene)
        {
            self.notices.warn(&crate::base::problem::Problem::new(tr!(
                "Unsaved work has no safety copy: {problem}"
            )));
        }
    }
}
