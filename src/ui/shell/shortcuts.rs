//! Turns key presses into menu commands.

use egui::{Context, Event, Key, Modifiers};

use crate::ui::context::PanelContext;
use crate::ui::menu_command::MenuCommand;

/// Takes the shortcuts out of this pass's input, and sends their commands.
pub fn take(ctx: &Context, context: &mut PanelContext) {
    let is_typing = ctx.text_edit_focused();
    for command in MenuCommand::all() {
        let (_, shortcuts) = command.title_and_shortcuts();
        if (!is_typing || command.works_while_typing())
            && context.can_run(command)
            && shortcuts.iter().any(|&(modifiers, key)| take_key(ctx, modifiers, key))
        {
            context.outbox.send(command);
        }
    }
}

/// The modifiers must match exactly, as egui alone would let Ctrl+Shift+S pass for Ctrl+S.
fn take_key(ctx: &Context, wanted_modifiers: Modifiers, wanted_key: Key) -> bool {
    let is_wanted = |event: &Event| match event {
        Event::Key { key, modifiers, .. } => {
            *key == wanted_key && modifiers.matches_exact(wanted_modifiers)
        }
        _ => false,
    };
    ctx.input_mut(|input| {
        input.events.iter().any(is_wanted) && input.consume_key(wanted_modifiers, wanted_key)
    })
}
