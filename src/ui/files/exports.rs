//! Exporting the hand-off and the review page, once their places have been chosen.

use std::path::Path;

use egui::Context;

use super::export_task::{ExportOutcome, ExportTask};
use super::game_updater;
use super::review_dialog::ReviewChoices;
use crate::base::language::{Translator, text, tr};
use crate::base::output::OutputFile;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::checks::{Scope, Verdict};
use crate::export::handoff::Handoff;
use crate::export::review::Review;
use crate::formats::unreal::DEFAULT_TOLERANCE;
use crate::project::Project;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::widgets::Question;

const HANDOFF_QUESTION: &str = "export the hand-off";
const REVIEW_QUESTION: &str = "export a review";

pub fn where_to_hand_off(ctx: &Context) -> Question {
    Question::open(HANDOFF_QUESTION, tr!(ctx, "Choose a folder for the hand-off"), &[])
}

pub fn where_to_put_review(ctx: &Context) -> Question {
    Question::save(REVIEW_QUESTION, tr!(ctx, "Export a review"), &["html"], "review.html")
}

/// Starts whichever of them a place has just been chosen for. A review compares with the pinned state.
pub fn start_chosen(
    ctx: &Context,
    context: &PanelContext,
    review_choices: &ReviewChoices,
    task: &mut ExportTask,
) {
    if let Some(folder) = context.widgets.chosen_file(game_updater::FOLDER_QUESTION) {
        context.outbox.send(PanelCommand::UpdateGameIn(folder));
    }
    if let Some(folder) = context.widgets.chosen_file(HANDOFF_QUESTION) {
        context.outbox.send(PanelCommand::RememberHandoffFolder(folder.clone()));
        let project = context.project.clone();
        task.start(context.outbox, move |progress| hand_off(&project, &folder, progress));
    }
    if let Some(path) = context.widgets.chosen_file(REVIEW_QUESTION) {
        let project = context.project.clone();
        let review = Review::new(&project, context.viewport.pinned.clone(), ctx.language());
        let ReviewChoices { parts, note } = review_choices.clone();
        task.start(context.outbox, move |progress| {
            let file = OutputFile::new(&path, Review::FILE, &project.files_read())?;
            let (mut review, mut renderer) = (review?, None);
            review.note = note;
            let verdict = Verdict::judge_after(
                &[],
                Scope { parts, ..Scope::of(project.preview()) },
                &mut renderer,
                progress,
            )?;
            let warnings = review.write(&verdict, &file, &mut renderer, progress)?;
            Ok((text!("The review is in {path}", path), warnings))
        });
    }
}

fn hand_off(project: &Project, folder: &Path, progress: &Progress) -> Result<ExportOutcome> {
    let preview = project.preview();
    // A body table that cannot be used would hand off the wrong sizes.
    preview.scene.table_bodies()?;
    let handoff = Handoff::new(preview, DEFAULT_TOLERANCE, progress)?;
    let left_over = handoff.write(folder, &project.files_read(), progress)?;
    Ok((text!("The hand-off is in {folder}", folder), [handoff.warnings, left_over].concat()))
}
