//! Following the scene's file and its links when something else changes them.

use egui::{Context, Panel, RichText, Ui};

use super::App;
use crate::base::language::tr;
use crate::base::watch::{FileWatch, SETTLES};
use crate::project::{LinkedFile, OutsideChange};
use crate::ui::widgets::theme;

#[derive(Default)]
pub struct Outside {
    watch: Option<FileWatch>,
}

impl App {
    pub(super) fn follow_files(&mut self, ctx: &Context) {
        let scene_file = self.project.document().path().map(std::path::Path::to_owned);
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
        self.project.reload_files(|link| changed.contains(&link.path));
        if scene_file.is_some_and(|path| changed.contains(&path)) {
            self.reread_scene();
        }
    }

    /// Takes the file's new contents, unless that would replace unsaved edits.
    pub(super) fn reread_scene(&mut self) {
        self.project.look_for_outside_change();
        if !self.has_unsaved_changes() {
            self.take_from_disk(true);
        }
    }

    fn take_from_disk(&mut self, with_values: bool) {
        if self.with_project(|project| {
            if with_values { project.take_outside_change() } else { project.keep_own_values() }
        }) {
            self.project.document().path().iter().for_each(|path| self.notices.forget(path));
            self.notices.warn_of_all(self.project.warnings().iter().chain(self.project.bad_cues()));
        }
    }

    pub(super) fn disk_banner(&mut self, ui: &mut Ui) {
        let Some(on_disk) = self.project.outside_change() else { return };
        let (name, is_broken) = (self.file_name(), matches!(on_disk, OutsideChange::Broken(_)));
        let text = match on_disk {
            OutsideChange::Newer(_) => {
                tr!(ui, "{name} was changed outside, and you have unsaved edits.", name)
            }
            OutsideChange::Broken(problem) => {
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
                        .project
                        .document()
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
