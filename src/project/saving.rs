//! Saving a project's scene, and noticing when something else has changed its file.

use std::path::Path;

use super::{OutsideChange, Project};
use crate::base::output::OutputFile;
use crate::base::problem::Result;
use crate::scene::{Conflict, Document, OpenedScene, Scene};

impl Project {
    pub fn has_unsaved_changes(&self) -> bool {
        self.scene != *self.document.saved()
    }

    /// Writes the scene to `path`, which becomes its file. It replaces whatever is there, so ask
    /// [`Self::look_for_outside_change`] first.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let file =
            OutputFile::new(path, Scene::FILE, &self.files_read().except(self.document.path()))?;
        self.document.save(&self.scene, &file)?;
        self.change(|project| project.outside_change = None);
        Ok(())
    }

    /// Reads the scene's file again, to see whether it is still the same.
    pub fn look_for_outside_change(&mut self) -> Option<&OutsideChange> {
        let changed_file = self.document.path().filter(|_| !self.document.is_on_disk());
        self.outside_change = changed_file.map(|path| match Document::open(Some(path), &[]) {
            Ok(opened) => OutsideChange::Newer(opened.into()),
            Err(problem) => OutsideChange::Broken(problem),
        });
        self.outside_change()
    }

    /// What the last look found, until it is settled or saved over.
    pub fn outside_change(&self) -> Option<&OutsideChange> {
        self.outside_change.as_ref()
    }

    /// Takes the newer file's values and drops the unsaved edits, as one step of undo.
    pub fn take_outside_change(&mut self) {
        if let Some(OutsideChange::Newer(opened)) = self.outside_change.clone() {
            self.settle_outside_change(opened.scene.clone(), *opened);
        }
    }

    /// What both the newer file and the unsaved edits have changed, each in its own way.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        if let Some(OutsideChange::Newer(opened)) = &self.outside_change {
            opened.scene.merged(self.document.saved(), &self.scene, |conflict| {
                conflicts.push(conflict);
                true
            });
        }
        conflicts
    }

    /// Takes the newer file's changes and keeps the unsaved edits, as one step of undo. After an error,
    /// which says why the two cannot stand together, nothing has changed.
    pub fn merge_outside_change(&mut self, mine_wins: impl FnMut(Conflict) -> bool) -> Result<()> {
        let Some(OutsideChange::Newer(opened)) = self.outside_change.clone() else { return Ok(()) };
        let merged = opened.scene.merged(self.document.saved(), &self.scene, mine_wins);
        merged.validate()?;
        self.settle_outside_change(merged, *opened);
        Ok(())
    }

    /// The next save builds on the newer file's text, with its comments.
    fn settle_outside_change(&mut self, scene: Scene, newer: OpenedScene) {
        self.change(|project| {
            project.history.end_step(&project.scene);
            project.loader.keep_links_of(&scene);
            project.scene = scene;
            project.outside_change = None;
            project.document = newer.document;
            project.warnings = newer.warnings;
            project.bad_cues = newer.bad_cues;
        });
    }
}
