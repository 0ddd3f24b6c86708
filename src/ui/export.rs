//! Writing the hand-off from the window.

use std::path::PathBuf;

use egui::{Context, Id};

use super::App;
use super::task::Task;
use crate::base::language::{text, tr};
use crate::base::problem::Problem;
use crate::export::handoff::Handoff;
use crate::formats::unreal::DEFAULT_TOLERANCE;
use crate::ui::widgets::picker::{self, Question};

/// The folder that was written, and what it left in doubt.
pub type Outcome = (PathBuf, Vec<Problem>);

impl App {
    pub(super) fn ask_where_to_export(&self, ctx: &Context) {
        Question::open(Id::unique("export"), tr!(ctx, "Choose a folder for the hand-off"), &[])
            .ask(ctx);
    }

    pub(super) fn poll_export(&mut self, ctx: &Context) {
        if let Some(folder) = picker::answer(ctx, Id::unique("export")) {
            let preview = self.preview.clone();
            self.export = Some(Task::start(move |progress| {
                preview.scene.table_bodies()?;

                let handoff = Handoff::new(&preview, DEFAULT_TOLERANCE, progress)?;
                handoff.write(&folder, &preview).map(|()| (folder, handoff.warnings))
            }));
        }
        if let Some((folder, warnings)) = Task::finish(&mut self.export, ctx, &mut self.notices) {
            warnings.iter().for_each(|warning| self.notices.warn(warning));
            self.notices.tell(text!("The hand-off is in {folder}", folder = folder));
            ctx.request_repaint();
        }
    }
}
