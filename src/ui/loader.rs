//! Loads a scene's linked files in the background.
//!
//! While a newly linked file loads, the picture keeps what was there before. If it fails, the link
//! is taken back, so a damaged file leaves the scene as it was. A file that is read again keeps its
//! last good contents until the new ones are in.

use super::notices::Notices;
use super::task::Task;
use crate::base::files;
use crate::base::language::tr;
use crate::project::{Asset, Assets, LinkedFile};
use crate::scene::Scene;

pub struct Loader {
    pub assets: Assets,
    job: Option<(LinkedFile, Task<Asset>)>,
    /// The scene when nothing was last waiting to load.
    settled: Scene,
    /// Links that the scene was opened with and that do not load. They stay in it, to be mended.
    broken: Vec<LinkedFile>,
    /// Links whose files have changed since they were read.
    stale: Vec<LinkedFile>,
}

impl Loader {
    pub fn new(scene: &Scene) -> Self {
        Self {
            assets: Assets::default(),
            job: None,
            settled: scene.clone(),
            broken: Vec::new(),
            stale: Vec::new(),
        }
    }

    pub fn reload(&mut self, scene: &Scene, which: impl Fn(&LinkedFile) -> bool) {
        self.job.take_if(|(link, _)| which(link));
        self.stale.extend(LinkedFile::all(scene).into_iter().filter(which));
    }

    /// From now on, one of these that fails to load stays in the scene.
    pub fn keep_links_of(&mut self, scene: &Scene) {
        self.settled.clone_from(scene);
    }

    /// After one was written.
    pub fn reload_tables(&mut self, scene: &Scene) {
        self.keep_links_of(scene);
        self.reload(scene, LinkedFile::is_table);
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Starts and finishes loads. Returns whether a file came in.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        scene: &mut Scene,
        notices: &mut Notices,
    ) -> bool {
        let finished =
            self.job.as_ref().and_then(|(link, job)| Some((link.clone(), job.poll(ctx)?)));
        let arrived = matches!(finished, Some((_, Ok(_))));
        if let Some((link, _)) = &finished {
            notices.forget(&link.path);
            self.broken.retain(|other| other != link);
            self.stale.retain(|other| other != link);
        }
        match finished {
            Some((link, Ok(asset))) => {
                asset.warnings(&link.path).iter().for_each(|warning| notices.warn(warning));
                let is_body_table = scene.body_table.file.as_ref() == Some(&link.path);
                self.assets.insert(link, asset);
                if is_body_table {
                    notices.warn_of_all(self.assets.missing_bodies(scene).iter());
                }
                self.job = None;
            }
            Some((_, Err(problem))) => {
                notices.error(&problem);
                self.give_up(scene);
            }
            None => {}
        }
        let links = LinkedFile::all(scene);
        self.stale.retain(|link| links.contains(link));
        self.broken.retain(|link| links.contains(link));
        match self.waiting(scene).into_iter().chain(self.stale.clone()).next() {
            Some(link) if self.job.as_ref().is_some_and(|(loading, _)| *loading == link) => {}
            Some(link) => {
                self.job = Some((link.clone(), Task::start(move |progress| link.load(progress))));
                ctx.request_repaint();
            }
            None => {
                self.job = None;
                self.settled.clone_from(scene);
                self.assets.keep(&links);
            }
        }
        arrived
    }

    /// The scene as it can be shown now.
    pub fn showable(&self, scene: &Scene) -> Scene {
        let mut showable = scene.clone();
        self.waiting(scene).iter().for_each(|link| link.retract(&mut showable, &self.settled));
        showable
    }

    pub fn show_progress(&mut self, ui: &mut egui::Ui, scene: &mut Scene) {
        if let Some((link, job)) = &self.job
            && job.show(ui, &tr!(ui, "Reading {file}", file = files::name_of(&link.path)))
        {
            self.give_up(scene);
        }
    }

    fn waiting(&self, scene: &Scene) -> Vec<LinkedFile> {
        let mut links = LinkedFile::all(scene);
        links.retain(|link| self.assets.get(link).is_none() && !self.broken.contains(link));
        links
    }

    fn give_up(&mut self, scene: &mut Scene) {
        if let Some((link, _)) = self.job.take() {
            self.stale.retain(|other| *other != link);
            if !LinkedFile::all(&self.settled).contains(&link) {
                link.retract(scene, &self.settled);
            }
            if LinkedFile::all(scene).contains(&link) {
                self.broken.push(link);
            }
        }
    }
}
