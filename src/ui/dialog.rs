//! Questions that come up over the window and go once they are answered.

use egui::{Context, Id, Modal, Ui};

use super::context::PanelContext;

/// Any panel opens one by sending [`super::command::PanelCommand::OpenDialog`]. Shortcuts rest while it is
/// open, and it is dropped with its state when it closes.
pub trait Dialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DialogState {
    Open,
    Closed,
}

impl DialogState {
    /// Shows a box over the window. `contents` returns whether the user is done, and Esc closes it too.
    pub fn of_modal(ctx: &Context, name: &str, contents: impl FnOnce(&mut Ui) -> bool) -> Self {
        let modal = Modal::new(Id::unique(name)).show(ctx, contents);
        if modal.inner || modal.should_close() { Self::Closed } else { Self::Open }
    }
}
