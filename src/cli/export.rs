//! `curtaincall export`.

use std::path::PathBuf;

use super::curve::parse_tolerance;
use super::input::SceneArgs;
use super::output::{print, warn, with_progress};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::export::handoff::Handoff;
use crate::formats::unreal::DEFAULT_TOLERANCE;
use crate::project::FileNeeds;

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The folder to write
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The most that a baked curve may stray
    #[arg(long, default_value_t = DEFAULT_TOLERANCE, value_parser = parse_tolerance)]
    tolerance: f64,
}

impl ExportArgs {
    pub fn run(&self) -> Result<()> {
        // The hand-off is for the game, which has every dungeon.
        let scene = &self.scene;
        if scene.dungeon.is_some() {
            return Err(Problem::new("a hand-off holds every dungeon; leave this out")
                .in_field("--dungeon"));
        }
        let (project, _) = scene.load_scope(scene.open(FileNeeds::Pictures)?, None)?;
        let handoff = with_progress("Exporting", |progress| {
            Handoff::new(project.preview(), self.tolerance, progress)
        })?;
        handoff.warnings.iter().for_each(warn);
        let left_over = handoff.write(&self.output, &project.files_read(), &Progress::default())?;
        left_over.iter().for_each(warn);
        let mut paths = handoff.files.iter().map(|(name, _)| self.output.join(name));
        print(|out| paths.try_for_each(|path| writeln!(out, "{}", path.display())))
    }
}
