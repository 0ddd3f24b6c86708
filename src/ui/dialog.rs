//! Questions that come up over the window and go once they are answered.

use egui::Context;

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
