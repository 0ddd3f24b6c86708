//! Keeps a report on every party that matches the scene. A short sweep runs by itself whenever its
//! inputs change.

use egui::Context;

use super::keyed_task::{KeyedTask, wait_for_next_edit};
use super::task::Task;
use crate::analysis::framing::{PhotoReport, SweepInputs};
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::shared::Shared;
use crate::checks::{Scope, WORST_PARTIES_KEPT};
use crate::project::{Preview, Project};

/// More parties than this wait for a click, so that a slider does not keep every core busy.
const MAX_PARTIES_UNASKED: u64 = 250_000;

#[derive(Default)]
pub struct SweepRunner {
    task: KeyedTask<Vec<SweepInputs>, Shared<PhotoReport>>,
    /// The usable dungeons of a preview.
    dungeons: Memo<Shared<Preview>, Vec<SweepInputs>>,
}

impl SweepRunner {
    pub fn follow(&mut self, ctx: &Context, project: &Project) -> Result<()> {
        // Until the models and the tables are in, a sweep would judge the wrong bodies.
        let is_loaded = project.wanted_file().is_none();
        let dungeons = &*self
            .dungeons
            .get(project.preview(), |preview| Scope::of_shown(preview).sweep_inputs());
        let is_new = self.task.follow((is_loaded && !dungeons.is_empty()).then_some(dungeons));
        if is_new {
            if self.work_left() <= MAX_PARTIES_UNASKED {
                self.start();
            }
            // This pass still showed the report from before.
            ctx.request_repaint();
        }
        self.task.poll(ctx)
    }

    /// A dungeon that an edit has left as it was is not swept again.
    pub fn start(&mut self) {
        let earlier = self.earlier();
        self.task.start(move |dungeons, progress| {
            wait_for_next_edit(progress)?;
            earlier.updated(&dungeons, WORST_PARTIES_KEPT, progress).map(Shared::new)
        });
    }

    fn earlier(&self) -> Shared<PhotoReport> {
        self.task.latest().cloned().unwrap_or_else(|| Shared::new(PhotoReport::default()))
    }

    /// About how many parties a sweep that starts now would judge.
    fn work_left(&self) -> u64 {
        PhotoReport::work(&self.earlier().missing(self.inputs().unwrap_or_default()))
    }

    pub fn cancel(&mut self) {
        self.task.cancel();
    }

    pub fn inputs(&self) -> Option<&[SweepInputs]> {
        self.task.inputs().map(Vec::as_slice)
    }

    pub fn running(&self) -> Option<&Task<Shared<PhotoReport>>> {
        self.task.running()
    }

    /// The report on the scene as it is.
    pub fn current(&self) -> Option<&Shared<PhotoReport>> {
        self.task.current()
    }

    /// The report to show. While a sweep runs again the last one stays, so that nothing jumps.
    pub fn shown(&self) -> Option<&Shared<PhotoReport>> {
        if self.running().is_some() { self.task.latest() } else { self.current() }
    }
}
