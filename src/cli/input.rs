//! Getting a scene and its files from the arguments.

use std::path::{Path, PathBuf};

use super::output::{warn, with_progress};
use crate::base::files;
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::project::{Assets, LinkedFile, Preview};
use crate::scene::{Document, Opened, Scene};
use crate::sim::Recording;

#[derive(Clone, clap::Args)]
pub struct SceneArgs {
    /// A scene file [default: the built-in demo]
    pub scene: Option<PathBuf>,
    /// Override a scene key, as in --set camera.fov=50 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl SceneArgs {
    /// Adds the arguments that stood before the command's name.
    pub fn after(&self, early: Self) -> Self {
        Self {
            scene: self.scene.clone().or(early.scene),
            set: [early.set, self.set.clone()].concat(),
        }
    }

    pub fn open(&self) -> Result<Opened> {
        let opened = Document::open(self.scene.as_deref(), &self.set)?;
        opened.warnings.iter().chain(&opened.bad_cues).for_each(warn);
        Ok(opened)
    }

    /// The scene with the files that bear on its pictures. `hits` stands in for its own hit log or stream.
    pub fn preview(&self, hits: Option<&Path>) -> Result<Preview> {
        Self::load(self.open()?.scene, hits)
    }

    /// The same for a command that plays the run, which a cue that is left out would falsify.
    pub fn playable_preview(&self, hits: Option<&Path>) -> Result<Preview> {
        let opened = Document::open(self.scene.as_deref(), &self.set)?;
        opened.warnings.iter().for_each(warn);
        opened.bad_cues.into_iter().next().map_or_else(|| Self::load(opened.scene, hits), Err)
    }

    fn load(mut scene: Scene, hits: Option<&Path>) -> Result<Preview> {
        if let Some(path) = hits {
            scene.hits.log = Some(path.to_owned());
        }
        let screenshot = scene
            .reference
            .screenshot
            .clone()
            .filter(|path| Some(path) != scene.display.backdrop.as_ref());
        let assets = load_assets(&mut scene, |link| Some(&link.path) != screenshot.as_ref())?;
        Ok(Preview::new(scene, &assets))
    }
}

/// Also gives the scene its table's body types.
pub fn load_assets(scene: &mut Scene, needed: impl Fn(&LinkedFile) -> bool) -> Result<Assets> {
    let mut assets = Assets::default();
    for link in LinkedFile::all(scene).into_iter().filter(needed) {
        if assets.get(&link).is_some() {
            continue;
        }
        let title = format!("Reading {}", files::name_of(&link.path));
        let asset = with_progress(&title, |progress| link.load(progress))?;
        asset.warnings(&link.path).iter().for_each(warn);
        assets.insert(link, asset);
    }
    for row in assets.complete(scene)? {
        if scene
            .body_type(row.id)
            .is_some_and(|own| (own.radius, own.height) != (row.radius, row.height))
        {
            warn(&Problem::new(format!(
                "the scene's sizes for body type {} are used, and differ from its table's",
                row.id
            )));
        }
    }
    assets.missing_bodies(scene).iter().for_each(warn);
    Ok(assets)
}

pub fn parse_time(text: &str) -> Result<Ticks, &'static str> {
    let secs = text.parse::<f64>().ok().filter(|secs| secs.abs() <= Ticks::LIMIT_SECS);
    secs.map(Ticks::from_secs).ok_or("write a number of seconds, like 1.5")
}

pub fn record(preview: &Preview) -> Result<Recording> {
    with_progress("Playing the run", |progress| Recording::new(preview.setup(), progress))
}
