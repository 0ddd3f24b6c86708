//! Following the scene's file and its linked files when another program changes them.

use std::path::Path;

use egui::{Context, Event, Panel, Ui};

use crate::base::language::tr;
use crate::base::watch::FileWatch;
use crate::project::{OutsideChange, Project};
use crate::ui::command::{PanelCommand, WhoseValues};
use crate::ui::context::PanelContext;
use crate::ui::shell::notices::{Notices, without_folder};
use crate::ui::widgets::theme;

#[derive(Default)]
pub struct ProjectWatch {
    /// It needs a thread, so it starts only when there is a file to watch.
    watch: Option<FileWatch>,
}

impl ProjectWatch {
    pub fn update(&mut self, ctx: &Context, project: &mut Project, notices: &mut Notices) {
        let scene_file = project.document().path().map(Path::to_owned);
        let linked_files = project.linked_files().iter().flat_map(|file| file.paths().cloned());
        let paths: Vec<_> = scene_file.iter().cloned().chain(linked_files).collect();
        if paths.is_empty() && self.watch.is_none() {
            return;
        }
        let watch = self.watch.get_or_insert_with(|| {
            let ctx = ctx.clone();
            FileWatch::new(move || ctx.request_repaint())
        });
        watch.follow(&paths);
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            watch.look_again();
        }
        let changed = watch.poll();
        if changed.is_empty() {
            return;
        }
        project.reload_files(|file| file.paths().any(|path| changed.contains(path)));
        if scene_file.is_some_and(|path| changed.contains(&path)) {
            reread_scene(project, notices);
        }
    }
}

/// Takes the file's new contents, unless that would replace unsaved edits.
pub fn reread_scene(project: &mut Project, notices: &mut Notices) {
    project.look_for_outside_change();
    if !project.has_unsaved_changes() {
        settle(project, WhoseValues::File, notices);
    }
}

pub fn settle(project: &mut Project, choice: WhoseValues, notices: &mut Notices) {
    let was_newer = match choice {
        WhoseValues::File => project.take_outside_change(),
        WhoseValues::Mine => project.keep_own_values(),
    };
    if was_newer && let Some(path) = project.document().path() {
        log::info!("read the scene again from {}", path.display());
        notices.forget(path);
        notices.warn_of_all(project.warnings().iter().chain(project.bad_cues()));
    }
}

/// Asks what to do about a change that could not simply be taken.
pub fn show_banner(ui: &mut Ui, context: &mut PanelContext) {
    let Some(change) = context.project.outside_change() else { return };
    let document = context.project.document();
    Panel::bottom("outside change").show(ui, |ui| {
        ui.add_space(4.0);
        match change {
            OutsideChange::Newer(_) => {
                let name = document.name();
                let text = tr!(ui, "{name} was changed outside, and you have unsaved edits.", name);
                ui.colored_label(theme::CAUTION, text);
                ui.horizontal(|ui| choice_buttons(ui, context));
            }
            OutsideChange::Broken(problem) => {
                let problem = without_folder(problem);
                let text = tr!(ui, "The last good version is shown. {problem}", problem);
                ui.colored_label(theme::BAD, text);
                if let Some(path) = document.path()
                    && ui.button(tr!(ui, "Save mine over it")).clicked()
                {
                    context.outbox.send(PanelCommand::SaveOver(path.to_owned()));
                }
            }
        }
        ui.add_space(4.0);
    });
}

fn choice_buttons(ui: &mut Ui, context: &mut PanelContext) {
    for (choice, title, hint) in [
        (WhoseValues::File, tr!(ui, "Load the file"), tr!(ui, "Undo brings your edits back.")),
        (
            WhoseValues::Mine,
            tr!(ui, "Keep mine"),
            tr!(ui, "The next save replaces the file's values."),
        ),
    ] {
        if ui.button(title).on_hover_text(hint).clicked() {
            context.outbox.send(PanelCommand::SettleOutsideChange(choice));
        }
    }
}
