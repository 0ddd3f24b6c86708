//! The files that a scene links to, loaded.

use std::path::PathBuf;
use std::sync::Arc;

use crate::popup::HitLog;
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::scene::Scene;

/// One file, with every setting that changes how it is read.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    HitLog(PathBuf),
}

#[derive(Clone, Debug)]
pub enum Asset {
    HitLog(Arc<HitLog>),
}

impl Link {
    pub fn all(scene: &Scene) -> Vec<Self> {
        scene.hits.log.iter().cloned().map(Self::HitLog).collect()
    }

    pub fn path(&self) -> &PathBuf {
        match self {
            Self::HitLog(path) => path,
        }
    }

    /// Takes this link out of `scene`, putting back what `before` had in its place.
    pub fn retract(&self, scene: &mut Scene, before: &Scene) {
        match self {
            Self::HitLog(_) => scene.hits.log.clone_from(&before.hits.log),
        }
    }

    pub fn load(&self, progress: &Progress) -> Result<Asset> {
        match self {
            Self::HitLog(path) => Ok(Asset::HitLog(Arc::new(HitLog::open(path, progress)?))),
        }
    }
}

impl Asset {
    pub fn warnings(&self) -> &[Problem] {
        match self {
            Self::HitLog(log) => &log.warnings,
        }
    }
}

/// What has been loaded so far. Whatever is not here yet is previewed as if it were not linked.
#[derive(Clone, Debug, Default)]
pub struct Assets(Vec<(Link, Asset)>);

impl Assets {
    pub fn insert(&mut self, link: Link, asset: Asset) {
        self.0.retain(|(other, _)| *other != link);
        self.0.push((link, asset));
    }

    /// Lets go of everything but `links`.
    pub fn keep(&mut self, links: &[Link]) {
        self.0.retain(|(link, _)| links.contains(link));
    }

    pub fn get(&self, link: &Link) -> Option<&Asset> {
        self.0.iter().find(|(other, _)| other == link).map(|(_, asset)| asset)
    }

    pub fn hit_log(&self, scene: &Scene) -> Option<Arc<HitLog>> {
        let Asset::HitLog(log) = self.get(&Link::HitLog(scene.hits.log.clone()?))?;
        Some(log.clone())
    }
}
