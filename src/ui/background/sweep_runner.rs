//! Keeps a sweep that matches the scene. A small one runs by itself whenever its inputs change.

use egui::Context;

use super::{KeyedTask, Task};
use crate::analysis::framing::SweepInputs;
use crate::base::problem::Result;
use crate::export::sweep_report::SceneSweep;
use crate::project::Project;

/// More parties than this wait for a click, so that a slider does not keep every core busy.
const MAX_PARTIES_UNASKED: u64 = 100_000;
const WORST_PARTIES_KEPT: usize = 500;

#[derive(Default)]
pub struct SweepRunner(KeyedTask<SweepInputs, SceneSweep>);

impl SweepRunner {
    pub fn follow(&mut self, ctx: &Context, project: &Project) -> Result<()> {
        // Until the level is in, a sweep would judge the wrong ground.
        if project.wanted_file().is_none()
            && self.0.follow(project.preview().sweep_inputs().ok())
            && self.is_small()
        {
            self.start();
        }
        self.0.poll(ctx)
    }

    fn is_small(&self) -> bool {
        self.inputs().is_some_and(|inputs| inputs.party_count() <= MAX_PARTIES_UNASKED)
    }

    pub fn start(&mut self) {
        self.0.start(|inputs, progress| {
            let sweep = inputs.sweep(WORST_PARTIES_KEPT, progress)?;
            Ok(SceneSweep { name: String::new(), sweep, inputs })
        });
    }

    pub fn cancel(&mut self) {
        self.0.cancel();
    }

    pub fn inputs(&self) -> Option<&SweepInputs> {
        self.0.inputs()
    }

    pub fn running(&self) -> Option<&Task<SceneSweep>> {
        self.0.running()
    }

    /// The sweep of the scene as it is.
    pub fn current(&self) -> Option<&SceneSweep> {
        self.0.current()
    }

    /// The sweep to show. While a small one runs again the last stays, so that nothing flickers.
    pub fn shown(&self) -> Option<&SceneSweep> {
        if self.running().is_some() && self.is_small() { self.0.latest() } else { self.current() }
    }
}
