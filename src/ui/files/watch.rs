//! Following the scene's file and its linked files when another program changes them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::{Context, Event};

use crate::base::built_in;
use crate::base::watch::FileWatch;
use crate::project::{LinkedFile, OutsideChange, Project};
use crate::ui::background::KeyedTask;
use crate::ui::shell::notices::Notices;

/// Each link, with the textures, buffers and pages that its file names in turn.
type LinkParts = Vec<(LinkedFile, BTreeSet<PathBuf>)>;

#[derive(Default)]
pub struct ProjectWatch {
    /// It needs a thread, so it starts only when there is a file to watch.
    watch: Option<FileWatch>,
    /// Finding them reads the files, and a file that has changed may name others.
    parts: KeyedTask<(Vec<LinkedFile>, u64), LinkParts>,
    change_count: u64,
}

impl ProjectWatch {
    pub fn follow(&mut self, ctx: &Context, project: &mut Project, notices: &mut Notices) {
        let scene_file = project.document().path().map(Path::to_owned);
        // A followed log is never quiet, and has a reader of its own.
        let mut links = project.linked_files().to_vec();
        links.retain(|file| !file.is_followed_log() && !built_in::has(&file.path));
        if scene_file.is_none() && links.is_empty() && self.watch.is_none() {
            return;
        }
        let mut paths: BTreeSet<_> =
            scene_file.iter().chain(links.iter().flat_map(LinkedFile::paths)).cloned().collect();
        let inputs = (!links.is_empty()).then_some((links, self.change_count));
        // It fails only when it is cancelled.
        _ = self.parts.keep_up(ctx, inputs.as_ref(), |(links, _), _| Ok(parts_of(links)));
        let parts = self.parts.latest().map_or(&[][..], Vec::as_slice);
        paths.extend(parts.iter().flat_map(|(_, paths)| paths).cloned());

        let watch = self.watch.get_or_insert_with(|| {
            let ctx = ctx.clone();
            FileWatch::new(move || ctx.request_repaint())
        });
        watch.follow(&Vec::from_iter(paths));
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            watch.look_again();
        }
        let changed = watch.poll();
        if changed.is_empty() {
            return;
        }
        self.change_count += 1;
        project.reload_files(|file| {
            let own_parts = parts.iter().filter(|(link, _)| link == file).flat_map(|it| &it.1);
            file.paths().chain(own_parts).any(|path| changed.contains(path))
        });
        if scene_file.is_some_and(|path| changed.contains(&path)) {
            reread_scene(project, notices);
        }
    }
}

fn parts_of(links: Vec<LinkedFile>) -> LinkParts {
    let with_parts = |link: LinkedFile| {
        let parts = LinkedFile::paths_with_parts(std::slice::from_ref(&link));
        (link, parts)
    };
    links.into_iter().map(with_parts).collect()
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
