//! Offering back the unsaved work that a crash left behind.

use egui::{Context, Id};

use super::App;
use super::saving::PendingClose;
use crate::base::files;
use crate::base::language::tr;
use crate::ui::widgets::theme;

impl App {
    pub(super) fn offer_orphans(&mut self, ctx: &Context) {
        let Some(orphan) = self.user_state.orphans.last().filter(|_| self.departure.is_none())
        else {
            return;
        };
        let modal = egui::Modal::new(Id::unique("recovery")).show(ctx, |ui| {
            ui.set_max_width(420.0);
            ui.strong(tr!(ui, "Curtain Call was closed with unsaved work."));
            match &orphan.origin {
                Some(path) => ui.label(tr!(ui, "It has your changes to {file}.", file = files::name_of(path))),
                None => ui.label(tr!(ui, "It has a scene that was never saved.")),
            };
            if orphan.has_diverged {
                ui.colored_label(
                    theme::CAUTION,
                    tr!(ui, "The file has been changed since. Saving over it would replace those changes."),
                );
            }
            ui.add_space(8.0);
            let buttons = |ui: &mut egui::Ui| {
                [
                    ui.add(theme::main_button(tr!(ui, "Recover"))),
                    ui.button(tr!(ui, "Discard")),
                    ui.button(tr!(ui, "Ask next time")),
                ]
                .map(|it| it.clicked())
            };
            ui.horizontal(buttons).inner
        });
        match modal.inner {
            [true, _, _] => self.depart(PendingClose::Recover),
            [_, true, _] => {
                self.user_state.orphans.pop().into_iter().for_each(|orphan| orphan.discard())
            }
            [_, _, true] => _ = self.user_state.orphans.pop(),
            _ => {}
        }
    }

    pub(super) fn recover(&mut self) {
        let Some(orphan) = self.user_state.orphans.pop() else { return };
        // Its copy goes only once ours is written, so a second crash loses nothing either.
        if self.open(orphan.open())
            && self.user_state.autosave.write(self.project.document(), self.project.scene()).is_ok()
        {
            orphan.discard();
        }
    }
}
