//! Getting a scene and its files from the arguments.

use std::path::{Path, PathBuf};

use super::output::{warn, with_progress};
use crate::base::files;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::project::{FileNeeds, Preview, Project};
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
    pub fn after(&self, leading: Self) -> Self {
        Self {
            scene: self.scene.clone().or(leading.scene),
            set: [leading.set, self.set.clone()].concat(),
        }
    }

    /// Opens the scene and prints its warnings. None of its files is read yet.
    pub fn open(&self, needs: FileNeeds) -> Result<Project> {
        let project = Project::open(self.scene.as_deref(), &self.set, needs)?;
        project.warnings().iter().chain(project.bad_cues()).for_each(warn);
        Ok(project)
    }

    /// Opens the scene and reads the files that are needed.
    pub fn load(&self, needs: FileNeeds) -> Result<Project> {
        load_files(self.open(needs)?, None)
    }

    /// The scene with the files that bear on its pictures. `hits` stands in for its own hit log or stream.
    pub fn preview(&self, hits: Option<&Path>) -> Result<Shared<Preview>> {
        Ok(load_files(self.open(FileNeeds::Pictures)?, hits)?.preview().clone())
    }

    /// The same for a command that plays the run, which a cue that is left out would falsify.
    pub fn playable_preview(&self, hits: Option<&Path>) -> Result<Shared<Preview>> {
        let project = Project::open(self.scene.as_deref(), &self.set, FileNeeds::Pictures)?;
        project.warnings().iter().for_each(warn);
        if let Some(problem) = project.bad_cues().first() {
            return Err(problem.clone());
        }
        Ok(load_files(project, hits)?.preview().clone())
    }
}

fn load_files(mut project: Project, hits: Option<&Path>) -> Result<Project> {
    if let Some(path) = hits {
        project.edit(|scene| scene.hits.log = Some(path.to_owned()))?;
    }
    project.load_files(|file| {
        let title = format!("Reading {}", files::name_of(&file.path));
        let asset = with_progress(&title, |progress| file.load(progress))?;
        asset.warnings(&file.path).iter().for_each(warn);
        Ok(asset)
    })?;
    for row in project.preview().scene.table_bodies()? {
        let own = project.scene().body_type(row.id);
        if own.is_some_and(|own| (own.radius, own.height) != (row.radius, row.height)) {
            warn(&Problem::new(format!(
                "the scene's sizes for body type {} are used, and differ from its table's",
                row.id
            )));
        }
    }
    project.bodies_missing_from_table().iter().for_each(warn);
    Ok(project)
}

pub fn parse_time(text: &str) -> Result<Ticks, &'static str> {
    let secs = text.parse::<f64>().ok().filter(|secs| secs.abs() <= Ticks::LIMIT_SECS);
    secs.map(Ticks::from_secs).ok_or("write a number of seconds, like 1.5")
}

pub fn record(preview: &Preview) -> Result<Recording> {
    with_progress("Playing the run", |progress| {
        Recording::new(preview.run_setup().clone(), progress)
    })
}
