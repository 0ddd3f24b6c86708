//! Saving a project's scene, and noticing when something else has changed its file.

use std::path::Path;

use super::Project;
use crate::base::output::OutputFile;
use crate::base::problem::{Problem, Result};
use crate::scene::{Document, OpenedScene};

/// The scene's file is no longer the one that was opened or saved.
#[derive(Clone, Debug)]
pub enum OutsideChange {
    Newer(Box<OpenedScene>),
    Broken(Problem),
}

impl Project {
    pub fn has_unsaved_changes(&self) -> bool {
        self.scene != *self.document.saved()
    }

    /// Writes the scene to `path`, which becomes its file. It replaces whatever is there, so ask
    /// [`Self::look_for_outside_change`] first.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let file = OutputFile::new(path, &self.files_read().except(self.document.path()))?;
        self.document.save(&self.scene, &file)?;
        self.outside_change = None;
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

    /// Takes the newer file's values, as one step of undo. Returns whether there was such a file.
    pub fn take_outside_change(&mut self) -> bool {
        if !self.keep_own_values() {
            return false;
        }
        self.change(|project| {
            project.history.end_step(&project.scene);
            project.scene = project.document.saved().clone();
            project.loader.keep_links_of(&project.scene);
        });
        true
    }

    /// Keeps the scene as it is, but lets the next save build on the newer file's text, with its
    /// comments. Returns whether there was such a file.
    pub fn keep_own_values(&mut self) -> bool {
        let newer = self.outside_change.take_if(|change| matches!(change, OutsideChange::Newer(_)));
        let Some(OutsideChange::Newer(opened)) = newer else { return false };
        self.document = opened.document;
        self.warnings = opened.warnings;
        self.bad_cues = opened.bad_cues;
        true
    }
}
