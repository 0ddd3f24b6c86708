//! `curtaincall timeline` and `curtaincall soak`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::input::{SceneArgs, parse_time};
use super::output::{print, print_json, report, with_progress};
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::project::FileNeeds;
use crate::sim::{STEP, Simulation, soak};

#[derive(clap::Args)]
pub struct Timeline {
    #[command(flatten)]
    scene: SceneArgs,
    /// Stop at this time [default: when nothing more happens]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    until: Option<Ticks>,
    /// Print one JSON object a line, for scripts
    #[arg(long)]
    json: bool,
}

impl Timeline {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let preview = self.scene.after(early).playable_preview(None)?;
        let setup = preview.run_setup();
        let (mut sim, mut events) = (Simulation::new(setup), Vec::new());
        print(|out| {
            while !sim.is_over(setup) && self.until.is_none_or(|until| sim.now + STEP <= until) {
                sim.step(setup, &mut events);
                for event in events.drain(..) {
                    let sentence = || crate::wording::describe_event(&event.what, setup);
                    if self.json {
                        writeln!(out, "{}", serde_json::to_string(&event)?)?;
                    } else {
                        writeln!(out, "{:>8.2}  {}", event.t.secs(), sentence().english())?;
                    }
                    if event.what.is_warning() {
                        report(
                            "warning",
                            &Problem::new(format!(
                                "at {} s: {}",
                                event.t.secs(),
                                sentence().english()
                            )),
                        );
                    }
                }
            }
            Ok(())
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct Soak {
    #[command(flatten)]
    scene: SceneArgs,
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

impl Soak {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let project = self.scene.after(early).load(FileNeeds::Run)?;
        let scene = &project.preview().scene;
        let setup = project.preview().run_setup();
        let soaked = with_progress("Soaking", |progress| soak(scene, setup, self.seeds, progress))?;

        let mut first = None;
        if let Some(failure) = &soaked.first {
            let path =
                self.output.clone().unwrap_or_else(|| format!("soak-{}.toml", failure.seed).into());
            project.document().clone().save(&failure.scene, &path)?;
            first = Some((failure, path.display().to_string()));
        }
        if self.json {
            let first =
                first.map(|(it, path)| json!({ "seed": it.seed, "what": it.what, "scene": path }));
            print_json(
                &json!({ "runs": self.seeds, "failures": soaked.failures, "first": first }),
            )?;
        } else {
            print(|out| {
                writeln!(out, "{} runs, {} broken", self.seeds, soaked.failures)?;
                first.iter().try_for_each(|(failure, path)| {
                    writeln!(out, "Seed {}: {}", failure.seed, failure.what)?;
                    writeln!(out, "Replay it with: curtaincall timeline {path}")
                })
            })?;
        }
        Ok(ExitCode::from(u8::from(soaked.failures > 0)))
    }
}
