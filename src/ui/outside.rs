//! Following the scene's file and its links when something else changes them.

use egui::{Context, Panel, RichText, Ui};

use super::{App, theme};
use crate::base::language::{Translator, tr};
use crate::base::problem::Problem;
use crate::base::watch::{FileWatch, SETTLES};
use crate::project::LinkedFile;
use crate::scene::{Document, Opened};

/// The scene's file is no longer the one that was opened or saved.
pub enum OnDisk {
    Newer(Box<Opened>),
    Broken(Problem),
}

#[derive(Default)]
pub struct Outside {
    watch: Option<FileWatch>,
    pub on_disk: Option<OnDisk>,
}

impl App {
    pub(super) fn follow_files(&mut self, ctx: &Context) {
        let scene_file = self.document.path().map(std::path::Path::to_owned);
        let links = LinkedFile::all(&self.scene).into_iter().map(|link| link.path);
        let paths: Vec<_> = scene_file.iter().cloned().chain(links).collect();
        if paths.is_empty() && self.outside.watch.is_none() {
            return;
        }
        let woken = ctx.clone();
        let watch = self
            .outside
            .watch
            .get_or_insert_with(|| FileWatch::new(move || woken.request_repaint()));
        watch.follow(&paths);
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            watch.look_again();
        }
        let changed = watch.poll();
        if watch.is_settling() {
            ctx.request_repaint_after(SETTLES);
        }
        if changed.is_empty() {
            return;
        }
        self.loader.reload(&self.scene, |link| changed.contains(&link.path));
        if scene_file.is_some_and(|path| changed.contains(&path)) {
            self.reread_scene();
        }
    }

    /// Takes the file's new contents, unless that would replace unsaved edits.
    pub(super) fn reread_scene(&mut self) {
        self.look_at_disk();
        if !self.has_unsaved_changes() {
            self.take_from_disk(true);
        }
    }

    pub(super) fn look_at_disk(&mut self) {
        let changed = self.document.path().filter(|_| !self.document.is_on_disk());
        self.outside.on_disk = changed.map(|path| match Document::open(Some(path), &[]) {
            Ok(opened) => OnDisk::Newer(opened.into()),
            Err(problem) => OnDisk::Broken(problem),
        });
    }

    /// The file's text becomes the one that a save builds on, with or without its values.
    fn take_from_disk(&mut self, with_values: bool) {
        let newer = self.outside.on_disk.take_if(|on_disk| matches!(on_disk, OnDisk::Newer(_)));
        if let Some(OnDisk::Newer(opened)) = newer {
            let Opened { document, scene, warnings, bad_cues } = *opened;
            document.path().iter().for_each(|path| self.notices.forget(path));
            self.notices.warn_of_all(warnings.iter().chain(&bad_cues));
            self.document = document;
            if with_values {
                self.history.end_step(&self.scene);
                self.scene = scene;
                self.loader.keep_links_of(&self.scene);
            }
        }
    }

    pub(super) fn disk_banner(&mut self, ui: &mut Ui) {
        let Some(on_disk) = &self.outside.on_disk else { return };
        let (name, is_broken) = (self.file_name(), matches!(on_disk, OnDisk::Broken(_)));
        let text = match on_disk {
            OnDisk::Newer(_) => {
                tr!(ui, "{name} was changed outside, and you have unsaved edits.", name)
            }
            OnDisk::Broken(problem) => {
                tr!(
                    ui,
                    "The last good version is shown. {problem}",
                    problem = super::notices::brief(problem, ui.language())
                )
            }
        };
        Panel::top("on disk").show(ui, |ui| {
            ui.add_space(4.0);
            ui.label(RichText::new(text).color(if is_broken {
                theme::BAD
            } else {
                theme::CAUTION
            }));
            ui.horizontal(|ui| {
                if is_broken {
                    if let Some(path) = self
                        .document
                        .path()
                        .map(std::path::Path::to_owned)
                        .filter(|_| ui.button(tr!(ui, "Save mine over it")).clicked())
                    {
                        self.write_scene(&path);
                    }
                    return;
                }
                if ui
                    .button(tr!(ui, "Load the file"))
                    .on_hover_text(tr!(ui, "Undo brings your edits back."))
                    .clicked()
                {
                    self.take_from_disk(true);
                }
                if ui
                    .button(tr!(ui, "Keep mine"))
                    .on_hover_text(tr!(ui, "The next save replaces the file's values."))
                    .clicked()
                {
                    self.take_from_disk(false);
                }
            });
            ui.add_space(4.0);
        });
    }
}
