//! The questions that stand between leaving a scene and losing work.

use egui::{Context, Ui};

use crate::base::language::tr;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
use crate::ui::dialog::DialogState;
use crate::ui::menu_command::MenuCommand;

/// Closes the scene as soon as nothing stands in the way, and until then asks about what does.
pub fn show(
    ctx: &Context,
    context: &PanelContext,
    close: &PendingClose,
    is_exporting: bool,
) -> DialogState {
    if context.user_state.picker.is_open() {
        DialogState::Open
    } else if is_exporting {
        DialogState::of_modal(ctx, "exporting", |ui| offer_to_stop_export(ui, context))
    } else if context.project.has_unsaved_changes() {
        DialogState::of_modal(ctx, "unsaved", |ui| offer_to_save(ui, context, close))
    } else {
        context.outbox.send(PanelCommand::Close(close.clone()));
        DialogState::Closed
    }
}

/// Returns whether the user is done. After Save, the scene closes once it has been written.
fn offer_to_save(ui: &mut Ui, context: &PanelContext, close: &PendingClose) -> bool {
    ui.strong(tr!(ui, "Save the changes to {file}?", file = context.project.document().name()));
    ui.add_space(8.0);
    let buttons = ui.horizontal(|ui| {
        if ui.button(tr!(ui, "Save")).clicked() {
            context.outbox.send(MenuCommand::Save);
        }
        let is_dropped = ui.button(tr!(ui, "Don't save")).clicked();
        if is_dropped {
            context.outbox.send(PanelCommand::Close(close.clone()));
        }
        ui.button(tr!(ui, "Cancel")).clicked() || is_dropped
    });
    buttons.inner
}

/// Returns whether Cancel was clicked.
fn offer_to_stop_export(ui: &mut Ui, context: &PanelContext) -> bool {
    ui.strong(tr!(ui, "Waiting for the export to finish."));
    let buttons = ui.horizontal(|ui| {
        if ui.button(tr!(ui, "Stop the export")).clicked() {
            context.outbox.send(PanelCommand::CancelExports);
        }
        ui.button(tr!(ui, "Cancel")).clicked()
    });
    buttons.inner
}
