//! Saving the open scene, and leaving it for another.

use std::path::Path;

use super::App;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::project::{FileNeeds, Project};
use crate::scene::{Document, Example, OpenedScene};
use crate::ui::command::PendingClose;
use crate::ui::files::watch;
use crate::ui::workspace::Workspace;

impl App {
    /// It first takes in what another program has changed in the file, and stops if that raises a question.
    pub(super) fn save_to(&mut self, path: &Path) {
        if self.project.document().path() == Some(path) && path.exists() {
            watch::reread_scene(&mut self.project, &mut self.panels.notices);
            if self.project.outside_change().is_some() {
                let advice =
                    text!("is not saved yet, because it was changed outside; choose which to keep");
                self.panels.notices.warn(&Problem::new(advice).in_file(path));
                self.panels.pending_close = None;
                return;
            }
        }
        self.save_over(path);
    }

    pub(super) fn save_over(&mut self, path: &Path) {
        self.panels.notices.forget(path);
        if self.panels.notices.report(self.project.save(path)).is_some() {
            log::info!("saved {}", path.display());
            self.user_state.preferences.remember(path);
        } else {
            self.panels.pending_close = None;
        }
    }

    pub(super) fn close_scene(&mut self, close: PendingClose) {
        match close {
            PendingClose::Open(path) => _ = self.replace_scene(Document::open(Some(&path), &[])),
            PendingClose::Example(example) => {
                self.replace_scene(self.user_state.open_example(example));
                if Example::RUNS.contains(&example) {
                    self.user_state.preferences.workspace = Workspace::Sequence;
                } else if example != Example::DEMO {
                    self.user_state.preferences.workspace = Workspace::LineUp;
                }
            }
            PendingClose::Recover => {
                if let Some(orphan) = self.user_state.orphans.pop()
                    && self.replace_scene(orphan.open())
                {
                    self.user_state.autosave.take_over(orphan);
                }
            }
            PendingClose::Quit => self.has_quit = true,
        }
    }

    /// Starts afresh with another scene. Returns whether it could be opened.
    fn replace_scene(&mut self, opened: Result<OpenedScene>) -> bool {
        let Some(opened) = self.panels.notices.report(opened) else { return false };
        self.user_state.autosave.discard();
        let user_state = std::mem::take(&mut self.user_state);
        *self = Self::new(Project::new(opened, FileNeeds::Everything), user_state);
        true
    }
}
