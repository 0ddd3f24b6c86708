//! Opening and saving the scene's own file.

use egui::Context;

use crate::base::files;
use crate::base::language::tr;
use crate::project::Project;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
use crate::ui::shell::notices::Notices;
use crate::ui::user_state::UserState;
use crate::ui::widgets::Question;

const EXTENSIONS: &[&str] = &["toml"];
const OPEN_QUESTION: &str = "open the scene";
const SAVE_QUESTION: &str = "save the scene";

pub fn what_to_open(ctx: &Context) -> Question {
    Question::open(OPEN_QUESTION, tr!(ctx, "Open a scene"), EXTENSIONS)
}

pub fn where_to_save(ctx: &Context, project: &Project) -> Question {
    let name = project.document().path().map_or("scene.toml".into(), files::name_of);
    Question::save(SAVE_QUESTION, tr!(ctx, "Save the scene as"), EXTENSIONS, &name)
}

/// Acts on the answers to those two questions.
pub fn take_chosen_files(context: &PanelContext) {
    if let Some(path) = context.widgets.chosen_file(SAVE_QUESTION) {
        context.outbox.send(PanelCommand::SaveTo(path));
    }
    if let Some(path) = context.widgets.chosen_file(OPEN_QUESTION) {
        context.outbox.send(PanelCommand::AskToClose(PendingClose::Open(path)));
    }
}

/// Puts a newly opened scene in the log and among the recent files, and shows its warnings.
pub fn announce_opened(project: &Project, user_state: &mut UserState, notices: &mut Notices) {
    match project.document().path() {
        Some(path) => {
            log::info!("opened {}", path.display());
            user_state.preferences.remember(path);
        }
        None => log::info!("opened {}, which has no file", project.document().name().english()),
    }
    notices.warn_of_all(project.warnings().iter().chain(project.bad_cues()));
}
