//! Exporting the hand-off.

use std::path::PathBuf;

use egui::{Context, Id, Ui};

use crate::base::language::{text, tr};
use crate::base::problem::Problem;
use crate::export::handoff::Handoff;
use crate::formats::unreal::DEFAULT_TOLERANCE;
use crate::ui::background::Task;
use crate::ui::context::PanelContext;
use crate::ui::widgets::picker::{self, Question};

const FOLDER_QUESTION: &str = "export the hand-off";

pub fn ask_where_to_export(ctx: &Context) {
    let title = tr!(ctx, "Choose a folder for the hand-off");
    Question::open(Id::unique(FOLDER_QUESTION), title, &[]).ask(ctx);
}

struct WrittenHandoff {
    folder: PathBuf,
    warnings: Vec<Problem>,
}

#[derive(Default)]
pub struct HandoffExport {
    task: Option<Task<WrittenHandoff>>,
}

impl HandoffExport {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        self.task.take_if(|task| task.show_progress(ui, tr!(ui, "Exporting")));
    }

    /// Starts when a folder has been chosen, and tells of the outcome.
    pub fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        if let Some(folder) = picker::answer(ctx, Id::unique(FOLDER_QUESTION)) {
            let project = context.project.clone();
            self.task = Some(Task::start(move |progress| {
                let preview = project.preview();
                // A body table that cannot be used would hand off the wrong sizes.
                preview.scene.table_bodies()?;
                let handoff = Handoff::new(preview, DEFAULT_TOLERANCE, progress)?;
                let left_over = handoff.write(&folder, &project.files_read(), progress)?;
                Ok(WrittenHandoff { folder, warnings: [handoff.warnings, left_over].concat() })
            }));
        }
        if let Some(result) = Task::take_finished(&mut self.task, ctx)
            && let Some(WrittenHandoff { folder, warnings }) = context.outbox.report(result)
        {
            for warning in warnings {
                context.outbox.warn(warning);
            }
            context.outbox.tell(text!("The hand-off is in {folder}", folder));
        }
    }
}
