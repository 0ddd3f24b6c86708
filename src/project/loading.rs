//! Which linked file to read next, and what happens when one arrives or fails.
//!
//! While a newly linked file is awaited, the preview keeps what was there before. If it fails, the
//! link is taken back, so a damaged file leaves the scene as it was. A file that is read again
//! keeps its last good contents until the new ones are in.

use super::assets::Assets;
use super::preview::PreviewInputs;
use super::{Asset, FileNeeds, LinkedFile, Project};
use crate::base::problem::{Problem, Result};
use crate::scene::{Member, Scene};

/// A file to read. If the file changes meanwhile, the project's request for it is another one.
#[derive(Clone, Debug, PartialEq)]
pub struct FileRequest {
    pub file: LinkedFile,
    /// Tells one reload of a file from the next. It is 0 for the first reading.
    reload: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Loader {
    needs: FileNeeds,
    assets: Assets,
    /// The files that the scene links to and its owner needs.
    linked: Vec<LinkedFile>,
    /// The scene as it was when no file was last awaited.
    settled: Scene,
    /// Files that the scene was opened with and that do not load. They stay in it, to be mended.
    broken: Vec<LinkedFile>,
    /// Files that have changed since they were read.
    stale: Vec<FileRequest>,
    reloads: u64,
}

impl Loader {
    pub fn new(scene: &Scene, needs: FileNeeds) -> Self {
        Self {
            needs,
            assets: Assets::default(),
            linked: LinkedFile::needed(scene, needs),
            settled: scene.clone(),
            broken: Vec::new(),
            stale: Vec::new(),
            reloads: 0,
        }
    }

    /// Brings the lists up to the scene, and lets go of the files that it no longer links to.
    pub fn follow(&mut self, scene: &Scene) {
        self.linked = LinkedFile::needed(scene, self.needs);
        self.stale.retain(|request| self.linked.contains(&request.file));
        self.broken.retain(|file| self.linked.contains(file));
        if self.wanted().is_none() {
            self.keep_links_of(scene);
            self.assets.keep(&self.linked);
        }
    }

    /// From now on, a link of this scene's stays in it even if its file fails to load.
    pub fn keep_links_of(&mut self, scene: &Scene) {
        self.settled.clone_from(scene);
    }

    /// The scene as it can be shown now, with what has been loaded for it.
    pub fn preview_inputs(&self, scene: &Scene, trial_party: Option<&[Member]>) -> PreviewInputs {
        let mut shown = scene.clone();
        for file in self.awaited() {
            file.retract(&mut shown, &self.settled);
        }
        if let Some(members) = trial_party {
            shown.members = members.to_vec();
        }
        self.assets.preview_inputs(shown)
    }

    /// The files that have never been tried.
    fn awaited(&self) -> impl Iterator<Item = &LinkedFile> {
        self.linked
            .iter()
            .filter(|file| self.assets.get(file).is_none() && !self.broken.contains(file))
    }

    fn wanted(&self) -> Option<FileRequest> {
        let Some(file) = self.awaited().next() else { return self.stale.first().cloned() };
        let reload = self.stale.iter().find(|request| request.file == *file);
        Some(reload.cloned().unwrap_or_else(|| FileRequest { file: file.clone(), reload: 0 }))
    }

    fn forget_attempts(&mut self, file: &LinkedFile) {
        self.stale.retain(|request| request.file != *file);
        self.broken.retain(|other| other != file);
    }
}

impl Project {
    /// Every file that the scene links to and this project needs.
    pub fn linked_files(&self) -> &[LinkedFile] {
        &self.loader.linked
    }

    /// The file to read next. Answer with [`Self::receive_file`] or [`Self::give_up_file`].
    pub fn wanted_file(&self) -> Option<FileRequest> {
        self.loader.wanted()
    }

    pub fn receive_file(&mut self, file: &LinkedFile, asset: Asset) {
        self.change(|project| {
            project.loader.forget_attempts(file);
            project.loader.assets.insert(file.clone(), asset);
        });
    }

    /// For a file that failed or was cancelled. A new link to it is taken back, and an old one stays.
    pub fn give_up_file(&mut self, file: &LinkedFile) {
        self.change(|Self { loader, scene, .. }| {
            loader.forget_attempts(file);
            if !LinkedFile::all(&loader.settled).contains(file) {
                file.retract(scene, &loader.settled);
            }
            loader.broken.push(file.clone());
        });
    }

    /// Asks for some files again, because they have changed.
    pub fn reload_files(&mut self, which: impl Fn(&LinkedFile) -> bool) {
        let loader = &mut self.loader;
        loader.reloads += 1;
        loader.stale.retain(|request| !which(&request.file));
        for file in loader.linked.iter().filter(|file| which(file)) {
            loader.stale.push(FileRequest { file: file.clone(), reload: loader.reloads });
        }
    }

    /// For after a table was written. Its link stays, even if it cannot be read back.
    pub fn reload_tables(&mut self) {
        self.change(|project| project.loader.keep_links_of(&project.scene));
        self.reload_files(LinkedFile::is_table);
    }

    /// Reads every wanted file now, with `read`, and stops at the first that cannot be used.
    pub fn load_files(&mut self, mut read: impl FnMut(&LinkedFile) -> Result<Asset>) -> Result<()> {
        self.change(|project| {
            while let Some(FileRequest { file, .. }) = project.loader.wanted() {
                let asset = read(&file)?;
                project.loader.forget_attempts(&file);
                project.loader.assets.insert(file, asset);
            }
            Ok(())
        })?;
        self.preview.scene.table_bodies().map(drop)
    }

    /// A warning for each member whose body type is in neither the scene nor its table. With no
    /// table, these are among [`Self::warnings`].
    pub fn bodies_missing_from_table(&self) -> Vec<Problem> {
        let mut scene = self.scene.clone();
        let tables = &self.preview.scene.tables;
        let is_read =
            tables.bodies.is_some() && crate::world::add_table_bodies(&mut scene, tables).is_ok();
        if is_read { scene.missing_bodies() } else { Vec::new() }
    }
}
