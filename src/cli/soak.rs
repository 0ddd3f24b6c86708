//! `curtaincall soak`.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::input::SceneArgs;
use super::output::{exit_status, output_file, print, print_json, with_progress};
use crate::base::output::{OutputFile, ProtectedFiles};
use crate::base::problem::Result;
use crate::project::FileNeeds;
use crate::scene::Scene;
use crate::sim::soak;

#[derive(clap::Args)]
pub struct SoakArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Where to write the scene that replays the first broken run [default: soak-SEED.toml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl SoakArgs {
    pub fn run(&self) -> Result<ExitCode> {
        let project = self.scene.load(FileNeeds::Run, None)?;
        let protected = project.files_read();
        let named_file = output_file(self.output.as_deref(), Scene::FILE, &protected)?;
        let scene = &project.preview().scene;
        let setup = project.preview().run_setup();
        let soaked = with_progress("Soaking", |progress| soak(scene, setup, self.seeds, progress))?;

        // The first broken run, and the scene file that replays it.
        let mut first = None;
        if let Some(failure) = &soaked.first {
            let file = named_file.map_or_else(|| usual_file(failure.seed, &protected), Ok)?;
            project.document().clone().save(&failure.scene, &file)?;
            first = Some((failure, file.path().display().to_string()));
        }
        if self.json {
            let first = first.map(|(failure, path)| {
                json!({ "seed": failure.seed, "what": failure.what, "scene": path })
            });
            print_json(
                &json!({ "runs": self.seeds, "failures": soaked.failures, "first": first }),
            )?;
        } else {
            print(|out| {
                writeln!(out, "{} runs, {} broken", self.seeds, soaked.failures)?;
                if let Some((failure, path)) = first {
                    writeln!(out, "Seed {}: {}", failure.seed, failure.what)?;
                    writeln!(out, "Replay it with: curtaincall timeline {path}")?;
                }
                Ok(())
            })?;
        }
        Ok(exit_status(soaked.failures == 0))
    }
}

/// A replay that is soaked again may break on the same seed, and must not replace itself.
fn usual_file(seed: impl Display, protected: &ProtectedFiles) -> Result<OutputFile> {
    let named = |name: String| OutputFile::new(Path::new(&name), Scene::FILE, protected);
    named(format!("soak-{seed}.toml")).or_else(|_| named(format!("soak-{seed}-again.toml")))
}
