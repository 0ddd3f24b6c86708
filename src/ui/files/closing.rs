//! The questions that stand between leaving a scene and losing work.

use egui::{Context, Id, Modal};

use crate::base::language::tr;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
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
        if is_exporting {
            self.offer_to_stop_export(ctx, context);
        } else if context.project.has_unsaved_changes() {
            self.offer_to_save(ctx, context);
        } else {
            self.close_scene(context);
        }
    }

    fn close_scene(&mut self, context: &mut PanelContext) {
        if let Some(close) = self.pending.take() {
            context.outbox.send(PanelCommand::Close(close));
        }
    }

    fn offer_to_stop_export(&mut self, ctx: &Context, context: &mut PanelContext) {
        let modal = Modal::new(Id::unique("exporting")).show(ctx, |ui| {
            ui.strong(tr!(ui, "Waiting for the export to finish."));
            ui.horizontal(|ui| {
                if ui.button(tr!(ui, "Stop the export")).clicked() {
                    context.outbox.send(PanelCommand::CancelExports);
                }
                if ui.button(tr!(ui, "Cancel")).clicked() {
                    self.cancel();
                }
            });
        });
        if modal.should_close() {
            self.cancel();
        }
    }

    fn offer_to_save(&mut self, ctx: &Context, context: &mut PanelContext) {
        let modal = Modal::new(Id::unique("unsaved")).show(ctx, |ui| {
            let file = context.project.document().name();
            ui.strong(tr!(ui, "Save the changes to {file}?", file));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                if ui.button(tr!(ui, "Save")).clicked() {
                    context.outbox.send(MenuCommand::Save);
                }
                if ui.button(tr!(ui, "Don't save")).clicked() {
                    self.close_scene(context);
                }
                if ui.button(tr!(ui, "Cancel")).clicked() {
                    self.cancel();
                }
            });
        });
        if modal.should_close() {
            self.cancel();
        }
    }
}
