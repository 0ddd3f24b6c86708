//! `curtaincall sweep`.

mod json;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use super::input::SceneArgs;
use super::locks::LockArgs;
use super::output::{
    exit_status, output_file, print, print_json, save_contact_sheet, warn, with_progress,
};
use crate::analysis::framing::{
    CropSweep, ListedDungeon, PhotoReport, SweepInputs, SweptParty, is_cropped, suggest,
};
use crate::base::files;
use crate::base::language::grouped;
use crate::base::output::ProtectedFiles;
use crate::base::problem::{Problem, Result};
use crate::export::sweep_report::{self, CONTACT_SHEET_PHOTOS, SceneSweep};
use crate::project::FileNeeds;

/// How many of the worst parties are printed. Files get `--worst` of them.
const PRINTED_PARTIES: usize = 10;

fn worst_cropped(sweep: &CropSweep) -> impl Iterator<Item = &SweptParty> {
    sweep.worst.iter().take(PRINTED_PARTIES).filter(|swept| is_cropped(swept.reach))
}

#[derive(clap::Args)]
pub struct SweepArgs {
    /// Scene files, which share one set of constants [default: the built-in demo]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Override a key in every scene, as in --set camera.fov=50 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Sweep only the dungeon with this name
    #[arg(long, value_name = "NAME")]
    dungeon: Option<String>,
    /// Search for constants that crop nobody in any of the scenes
    #[arg(long)]
    suggest: bool,
    #[command(flatten)]
    locks: LockArgs,
    /// Write the worst parties to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the twelve worst parties, by every flaw, to a PNG file
    #[arg(long, value_name = "FILE", alias = "contact-sheet")]
    sheet: Option<PathBuf>,
    /// How many of each scene's worst parties to keep
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    worst: u32,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl SweepArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        if let Some(path) = &self.sheet {
            files::check_png_name(path)?;
        }
        let mut protected = ProtectedFiles::default();
        let opened = self.open_all(leading, &mut protected)?;
        let csv = output_file(self.csv.as_deref(), &protected)?;
        let sheet = output_file(self.sheet.as_deref(), &protected)?;
        let mut scenes = Vec::new();
        for (name, inputs) in opened {
            scenes.push(self.sweep(name, inputs)?);
        }
        if let Some(file) = csv {
            file.write(&sweep_report::crop_spreadsheet(&scenes))?;
        }
        if let Some(file) = sheet {
            save_contact_sheet(&self.worst_photos(&scenes)?, &file)?;
        }

        let inputs: Vec<_> = scenes.iter().map(|scene| scene.inputs.clone()).collect();
        let search = |progress: &_| suggest(&inputs, self.locks.locks(), progress);
        let suggestion = self.suggest.then(|| with_progress("Searching", search)).transpose()?;
        if self.json {
            let mut result = json::sweeps(&scenes);
            if let Some(suggestion) = &suggestion {
                json::add_suggestion(&mut result, suggestion, &scenes, &inputs);
            }
            print_json(&result)?;
        } else {
            print(|out| {
                for scene in &scenes {
                    table::describe_sweep(out, scene)?;
                }
                if let Some(suggestion) = &suggestion {
                    table::describe_suggestion(out, suggestion, &scenes, &inputs)?;
                }
                Ok(())
            })?;
        }
        Ok(exit_status(scenes.iter().all(|scene| scene.sweep.cropped == 0)))
    }

    fn sweep(&self, name: String, inputs: SweepInputs) -> Result<SceneSweep> {
        let sweep = with_progress(&format!("Sweeping {name}"), |progress| {
            inputs.sweep(self.worst as usize, progress)
        })?;
        if sweep.ungrounded > 0 {
            let count = grouped(sweep.ungrounded);
            let message = format!("a ground ray misses in {count} parties; check formation.origin");
            warn(&Problem::new(message).in_source(&name));
        }
        Ok(SceneSweep { name, inputs, sweep })
    }

    /// Every scene is opened before any is swept, so that a bad one is refused at once.
    fn open_all(
        &self,
        leading: SceneArgs,
        files_read: &mut ProtectedFiles,
    ) -> Result<Vec<(String, SweepInputs)>> {
        let set = [leading.set, self.set.clone()].concat();
        let mut paths: Vec<_> =
            leading.scene.into_iter().chain(self.scenes.clone()).map(Some).collect();
        if paths.is_empty() {
            paths.push(None);
        }
        let dungeon = self.dungeon.clone().or(leading.dungeon);
        let mut opened = Vec::new();
        for path in paths {
            let name = path.as_ref().map_or("the demo".into(), |path| path.display().to_string());
            let scene = SceneArgs { scene: path, set: set.clone(), dungeon: dungeon.clone() };
            let (project, dungeons) =
                scene.load_dungeons(scene.open(FileNeeds::Geometry)?, None)?;
            files_read.add_all(project.files_read());
            for inputs in dungeons {
                let inputs = inputs?;
                inputs.check_party_count().map_err(|problem| problem.in_source(&name))?;
                let name = match inputs.dungeon_title() {
                    Some(title) => format!("{name}, {}", title.english()),
                    None => name.clone(),
                };
                opened.push((name, inputs));
            }
        }
        Ok(opened)
    }

    fn worst_photos(&self, scenes: &[SceneSweep]) -> Result<PhotoReport> {
        // The captions name a party's dungeon, which here stands for its scene too.
        let titled = |(index, scene): (usize, &SceneSweep)| {
            let mut inputs = scene.inputs.clone();
            inputs.dungeon = Some(ListedDungeon { index, title: scene.name.as_str().into() });
            inputs
        };
        let inputs: Vec<_> = scenes.iter().enumerate().map(titled).collect();
        with_progress("Judging the parties", |progress| {
            PhotoReport::new(&inputs, CONTACT_SHEET_PHOTOS.min(self.worst as usize), progress)
        })
    }
}
