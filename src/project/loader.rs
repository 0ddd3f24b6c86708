//! Which linked file to read next, and what happens when one arrives or fails.
//!
//! While a newly linked file is awaited, the preview keeps what was there before. If it fails, the
//! link is taken back, so a damaged file leaves the scene as it was. A file that is read again
//! keeps its last good contents until the new ones are in.

use super::assets::Assets;
use super::preview::PreviewInputs;
use super::read_asset::ModelFiles;
use super::{FileNeeds, LinkedFile, LoadedAsset};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::scene::{Dungeon, Member, Scene};
use crate::world::Level;

/// A file to read. If the file changes meanwhile, the project's request for it is another one.
#[derive(Clone, Debug)]
pub struct FileRequest {
    pub file: LinkedFile,
    /// Tells one reload of a file from the next. It is 0 for the first reading.
    reload: u64,
    known: ModelFiles,
}

impl FileRequest {
    fn new(file: &LinkedFile, reload: u64) -> Self {
        Self { file: file.clone(), reload, known: ModelFiles::default() }
    }

    pub fn load(&self, progress: &Progress) -> Result<LoadedAsset> {
        self.file.load(&self.known, progress)
    }

    /// See [`LinkedFile::load_live`].
    pub fn load_live(&self, progress: &Progress) -> Result<LoadedAsset> {
        self.file.load_live(&self.known, progress)
    }
}

/// What is known only makes it quicker to answer.
impl PartialEq for FileRequest {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file && self.reload == other.reload
    }
}

#[derive(Clone, Debug)]
pub(super) struct Loader {
    pub needs: FileNeeds,
    pub assets: Assets,
    /// The files that the scene links to and its owner needs.
    pub linked: Vec<LinkedFile>,
    /// The scene as it was when no file was last awaited.
    settled: Scene,
    /// Files that the scene was opened with and that do not load, and why. They stay in it, to be mended.
    broken: Vec<(LinkedFile, Problem)>,
    /// With one, the other dungeons' levels are not read.
    pub only_dungeon: Option<usize>,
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
            only_dungeon: None,
            stale: Vec::new(),
            reloads: 0,
        }
    }

    /// Brings the lists up to the scene, and lets go of the files that it no longer links to.
    pub fn follow(&mut self, scene: &Scene) {
        self.linked = LinkedFile::needed(scene, self.needs);
        if let Some(dungeon) = self.only_dungeon.and_then(|index| scene.dungeons().get(index)) {
            let level = LinkedFile::level(dungeon);
            self.linked.retain(|file| !file.is_level() || level.as_ref() == Some(file));
        }
        self.stale.retain(|request| self.linked.contains(&request.file));
        self.broken.retain(|(file, _)| self.linked.contains(file));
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
    pub fn preview_inputs(
        &self,
        scene: &Scene,
        variant: Option<usize>,
        shown_dungeon: usize,
        trial_party: Option<&[Member]>,
    ) -> PreviewInputs {
        let mut shown = scene.in_variant(variant);
        // A file that only another variant links to is not missed here.
        let own_links = (!scene.variants.is_empty()).then(|| LinkedFile::all(&shown));
        let is_own =
            |file: &&LinkedFile| own_links.as_ref().is_none_or(|links| links.contains(file));
        for file in self.awaited() {
            file.retract(&mut shown, &self.settled.in_variant(variant));
        }
        if let Some(members) = trial_party {
            shown.members = members.to_vec();
            // A sweep gives its MVP the lowest uid.
            shown.settlement.mvp = members.iter().map(|member| member.uid).min();
        }
        let level = |(index, dungeon)| {
            self.level(dungeon)
                .map_err(|problem| problem.in_field(shown.dungeon_key(index, "ground.file")))
        };
        let levels: Vec<_> = shown.dungeons().iter().enumerate().map(level).collect();
        let shown_level = levels[shown_dungeon].clone().unwrap_or_default();
        let broken = self.broken.iter().map(|(file, _)| file);
        let unread = broken.chain(self.awaited()).filter(|file| !file.is_level()).filter(is_own);
        PreviewInputs {
            art: self.assets.art(&shown),
            hit_log: self.assets.hit_log(&shown),
            screenshot: self.assets.picture(&shown.reference.screenshot),
            scene: self.assets.complete(shown).in_dungeon(shown_dungeon, shown_level),
            levels,
            unread_files: unread.map(|file| (file.clone(), self.why_unread(file))).collect(),
            unknown_keys: Vec::new(),
            variant: variant.map(|index| (index, scene.variants[index].title(index))),
            variants: Vec::new(),
            own: None,
        }
    }

    /// The level that this dungeon links to, if it links to one.
    fn level(&self, dungeon: &Dungeon) -> Result<Option<Level>> {
        let Some(file) = LinkedFile::level(dungeon) else { return Ok(None) };
        self.assets.level(&file).cloned().map(Some).ok_or_else(|| self.why_unread(&file))
    }

    fn why_unread(&self, file: &LinkedFile) -> Problem {
        let awaited = || Problem::new(text!("has not been read yet")).in_file(&file.path);
        self.why_broken(file).cloned().unwrap_or_else(awaited)
    }

    fn why_broken(&self, file: &LinkedFile) -> Option<&Problem> {
        self.broken.iter().find(|(broken, _)| broken == file).map(|(_, why)| why)
    }

    /// The files that have never been tried.
    fn awaited(&self) -> impl Iterator<Item = &LinkedFile> {
        self.linked
            .iter()
            .filter(|file| self.assets.get(file).is_none() && self.why_broken(file).is_none())
    }

    pub fn wanted(&self) -> Option<FileRequest> {
        let stale_request =
            |file: &LinkedFile| self.stale.iter().find(|request| request.file == *file);
        let request = match self.awaited().next() {
            Some(file) => stale_request(file).cloned().unwrap_or_else(|| FileRequest::new(file, 0)),
            None => self.stale.first()?.clone(),
        };
        // An asset that is no longer linked is not watched, so it serves only a first reading.
        let is_outdated = |file: &LinkedFile| {
            stale_request(file).is_some() || (request.reload > 0 && !self.linked.contains(file))
        };
        Some(FileRequest { known: self.assets.model_files(is_outdated), ..request })
    }

    pub fn forget_attempts(&mut self, file: &LinkedFile) {
        self.stale.retain(|request| request.file != *file);
        self.broken.retain(|(other, _)| other != file);
    }

    pub fn receive(&mut self, file: &LinkedFile, outcome: Result<LoadedAsset>) {
        self.forget_attempts(file);
        match outcome {
            Ok(asset) => self.assets.insert(file.clone(), asset),
            Err(why) => self.broken.push((file.clone(), why)),
        }
    }

    /// Takes a link out of `scene`, unless it was there when no file was last awaited.
    pub fn retract_if_new(&self, file: &LinkedFile, scene: &mut Scene) {
        if LinkedFile::all(&self.settled).contains(file) {
            return;
        }
        file.retract(scene, &self.settled);
        for variant in (0..scene.variants.len()).map(Some) {
            let mut edited = scene.in_variant(variant);
            if LinkedFile::all(&edited).contains(file) {
                file.retract(&mut edited, &self.settled.in_variant(variant));
                edited.variants.clone_from(&scene.variants);
                *scene = scene.with_edit(variant, edited).expect("no entry was removed");
            }
        }
    }

    pub fn reload(&mut self, which: impl Fn(&LinkedFile) -> bool) {
        self.reloads += 1;
        self.stale.retain(|request| !which(&request.file));
        for file in self.linked.iter().filter(|file| which(file)) {
            self.stale.push(FileRequest::new(file, self.reloads));
        }
    }
}
