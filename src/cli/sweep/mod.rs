//! `curtaincall sweep`.

mod wording;

use std::path::PathBuf;
use std::process::ExitCode;

use wording::{describe, describe_suggestion, suggestion_json, to_json};

use super::input::SceneArgs;
use super::output::{print, print_json, warn, with_progress};
use crate::analysis::framing::{Locks, SweepInputs, suggest};
use crate::base::files;
use crate::base::language::grouped;
use crate::base::problem::{Problem, Result};
use crate::export::sweep_report::{self, SceneSweep};
use crate::project::FileNeeds;
use crate::render::{Gpu, Renderer};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Lock {
    Distance,
    Fov,
    #[value(alias = "space")]
    Spacing,
    Margin,
}

#[derive(clap::Args)]
pub struct Sweep {
    /// Scene files, one for each dungeon [default: the built-in demo]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Override a key in every scene, as in --set camera.fov=50 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Search for constants that crop nobody in any of the scenes
    #[arg(long)]
    suggest: bool,
    /// Constants that --suggest must leave alone
    #[arg(long, value_enum, value_delimiter = ',', requires = "suggest")]
    lock: Vec<Lock>,
    /// Write the worst parties to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the twelve worst parties to a PNG file
    #[arg(long, value_name = "FILE", alias = "contact-sheet")]
    sheet: Option<PathBuf>,
    /// How many of each scene's worst parties to keep
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    worst: u32,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        self.sheet.iter().try_for_each(|path| files::check_png_name(path))?;
        let mut scenes = Vec::new();
        for (name, inputs) in self.all_inputs(early)? {
            let sweep = with_progress(&format!("Sweeping {name}"), |progress| {
                inputs.sweep(self.worst as usize, progress)
            })?;
            if sweep.ungrounded > 0 {
                let count = grouped(sweep.ungrounded);
                warn(
                    &Problem::new(format!(
                        "a ground ray misses in {count} parties; check formation.origin"
                    ))
                    .in_file(name.as_ref()),
                );
            }
            scenes.push(SceneSweep { name, inputs, sweep });
        }
        self.write_files(&scenes)?;

        let all_inputs: Vec<_> = scenes.iter().map(|swept| swept.inputs.clone()).collect();
        let search =
            || with_progress("Searching", |progress| suggest(&all_inputs, self.locks(), progress));
        let suggestion = self.suggest.then(search).transpose()?;
        if self.json {
            let mut result = to_json(&scenes);
            result.extend(
                suggestion.iter().flat_map(|found| suggestion_json(found, &scenes, &all_inputs)),
            );
            print_json(&result.into())?;
        } else {
            print(|out| {
                scenes.iter().try_for_each(|swept| describe(out, swept))?;
                suggestion
                    .iter()
                    .try_for_each(|found| describe_suggestion(out, found, &scenes, &all_inputs))
            })?;
        }
        Ok(ExitCode::from(u8::from(scenes.iter().any(|swept| swept.sweep.cropped > 0))))
    }

    /// All are opened before any is swept, so that a bad one is refused at once.
    fn all_inputs(&self, early: SceneArgs) -> Result<Vec<(String, SweepInputs)>> {
        let set = [early.set, self.set.clone()].concat();
        let mut paths: Vec<_> =
            early.scene.into_iter().chain(self.scenes.clone()).map(Some).collect();
        if paths.is_empty() {
            paths.push(None);
        }
        let open = |path: Option<PathBuf>| {
            let name = path.as_ref().map_or("the demo".into(), |path| path.display().to_string());
            let project = SceneArgs { scene: path, set: set.clone() }.load(FileNeeds::Geometry)?;
            let inputs =
                project.preview().sweep_inputs().map_err(|problem| problem.in_source(&name))?;
            Ok((name, inputs.clone()))
        };
        paths.into_iter().map(open).collect()
    }

    fn locks(&self) -> Locks {
        let [distance, fov, spacing, margin] =
            [Lock::Distance, Lock::Fov, Lock::Spacing, Lock::Margin]
                .map(|lock| self.lock.contains(&lock));
        Locks { distance, fov, spacing, margin }
    }

    fn write_files(&self, scenes: &[SceneSweep]) -> Result<()> {
        if let Some(path) = &self.csv {
            files::write_atomically(path, &sweep_report::spreadsheet(scenes))?;
        }
        if let Some(path) = &self.sheet {
            let mut renderer = Renderer::new(Gpu::headless()?);
            files::save_png(sweep_report::contact_sheet(scenes, &mut renderer)?, path)?;
            renderer.take_font_warnings().iter().for_each(warn);
        }
        Ok(())
    }
}
