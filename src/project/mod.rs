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
mod retraction;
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
    /// An index into the scene's variants.
    shown_variant: Option<usize>,
    trial_party: Option<Vec<Member>>,
    /// The uid of whoever the run that was last played has made the MVP.
    mvp_of_run: Option<i64>,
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
        Self {
            preview: own_preview(&scene, &document, &loader, None),
            shown_variant: None,
            history: History::new(&scene),
            outside_change: None,
            shown_dungeon: 0,
            trial_party: None,
            mvp_of_run: None,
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

    pub fn shown_variant(&self) -> Option<usize> {
        self.shown_variant
    }

    /// The same for one of its variants, or with `None` the scene itself.
    pub fn show_variant(&mut self, index: Option<usize>) {
        self.change(|project| project.shown_variant = index);
    }

    /// The party that is previewed in place of the scene's own, if there is one.
    pub fn trial_party(&self) -> Option<&[Member]> {
        self.trial_party.as_deref()
    }

    /// Previews another party, such as a sweep's worst. It is never saved, and is no step of undo.
    pub fn try_party(&mut self, members: Option<Vec<Member>>) {
        self.change(|project| project.trial_party = members);
    }

    /// Previews the photo around the MVP that the run gives, unless the scene names one. It is never saved.
    pub fn follow_mvp_of_run(&mut self, uid: Option<i64>) {
        if self.mvp_of_run != uid {
            self.change(|project| project.mvp_of_run = uid);
        }
    }

    /// Every change to the scene, the loaded files or what is on show is made through this.
    fn change<R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> R {
        let result = change(self);
        self.shown_variant = self.shown_variant.filter(|&index| index < self.scene.variants.len());
        self.loader.follow(&self.scene);

        let own = own_preview(
            &self.scene,
            &self.document,
            &self.loader,
            Some(Preview::own(&self.preview)),
        );
        let dungeon_count =
            self.shown_variant.map_or(&own, |index| &own.variants[index]).levels.len();
        self.shown_dungeon = self.shown_dungeon.min(dungeon_count - 1);
        let is_news = |uid: &i64| {
            own.scene.settlement.mvp.is_none()
                && own.scene.assumed_mvp() != Some(*uid)
                && own.scene.photo_depends_on_mvp()
        };
        let mvp_of_run = self.mvp_of_run.filter(|uid| self.shown_variant.is_some() || is_news(uid));
        self.preview = match (self.shown_variant, self.shown_dungeon, self.trial_party.as_deref()) {
            (None, 0, None) if mvp_of_run.is_none() => own,
            (variant, dungeon, party) => {
                let mut shown = self.loader.preview_inputs(&self.scene, variant, dungeon, party);
                shown.scene.mvp_of_run = mvp_of_run;
                Preview::updated(Some(&self.preview), PreviewInputs { own: Some(own), ..shown })
            }
        };
        result
    }
}

/// See [`Preview::own`].
fn own_preview(
    scene: &Scene,
    document: &Document,
    loader: &Loader,
    earlier: Option<&Shared<Preview>>,
) -> Shared<Preview> {
    let inputs_of = |variant| PreviewInputs {
        unknown_keys: document.unknown_keys.clone(),
        ..loader.preview_inputs(scene, variant, 0, None)
    };
    let of_variant = |index| {
        Preview::updated(earlier.and_then(|it| it.variants.get(index)), inputs_of(Some(index)))
    };
    Preview::updated(
        earlier,
        PreviewInputs {
            variants: (0..scene.variants.len()).map(of_variant).collect(),
            ..inputs_of(None)
        },
    )
}
