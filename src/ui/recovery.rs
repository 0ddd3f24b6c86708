//! Keeping the desk up to date, and offering back what a crash left on it.

use std::time::Duration;

use egui::{Context, Id};

use super::saving::Departure;
use super::{App, theme};
use crate::files;
use crate::language::{t, tr};

/// The longest that a change goes unwritten.
const WRITE_AFTER_SECS: f64 = 2.0;

impl App {
    fn autosave_is_behind(&self) -> bool {
        self.has_unsaved_changes() && self.desk.autosave.is_behind(&self.scene)
    }

    pub(super) fn tend_the_desk(&mut self, ctx: &Context) {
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
        } else if self.autosave_is_behind()
            && let Err(problem) = self.desk.autosave.write(&self.document, &self.scene)
        {
            self.notices.warn(&crate::problem::Problem::new(tr!(
                "Unsaved work has no safety copy: {problem}"
            )));
        }
    }

    pub(super) fn offer_orphans(&mut self, ctx: &Context) {
        let Some(orphan) = self.desk.orphans.last().filter(|_| self.departure.is_none()) else {
            return;
        };
        let modal = egui::Modal::new(Id::unique("recovery")).show(ctx, |ui| {
            ui.set_max_width(420.0);
            ui.strong(t("Curtain Call was closed with unsaved work."));
            match &orphan.origin {
                Some(path) => ui.label(tr!("It has your changes to {}.", files::name_of(path))),
                None => ui.label(t("It has a scene that was never saved.")),
            };
            if orphan.is_older_than_its_file() {
                ui.colored_label(
                    theme::CAUTION,
                    t("The file has been changed since. Saving over it would replace those changes."),
                );
            }
            ui.add_space(8.0);
            let buttons = |ui: &mut egui::Ui| {
                [
                    ui.add(theme::main_button(t("Recover"))),
                    ui.button(t("Discard")),
                    ui.button(t("Ask next time")),
                ]
                .map(|it| it.clicked())
            };
            ui.horizontal(buttons).inner
        });
        match modal.inner {
            [true, _, _] => self.depart(Departure::Recover),
            [_, true, _] => self.desk.orphans.pop().into_iter().for_each(|orphan| orphan.discard()),
            [_, _, true] => _ = self.desk.orphans.pop(),
            _ => {}
        }
    }

    pub(super) fn recover(&mut self) {
        let Some(orphan) = self.desk.orphans.pop() else { return };
        // Its copy goes only once ours is written, so a second crash loses nothing either.
        if self.open(orphan.open()) && self.desk.autosave.write(&self.document, &self.scene).is_ok()
        {
            orphan.discard();
        }
    }
}
