//! The questions that stand between leaving a scene and losing work.

use egui::{Context, Ui};

use crate::base::language::tr;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
use crate::ui::dialog::DialogState;
use crate::ui::menu_command::MenuCommand;

#[derive(Default)]
pub struct CloseDialog {
    pending: Option<PendingClose>,
}

impl CloseDialog {
    pub fn ask(&mut self, close: PendingClose) {
        self.pending = Some(close);
    }

    pub fn cancel(&mut self) {
        self.pending = None;
    }

    pub fn is_open(&self) -> bool {
        self.pending.is_some()
    }

    /// Closes the scene as soon as nothing stands in the way, and until then asks about what does.
    pub fn show(&mut self, ctx: &Context, context: &mut PanelContext, is_exporting: bool) {
        if !self.is_open() || context.user_state.picker.is_open() {
            return;
        }
        let state = if is_exporting {
            DialogState::of_modal(ctx, "exporting", |ui| offer_to_stop_export(ui, context))
        } else if context.project.has_unsaved_changes() {
            DialogState::of_modal(ctx, "unsaved", |ui| self.offer_to_save(ui, context))
        } else {
            return self.close_scene(context);
        };
        if state == DialogState::Closed {
            self.cancel();
        }
    }

    fn close_scene(&mut self, context: &mut PanelContext) {
        if let Some(close) = self.pending.take() {
            context.outbox.send(PanelCommand::Close(close));
        }
    }

    /// Returns whether Cancel was clicked.
    fn offer_to_save(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        ui.strong(tr!(ui, "Save the changes to {file}?", file = context.project.document().name()));
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            if ui.button(tr!(ui, "Save")).clicked() {
                context.outbox.send(MenuCommand::Save);
            }
            if ui.button(tr!(ui, "Don't save")).clicked() {
                self.close_scene(context);
            }
            ui.button(tr!(ui, "Cancel")).clicked()
        });
        buttons.inner
    }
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
