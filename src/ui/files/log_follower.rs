//! Reads a followed log again whenever it changes.
//!
//! It polls, because Windows and network drives send no event while the game keeps the file open. The
//! project never asks for these readings, so nothing that waits for its files waits for them.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use egui::Context;

use crate::base::problem::{Problem, Result};
use crate::project::{LinkedFile, LoadedAsset, Project};
use crate::ui::shell::notices::Notices;
use crate::wording::warn_of_unknown_names;

const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// Each reading costs the window as much as an edit does, so it rests for this long after one.
const REST: Duration = Duration::from_millis(100);

/// The newest reading that the window has not taken. The thread ends once this is dropped.
type NewestReading = Mutex<Option<Result<LoadedAsset>>>;

pub struct LogFollower {
    file: LinkedFile,
    newest: Arc<NewestReading>,
    /// The warnings that have been shown, without their numbers, which grow with the log.
    told: HashSet<String>,
    failure: Option<Problem>,
}

impl LogFollower {
    /// Starts, feeds or ends the follower of whichever log the project follows.
    pub fn update(
        slot: &mut Option<Self>,
        ctx: &Context,
        project: &mut Project,
        notices: &mut Notices,
    ) {
        let file = project.linked_files().iter().find(|file| file.is_followed_log());
        slot.take_if(|follower| Some(&follower.file) != file);
        let Some(file) = file else { return };
        // The first reading is the loader's, which takes back a link that fails.
        if slot.is_none() && project.wanted_file().is_none() {
            *slot = Some(Self::start(ctx, file));
        }
        if let Some(follower) = slot {
            follower.deliver(ctx, project, notices);
        }
    }

    fn start(ctx: &Context, file: &LinkedFile) -> Self {
        let newest = Arc::default();
        let (ctx, watched, slot) = (ctx.clone(), file.clone(), Arc::downgrade(&newest));
        thread::spawn(move || keep_reading(&ctx, &watched, &slot));
        Self { file: file.clone(), newest, told: HashSet::new(), failure: None }
    }

    fn deliver(&mut self, ctx: &Context, project: &mut Project, notices: &mut Notices) {
        let newest = self.newest.lock().unwrap_or_else(PoisonError::into_inner).take();
        match newest {
            Some(Ok(asset)) => {
                if self.failure.take().is_some() {
                    notices.forget(&self.file.path);
                    self.told.clear();
                }
                let mut warnings = asset.warnings.clone();
                project.receive_file(&self.file, asset);
                warnings.extend(warn_of_unknown_names(
                    project.preview().unknown_names(),
                    project.scene(),
                ));
                warnings
                    .retain(|it| self.told.insert(it.to_string().replace(char::is_numeric, "")));
                notices.warn_of_all(warnings.iter());
                ctx.request_repaint();
            }
            Some(Err(problem)) if self.failure.as_ref() != Some(&problem) => {
                notices.forget(&self.file.path);
                notices.error(self.failure.insert(problem));
            }
            Some(Err(_)) | None => {}
        }
    }
}

fn keep_reading(ctx: &Context, file: &LinkedFile, newest: &Weak<NewestReading>) {
    let mut last_seen = None;
    while let Some(newest) = newest.upgrade() {
        let seen = Some(file.path.metadata().ok().map(|it| (it.len(), it.modified().ok())));
        let mut rest = POLL_INTERVAL;
        if std::mem::replace(&mut last_seen, seen) != seen {
            let reading = file.load_live(&Default::default(), &Default::default());
            *newest.lock().unwrap_or_else(PoisonError::into_inner) = Some(reading);
            ctx.request_repaint();
            rest = REST;
        }
        drop(newest);
        thread::sleep(rest);
    }
}
