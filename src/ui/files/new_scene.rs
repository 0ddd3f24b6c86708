//! The one question that a new scene asks, because every photo is framed by the answer.

use egui::Context;

use crate::base::language::{text, tr};
use crate::scene::Example;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::widgets::{note, theme};

const WIDTH: f32 = 420.0;

pub struct NewSceneDialog;

impl Dialog for NewSceneDialog {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        DialogState::of_modal(ctx, "new scene", |ui| {
            ui.set_width(WIDTH);
            ui.strong(tr!(ui, "Which engine does your game use?"));
            note(
                ui,
                text!(
                    "They frame wide and narrow screens differently. A project that was upgraded may have kept its older rule. You can change it later, as Axis rule under Screens."
                ),
            );
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| {
                let choices = [
                    (ui.add(theme::main_button(tr!(ui, "Unreal 5.3 or later"))), Example::NEW),
                    (ui.button(tr!(ui, "Unreal 5.2 or earlier")), Example::NEW_BEFORE_5_3),
                ];
                let chosen = choices.into_iter().find(|(button, _)| button.clicked());
                if let Some((_, example)) = chosen {
                    context.outbox.send(PanelCommand::AskToClose(PendingClose::Example(example)));
                }
                ui.button(tr!(ui, "Cancel")).clicked() || chosen.is_some()
            });
            buttons.inner
        })
    }
}
