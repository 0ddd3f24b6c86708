//! The banner that leads a new user to the sweep.

use egui::{Panel, Ui};

use crate::base::language::tr;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;
use crate::ui::{MenuCommand, Workspace};

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let user_state = context.user_state;
    if !user_state.shows_first_hint() || user_state.preferences.workspace != Workspace::LineUp {
        return;
    }
    let hint = tr!(
        ui,
        "New here? This is one party on one screen. The sweep tries every party on every screen, and finds each flawed photo."
    );
    Panel::top("first hint").show(ui, |ui| {
        ui.add_space(6.0);
        ui.label(hint);
        ui.horizontal(|ui| {
            if ui.add(theme::main_button(tr!(ui, "Show me the sweep"))).clicked() {
                context.outbox.send(MenuCommand::ShowSweep);
            }
            if ui.button(tr!(ui, "No, thanks")).clicked() {
                context.outbox.send(PanelCommand::EndFirstHint);
            }
        });
        ui.add_space(4.0);
    });
}
