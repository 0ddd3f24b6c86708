//! Following the scene's file and its linked files when another program changes them.

use std::path::Path;

use egui::{Context, Event};

use crate::base::built_in;
use crate::base::watch::FileWatch;
use crate::project::{OutsideChange, Project};
use crate::ui::shell::notices::Notices;

pub fn follow(
    ctx: &Context,
    watch: &mut Option<FileWatch>,
    project: &mut Project,
    notices: &mut Notices,
) {
    let scene_file = project.document().path().map(Path::to_owned);
    // A followed log is never quiet, and has a reader of its own.
    let linked_files = project.linked_files().iter().filter(|file| !file.is_followed_log());
    let linked_files =
        linked_files.flat_map(|file| file.paths().filter(|path| !built_in::has(path)).cloned());
    let paths: Vec<_> = scene_file.iter().cloned().chain(linked_files).collect();
    if paths.is_empty() && watch.is_none() {
        return;
    }
    let watch = watch.get_or_insert_with(|| {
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

/// Takes the file's new contents beside any unsaved edits, unless there is something to ask.
pub fn reread_scene(project: &mut Project, notices: &mut Notices) {
    let is_newer = matches!(project.look_for_outside_change(), Some(OutsideChange::Newer(_)));
    if is_newer && project.conflicts().is_empty() && project.merge_outside_change(|_| true).is_ok()
    {
        announce_reread(project, notices);
    }
}

pub fn announce_reread(project: &Project, notices: &mut Notices) {
    if let Some(path) = project.document().path() {
        log::info!("read the scene again from {}", path.display());
        notices.forget(path);
        notices.warn_of_all(project.warnings().iter().chain(project.bad_cues()));
    }
}
