use std::path::Path;

use super::Error;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::project::{Assets, LinkedFile};
use crate::scene::{self, Document, Opened};

/// A scene with its level, models and tables loaded. Nothing here needs a graphics adapter.
///
/// ```
/// let mut scene = curtaincall::Scene::demo();
/// let before = scene.photo().distance;
/// scene.set("camera.fov", "40")?;
/// assert!(scene.photo().distance > before);
/// # Ok::<(), curtaincall::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    document: Document,
    /// As the file and [`Self::set`] have them.
    own: scene::Scene,
    /// With the body types of its table.
    pub(super) settings: scene::Scene,
    pub(super) assets: Assets,
    warnings: Vec<Error>,
}

impl Scene {
    /// The built-in demo: a party of eight in a dungeon.
    pub fn demo() -> Self {
        Self::load(Document::open(None, &[])).expect("a test opens the demo")
    }

    /// Reads a scene file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(Document::open(Some(path.as_ref()), &[]))
    }

    /// Reads a scene's TOML. Paths in it are taken from the working directory.
    pub fn parse(toml: &str) -> Result<Self, Error> {
        Self::load(Document::parse(toml, Some("scene".as_ref()), &[]))
    }

    /// Changes one key, as `--set` does. After an error, the scene is as it was.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let mut own = self.own.clone();
        self.document.assign(&mut own, &format!("{key}={value}")).map_err(Error::new)?;
        (self.settings, self.assets) = complete(&own, self.assets.clone()).map_err(Error::new)?;
        self.own = own;
        Ok(())
    }

    /// What was allowed in the file but probably not meant, such as an unknown key.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn load(opened: Result<Opened>) -> Result<Self, Error> {
        let Opened { document, scene: own, warnings, bad_cues } = opened.map_err(Error::new)?;
        let (settings, assets) = complete(&own, Assets::default()).map_err(Error::new)?;
        let warnings = [warnings, bad_cues, assets.missing_bodies(&own)]
            .into_iter()
            .flatten()
            .map(Error::new)
            .collect();
        Ok(Self { document, own, settings, assets, warnings })
    }
}

fn complete(own: &scene::Scene, mut assets: Assets) -> Result<(scene::Scene, Assets)> {
    let links: Vec<_> = LinkedFile::all(own).into_iter().filter(LinkedFile::is_geometry).collect();
    assets.keep(&links);
    for link in links {
        if assets.get(&link).is_none() {
            let asset = link.load(&Progress::default())?;
            assets.insert(link, asset);
        }
    }
    let mut settings = own.clone();
    assets.complete(&mut settings)?;
    Ok((settings, assets))
}
