//! `curtaincall timeline`.

use std::io::{self, Write};

use super::input::{SceneArgs, parse_time};
use super::output::{print, warn};
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::sim::{RunSetup, STEP, Simulation};
use crate::wording::describe_event;

#[derive(clap::Args)]
pub struct TimelineArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Stop at this time [default: when nothing more happens]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    until: Option<Ticks>,
    /// Print one JSON object a line, for scripts
    #[arg(long)]
    json: bool,
}

impl TimelineArgs {
    pub fn run(&self) -> Result<()> {
        let project = self.scene.load_playable(None)?;
        print(|out| self.play(out, project.preview().run_setup()))
    }

    /// Prints each event as it happens, so that a long run needs no memory.
    fn play(&self, out: &mut dyn Write, setup: &RunSetup) -> io::Result<()> {
        let mut sim = Simulation::new(setup);
        let mut events = Vec::new();
        while !sim.is_over(setup) && self.until.is_none_or(|until| sim.now + STEP <= until) {
            sim.step(setup, &mut events);
            for event in events.drain(..) {
                let secs = event.t.secs();
                let sentence = || describe_event(&event.what, setup).english();
                if self.json {
                    writeln!(out, "{}", serde_json::to_string(&event)?)?;
                } else {
                    writeln!(out, "{secs:>8.2}  {}", sentence())?;
                }
                if event.what.is_warning() {
                    warn(&Problem::new(format!("at {secs} s: {}", sentence())));
                }
            }
        }
        Ok(())
    }
}
