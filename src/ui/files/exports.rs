//! Exporting the hand-off and the review page, each of which is one question and then one long task.

use std::path::Path;

use egui::{Context, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::export::handoff::Handoff;
use crate::export::review::Review;
use crate::export::scene_check::SceneCheck;
use crate::formats::unreal::DEFAULT_TOLERANCE;
use crate::project::{Preview, Project};
use crate::ui::background::Task;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::picker::Question;

const HANDOFF_QUESTION: &str = "export the hand-off";
const REVIEW_QUESTION: &str = "export a review";

pub fn where_to_hand_off(ctx: &Context) -> Question {
    Question::open(HANDOFF_QUESTION, tr!(ctx, "Choose a folder for the hand-off"), &[])
}

pub fn where_to_put_review(ctx: &Context) -> Question {
    Question::save(REVIEW_QUESTION, tr!(ctx, "Export a review"), &["html"], "review.html")
}

struct FinishedExport {
    news: Text,
    warnings: Vec<Problem>,
}

#[derive(Default)]
pub struct Exports {
    task: Option<Task<FinishedExport>>,
}

impl Exports {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        self.task.take_if(|task| task.show_progress(ui, tr!(ui, "Exporting")));
    }

    /// Starts when a place has been chosen, and tells of the outcome. A review compares with `pinned`.
    pub fn update(
        &mut self,
        ctx: &Context,
        context: &mut PanelContext,
        pinned: Option<&Shared<Preview>>,
    ) {
        if let Some(folder) = context.widgets.chosen_file(HANDOFF_QUESTION) {
            context.outbox.send(PanelCommand::ForgetOutdatedNotices);
            let project = context.project.clone();
            self.task = Some(Task::start(move |progress| hand_off(&project, &folder, progress)));
        }
        if let Some(path) = context.widgets.chosen_file(REVIEW_QUESTION) {
            context.outbox.send(PanelCommand::ForgetOutdatedNotices);
            let project = context.project.clone();
            let review = Review::new(&project, pinned.cloned(), ctx.language());
            self.task = Some(Task::start(move |progress| {
                let file = Review::file(&path, &project.files_read())?;
                let warnings = review?.write(
                    &SceneCheck::of(project.preview(), progress)?,
                    &file,
                    progress,
                )?;
                Ok(FinishedExport { news: text!("The review is in {path}", path), warnings })
            }));
        }
        if let Some(result) = Task::take_finished(&mut self.task, ctx)
            && let Some(FinishedExport { news, warnings }) = context.outbox.report(result)
        {
            for warning in warnings {
                context.outbox.warn(warning);
            }
            context.outbox.tell(news);
        }
    }
}

fn hand_off(project: &Project, folder: &Path, progress: &Progress) -> Result<FinishedExport> {
    let preview = project.preview();
    // A body table that cannot be used would hand off the wrong sizes.
    preview.scene.table_bodies()?;
    let handoff = Handoff::new(preview, DEFAULT_TOLERANCE, progress)?;
    let left_over = handoff.write(folder, &project.files_read(), progress)?;
    Ok(FinishedExport {
        news: text!("The hand-off is in {folder}", folder),
        warnings: [handoff.warnings, left_over].concat(),
    })
}
