//! Opening and saving scenes, and asking before unsaved work would be lost.

use std::path::{Path, PathBuf};

use egui::{Context, Id};

use super::picker::{self, Question};
use super::{App, Workspace};
use crate::files;
use crate::problem::{Problem, Result};
use crate::scene::{Document, Example, Opened};

const EXTENSIONS: &[&str] = &["toml"];

/// A way of leaving the open scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    Open(PathBuf),
    Example(Example),
    Quit,
}

impl App {
    pub fn has_unsaved_changes(&self) -> bool {
        self.scene != *self.document.saved()
    }

    pub(super) fn file_name(&self) -> String {
        self.document.name()
    }

    pub(super) fn ask_what_to_open(&self, ctx: &Context) {
        Question::open(Id::unique("open"), "Open a scene", EXTENSIONS).ask(ctx);
    }

    pub(super) fn ask_where_to_save(&self, ctx: &Context) {
        let name = self.document.path().map_or("scene.toml".into(), files::name_of);
        Question::save(Id::unique("save"), "Save the scene as", EXTENSIONS, &name).ask(ctx);
    }

    pub(super) fn save(&mut self, ctx: &Context) {
        match self.document.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path),
            None => self.ask_where_to_save(ctx),
        }
    }

    fn save_to(&mut self, path: &Path) {
        if let Err(problem) = self.document.save(&self.scene, path) {
            self.notices.error(&problem);
            self.departure = None;
        }
    }

    /// Leaves as soon as nothing is unsaved, asking first if something is.
    pub(super) fn depart(&mut self, departure: Departure) {
        self.departure = Some(departure);
    }

    /// A scene is opened, and a hit log is played.
    pub(super) fn take_dropped_files(&mut self, ctx: &Context) {
        let paths: Vec<_> = ctx.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        for path in paths {
            if files::has_extension(&path, EXTENSIONS) {
                self.depart(Departure::Open(path));
            } else if files::has_extension(&path, &["csv", "tsv", "txt", "log", "xlsx"]) {
                (self.scene.hits.log, self.workspace) = (Some(path), Workspace::Popups);
            } else {
                self.notices.warn(&Problem::new("only scenes and hit logs can be dropped; choose other files in the inspector").in_file(&path));
            }
        }
    }

    pub(super) fn file_dialogs(&mut self, ctx: &Context) {
        self.picker.show(ctx, self.document.path().and_then(Path::parent));
        if let Some(path) = picker::answer(ctx, Id::unique("save")) {
            self.save_to(&path);
        }
        if let Some(path) = picker::answer(ctx, Id::unique("open")) {
            self.depart(Departure::Open(path));
        }
        if self.departure.is_some()
            && !self.picker.is_open()
            && (!self.has_unsaved_changes() || self.ask_to_save(ctx))
        {
            match self.departure.take() {
                Some(Departure::Open(path)) => self.open(Document::open(Some(&path), &[])),
                Some(Departure::Example(example)) => {
                    self.open(Document::example(example));
                    if example != Example::DEMO {
                        self.workspace = Workspace::Sequence;
                    }
                }
                Some(Departure::Quit) => self.has_quit = true,
                None => {}
            }
            ctx.request_repaint();
        }
    }

    /// Returns whether the user chose to drop the changes.
    fn ask_to_save(&mut self, ctx: &Context) -> bool {
        let modal = egui::Modal::new(Id::unique("unsaved")).show(ctx, |ui| {
            ui.strong(format!("Save the changes to {}?", self.file_name()));
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                ["Save", "Don't save", "Cancel"].map(|title| ui.button(title).clicked())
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

    fn open(&mut self, opened: Result<Opened>) {
        match opened {
            Ok(opened) => {
                let (picker, workspace) = (std::mem::take(&mut self.picker), self.workspace);
                *self = Self { picker, workspace, stats: self.stats.clone(), ..Self::new(opened) };
            }
            Err(problem) => self.notices.error(&problem),
        }
    }
}
