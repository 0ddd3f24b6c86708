//! An open scene with its linked files, its undo history, and all that is derived from it.
//!
//! The window, the commands and the library all go through [`Project`]. It starts no thread and
//! reads no clock. It says which file it wants next, and its owner reads that file either at once
//! or in the background.

mod assets;
pub mod cast_folder;
pub mod casting;
mod editing;
mod files_read;
mod history;
mod linked_file;
mod loader;
mod loading;
mod logged_camera;
mod preview;
pub mod read_asset;
mod saving;

use std::path::Path;

pub use assets::{Art, lettering_files};
use history::History;
pub use linked_file::{FileNeeds, LinkedFile};
pub use loader::FileRequest;
use loader::Loader;
pub use preview::Preview;
use preview::PreviewInputs;
pub use read_asset::LoadedAsset;

use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::scene::{Document, Member, OpenedScene, Scene};

#[derive(Clone, Debug)]
pub struct Project {
    document: Document,
    /// As a save would write it.
    scene: Scene,
    warnings: Vec<Problem>,
    bad_cues: Vec<Problem>,
    outside_change: Option<OutsideChange>,
    history: History,
    loader: Loader,
    /// An index into the scene's dungeons.
    shown_dungeon: usize,
    trial_party: Option<Vec<Member>>,
    preview: Shared<Preview>,
}

/// The scene's file is no longer the one that was opened or saved.
#[derive(Clone, Debug)]
pub enum OutsideChange {
    Newer(Box<OpenedScene>),
    Broken(Problem),
}

impl Project {
    /// Opens a scene file, or the built-in demo. `overrides` are `key=value` assignments.
    ///
    /// No linked file is read yet: see [`Self::load_files`] and [`Self::wanted_file`].
    pub fn open(path: Option<&Path>, overrides: &[String], needs: FileNeeds) -> Result<Self> {
        Document::open(path, overrides).map(|opened| Self::new(opened, needs))
    }

    /// The same for a document that came from elsewhere, such as an example or recovered work.
    pub fn new(
        OpenedScene { document, scene, warnings, bad_cues }: OpenedScene,
        needs: FileNeeds,
    ) -> Self {
        let loader = Loader::new(&scene, needs);
        let unknown_keys = document.unknown_keys.clone();
        let inputs = PreviewInputs { unknown_keys, ..loader.preview_inputs(&scene, 0, None) };
        Self {
            preview: Shared::new(Preview::new(inputs, None)),
            history: History::new(&scene),
            outside_change: None,
            shown_dungeon: 0,
            trial_party: None,
            document,
            scene,
            warnings,
            bad_cues,
            loader,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The settings with every edit so far, as a save would write them.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What the scene's file had that is allowed but probably not meant, such as an unknown key.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The cues in the scene's file that cannot be played.
    pub fn bad_cues(&self) -> &[Problem] {
        &self.bad_cues
    }

    /// What follows from the scene as it is now. It stays the same [`Shared`] until something
    /// that it depends on changes, so it can be the input of a [`crate::base::memo::Memo`].
    pub fn preview(&self) -> &Shared<Preview> {
        &self.preview
    }

    /// Previews and edits another of the scene's dungeons. It is never saved, and is no step of undo.
    pub fn show_dungeon(&mut self, index: usize) {
        self.change(|project| project.shown_dungeon = index);
    }

    /// The party that is previewed in place of the scene's own, if there is one.
    pub fn trial_party(&self) -> Option<&[Member]> {
        self.trial_party.as_deref()
    }

    /// Previews another party, such as a sweep's worst. It is never saved, and is no step of undo.
    pub fn try_party(&mut self, members: Option<Vec<Member>>) {
        self.change(|project| project.trial_party = members);
    }

    /// Every change to the scene, the loaded files or what is on show is made through this.
    fn change<R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> R {
        let result = change(self);
        self.shown_dungeon = self.shown_dungeon.min(self.scene.dungeons().len() - 1);
        self.loader.follow(&self.scene);
        let unknown_keys = self.document.unknown_keys.clone();
        let inputs =
            PreviewInputs { unknown_keys, ..self.loader.preview_inputs(&self.scene, 0, None) };
        let own = Preview::updated(Preview::own(&self.preview), inputs);
        self.preview = match (self.shown_dungeon, self.trial_party.as_deref()) {
            (0, None) => own,
            (dungeon, party) => {
                let shown = self.loader.preview_inputs(&self.scene, dungeon, party);
                Preview::updated(&self.preview, PreviewInputs { own: Some(own), ..shown })
            }
        };
        result
    }
}
