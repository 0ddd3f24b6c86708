//! What this program is and what it runs on, for the About box and for a bug report.

use egui::Context;

use super::notices::Notices;
use crate::base::language::tr;
use crate::base::log_file;
use crate::project::Project;
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::menu_command::MenuCommand;
use crate::ui::user_state::UserState;
use crate::ui::widgets::readout;

const WIDTH: f32 = 420.0;

pub struct About;

impl Dialog for About {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        DialogState::of_modal(ctx, "about", |ui| {
            ui.set_width(WIDTH);
            ui.heading("Curtain Call");
            ui.label(tr!(ui, "Previews the end of a co-op dungeon run, with no game build."));
            ui.add_space(8.0);
            readout(ui, tr!(ui, "Version"), log_file::version_and_system());
            readout(ui, tr!(ui, "Graphics"), &context.user_state.stats.adapter);
            readout(ui, tr!(ui, "Log"), log_path(context.user_state));
            readout(ui, tr!(ui, "Licence"), env!("CARGO_PKG_LICENSE"));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                let copies = ui.button(tr!(ui, "Copy details for a bug report")).clicked();
                if copies {
                    context.outbox.send(MenuCommand::CopyBugReport);
                }
                ui.button(tr!(ui, "Close")).clicked() || copies
            })
            .inner
        })
    }
}

fn log_path(user_state: &UserState) -> String {
    user_state
        .folder()
        .map(|folder| log_file::path_in(folder).display().to_string())
        .unwrap_or_default()
}

/// It is in English, and has none of the scene's values, which may be a studio's secret.
pub fn bug_report(project: &Project, user_state: &UserState, notices: &Notices) -> String {
    let preferences = &user_state.preferences;
    let facts = [
        format!("Curtain Call {}", log_file::version_and_system()),
        format!("Graphics: {}", user_state.stats.adapter),
        format!(
            "Interface: {:?}, {:?}, at scale {}",
            preferences.workspace,
            user_state.language(),
            preferences.scale
        ),
        format!(
            "Scene: {}, with {} linked files",
            project.document().name().english(),
            project.linked_files().len()
        ),
        format!("Log: {}", log_path(user_state)),
    ];
    let messages = notices.lines().map(|line| format!("Message: {line}"));
    facts.into_iter().chain(messages).map(|line| line + "\n").collect()
}
