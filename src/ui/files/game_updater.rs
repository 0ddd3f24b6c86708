//! Keeps a running game up to date, by replacing the hand-off's data after each edit.

use std::path::{Path, PathBuf};

use egui::Context;

use crate::base::language::tr;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::export::handoff::Handoff;
use crate::project::{Preview, Project};
use crate::ui::background::Task;
use crate::ui::shell::deadline::Deadline;
use crate::ui::shell::notices::Notices;
use crate::ui::widgets::Question;

pub const FOLDER_QUESTION: &str = "keep the game up to date";

/// A drag is written at most this often.
const GATHER_SECS: f64 = 0.15;
/// How soon it tries again after a failure, since the game or the user may have let go of the file.
const RETRY_SECS: f64 = 2.0;

pub fn where_the_game_is(ctx: &Context) -> Question {
    Question::open(
        FOLDER_QUESTION,
        tr!(ctx, "Choose the hand-off's folder, which the game reads"),
        &[],
    )
}

pub struct GameUpdater {
    pub folder: PathBuf,
    /// Why the game lacks the last edit, if it does.
    pub trouble: Option<Problem>,
    /// What the data was last made from.
    written: Option<Shared<Preview>>,
    /// There is one at a time, and the next takes in every edit that was made meanwhile.
    task: Option<Task<Option<Problem>>>,
    gathering: Deadline,
    retry: Deadline,
}

impl GameUpdater {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            trouble: None,
            written: None,
            task: None,
            gathering: Deadline::default(),
            retry: Deadline::default(),
        }
    }

    pub fn update(
        &mut self,
        ctx: &Context,
        project: &Project,
        is_exporting: bool,
        notices: &mut Notices,
    ) {
        if let Some(outcome) = Task::take_finished(&mut self.task, ctx) {
            let trouble = outcome.unwrap_or_else(Some);
            if trouble != self.trouble {
                self.trouble.iter().for_each(|old| notices.retract(old));
                trouble.iter().for_each(|trouble| notices.warn(trouble));
                self.trouble = trouble;
            }
        }
        // An export writes the data as it was when the export began.
        if is_exporting
            || self.retry.is_reached(ctx, self.trouble.is_some() && self.task.is_none(), RETRY_SECS)
        {
            self.written = None;
        }
        let preview = Preview::own(project.preview());
        let is_behind = !self.written.as_ref().is_some_and(|it| has_same_data(it, preview));
        let can_start = self.task.is_none() && !is_exporting && project.wanted_file().is_none();
        if self.gathering.is_reached(ctx, is_behind && can_start, GATHER_SECS) {
            self.written = Some(preview.clone());
            let (project, folder) = (project.clone(), self.folder.clone());
            self.task = Some(Task::start(move |progress| write(&project, &folder, progress)));
            ctx.request_repaint();
        }
    }
}

/// A followed log gives a new preview with every hit, and that is no edit.
fn has_same_data(a: &Shared<Preview>, b: &Shared<Preview>) -> bool {
    let log_of = |preview: &Preview| preview.hit_log.clone().filter(|log| !log.is_live);
    let have_same_variants = || {
        a.variants.len() == b.variants.len()
            && a.variants.iter().zip(&b.variants).all(|(a, b)| has_same_data(a, b))
    };
    a == b
        || ((&a.scene, &a.levels, &a.art, &a.variant, log_of(a))
            == (&b.scene, &b.levels, &b.art, &b.variant, log_of(b))
            && have_same_variants())
}

fn write(project: &Project, folder: &Path, progress: &Progress) -> Result<Option<Problem>> {
    let preview = Preview::own(project.preview());
    // A body table that cannot be used would hand off the wrong sizes.
    preview.scene.table_bodies()?;
    Handoff::of_data(preview)?.write_data(folder, &project.files_read(), progress)
}
