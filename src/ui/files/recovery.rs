//! Offering back the unsaved work that a crash left behind.

use egui::{Context, Id, Modal};

use crate::base::files;
use crate::base::language::{text, tr};
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{caution, theme};

pub fn show(ctx: &Context, context: &mut PanelContext) {
    let Some(orphan) = context.user_state.orphans.last() else { return };
    Modal::new(Id::unique("recovery")).show(ctx, |ui| {
        ui.set_max_width(420.0);
        ui.strong(tr!(ui, "Curtain Call was closed with unsaved work."));
        match orphan.origin.as_deref().map(files::name_of) {
            Some(file) => ui.label(tr!(ui, "It has your changes to {file}.", file)),
            None => ui.label(tr!(ui, "It has a scene that was never saved.")),
        };
        if orphan.has_diverged {
            let warning = text!(
                "The file has been changed since. Saving over it would replace those changes."
            );
            caution(ui, warning);
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.add(theme::main_button(tr!(ui, "Recover"))).clicked() {
                context.outbox.send(PanelCommand::AskToClose(PendingClose::Recover));
            }
            if ui.button(tr!(ui, "Discard")).clicked() {
                context.outbox.send(PanelCommand::DiscardOrphan);
            }
            if ui.button(tr!(ui, "Ask next time")).clicked() {
                context.outbox.send(PanelCommand::PostponeOrphan);
            }
        });
    });
}
