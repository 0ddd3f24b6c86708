//! Opening and saving scenes, and asking before unsaved work would be lost.

use std::path::{Path, PathBuf};

use egui::{Context, Id};

use super::{App, Workspace};
use crate::base::files;
use crate::base::language::{Translator, text, tr};
use crate::base::problem::{Problem, Result};
use crate::scene::{Document, Example, Opened};
use crate::ui::widgets::picker::{self, Question};

const EXTENSIONS: &[&str] = &["toml"];

/// A way of leaving the open scene.
#[derive(Clone, Debug, PartialEq)]
pub enum PendingClose {
    Open(PathBuf),
    Example(Example),
    /// For the work that a crash left behind.
    Recover,
    Quit,
}

impl App {
    pub fn has_unsaved_changes(&self) -> bool {
        self.project.has_unsaved_changes()
    }

    pub(super) fn file_name(&self) -> String {
        self.user_state.language().translate(self.project.document().name())
    }

    pub(super) fn ask_what_to_open(&self, ctx: &Context) {
        Question::open(Id::unique("open"), tr!(ctx, "Open a scene"), EXTENSIONS).ask(ctx);
    }

    pub(super) fn ask_where_to_save(&self, ctx: &Context) {
        let name = self.project.document().path().map_or("scene.toml".into(), files::name_of);
        Question::save(Id::unique("save"), tr!(ctx, "Save the scene as"), EXTENSIONS, &name)
            .ask(ctx);
    }

    pub(super) fn save(&mut self, ctx: &Context) {
        match self.project.document().path().map(Path::to_owned) {
            Some(path) => self.save_to(&path),
            None => self.ask_where_to_save(ctx),
        }
    }

    fn save_to(&mut self, path: &Path) {
        if self.project.document().path() == Some(path) && path.exists() {
            self.project.look_for_outside_change();
            if self.project.outside_change().is_some() {
                self.departure = None;
                return self.notices.warn(&Problem::new(text!("is not saved yet, because it was changed outside; choose above which to keep")).in_file(path));
            }
        }
        self.write_scene(path);
    }

    pub(super) fn write_scene(&mut self, path: &Path) {
        self.notices.forget(path);
        match self.with_project(|project| project.save(path)) {
            Ok(()) => {
                self.user_state.preferences.remember(path);
            }
            Err(problem) => {
                self.notices.error(&problem);
                self.departure = None;
            }
        }
    }

    /// Leaves as soon as nothing is unsaved, asking first if something is.
    pub(super) fn depart(&mut self, departure: PendingClose) {
        self.departure = Some(departure);
    }

    pub(super) fn file_dialogs(&mut self, ctx: &Context) {
        self.user_state.picker.show(ctx, self.project.document().path().and_then(Path::parent));
        if let Some(path) = picker::answer(ctx, Id::unique("save")) {
            self.save_to(&path);
        }
        if let Some(path) = picker::answer(ctx, Id::unique("open")) {
            self.depart(PendingClose::Open(path));
        }
    }

    pub(super) fn try_to_depart(&mut self, ctx: &Context) {
        if self.departure.is_some()
            && !self.user_state.picker.is_open()
            && self.exports_are_done(ctx)
            && (!self.has_unsaved_changes() || self.ask_to_save(ctx))
        {
            match self.departure.take() {
                Some(PendingClose::Open(path)) => _ = self.open(Document::open(Some(&path), &[])),
                Some(PendingClose::Recover) => self.recover(),
                Some(PendingClose::Example(example)) => {
                    self.open(Document::example(example));
                    if example != Example::DEMO {
                        self.workspace = Workspace::Sequence;
                    }
                }
                Some(PendingClose::Quit) => self.has_quit = true,
                None => {}
            }
            ctx.request_repaint();
        }
    }

    /// While one is not, offers to stop it.
    fn exports_are_done(&mut self, ctx: &Context) -> bool {
        if self.export.is_none() && !self.clips.is_filming() {
            return true;
        }
        let modal = egui::Modal::new(Id::unique("exporting")).show(ctx, |ui| {
            ui.strong(tr!(ui, "Waiting for the export to finish."));
            ui.horizontal(|ui| {
                [tr!(ui, "Stop the export"), tr!(ui, "Cancel")]
                    .map(|title| ui.button(title).clicked())
            })
            .inner
        });
        if modal.inner[0] {
            self.export = None;
            self.clips.stop();
        } else if modal.inner[1] || modal.should_close() {
            self.departure = None;
        }
        false
    }

    /// Returns whether the user chose to drop the changes.
    fn ask_to_save(&mut self, ctx: &Context) -> bool {
        let modal = egui::Modal::new(Id::unique("unsaved")).show(ctx, |ui| {
            ui.strong(tr!(ui, "Save the changes to {file}?", file = self.file_name()));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                [tr!(ui, "Save"), tr!(ui, "Don't save"), tr!(ui, "Cancel")]
                    .map(|title| ui.button(title).clicked())
            })
            .inner
        });
        let [save, discard, cancel] = modal.inner;
        if save {
            self.save(ctx);
            ctx.request_repaint();
        } else if cancel || modal.should_close() {
            self.departure = None;
        }
        discard
    }

    /// Returns whether it did.
    pub(super) fn open(&mut self, opened: Result<Opened>) -> bool {
        let Ok(opened) = opened.inspect_err(|problem| self.notices.error(problem)) else {
            return false;
        };
        self.user_state.autosave.discard();
        *self = Self::with_user_state(
            crate::project::Project::new(opened, crate::project::FileNeeds::Everything),
            std::mem::take(&mut self.user_state),
        );
        true
    }
}
