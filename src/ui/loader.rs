//! Loads a scene's linked files in the background.
//!
//! While a newly linked file loads, the picture keeps what was there before. If it fails, the link
//! is taken back, so a damaged file leaves the scene as it was.

use super::job::Job;
use super::notices::Notices;
use crate::assets::{Asset, Assets, Link};
use crate::files;
use crate::scene::Scene;

pub struct Loader {
    pub assets: Assets,
    job: Option<(Link, Job<Asset>)>,
    /// The scene when nothing was last waiting to load.
    settled: Scene,
    /// Links that the scene was opened with and that do not load. They stay in it, to be mended.
    broken: Vec<Link>,
}

impl Loader {
    pub fn new(scene: &Scene) -> Self {
        Self { assets: Assets::default(), job: None, settled: scene.clone(), broken: Vec::new() }
    }

    /// After one was written.
    pub fn reload_tables(&mut self, scene: &Scene) {
        let others: Vec<_> = Link::all(scene).into_iter().filter(|link| !link.is_table()).collect();
        self.assets.keep(&others);
        self.settled.clone_from(scene);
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
        match finished {
            Some((link, Ok(asset))) => {
                asset.warnings(&link.path).iter().for_each(|warning| notices.warn(warning));
                self.assets.insert(link, asset);
                self.job = None;
            }
            Some((_, Err(problem))) => {
                notices.error(&problem);
                self.give_up(scene);
            }
            None => {}
        }
        match self.waiting(scene).into_iter().next() {
            Some(link) if self.job.as_ref().is_some_and(|(loading, _)| *loading == link) => {}
            Some(link) => {
                self.job = Some((link.clone(), Job::start(move |progress| link.load(progress))));
                ctx.request_repaint();
            }
            None => {
                self.job = None;
                self.settled.clone_from(scene);
                self.assets.keep(&Link::all(scene));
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
            && job.show(ui, &format!("Reading {}", files::name_of(&link.path)))
        {
            self.give_up(scene);
        }
    }

    fn waiting(&self, scene: &Scene) -> Vec<Link> {
        let mut links = Link::all(scene);
        links.retain(|link| self.assets.get(link).is_none() && !self.broken.contains(link));
        links
    }

    fn give_up(&mut self, scene: &mut Scene) {
        if let Some((link, _)) = self.job.take() {
            link.retract(scene, &self.settled);
            if Link::all(scene).contains(&link) {
                self.broken.push(link);
            }
        }
    }
}
