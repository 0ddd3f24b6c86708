//! Keeps a recording of the run that matches the scene.

use std::sync::Arc;

use egui::{Context, Ui};

use crate::base::language::tr;
use crate::base::progress::Progress;
use crate::project::Preview;
use crate::sim::{Recording, RunAtTime, RunSetup};
use crate::ui::notices::Notices;
use crate::ui::task::Task;
use crate::ui::widgets::theme;

/// A run of up to this many enemy-seconds is recorded within a frame, so an edit shows at once.
const QUICK: f64 = 40_000.0;

#[derive(Default)]
pub struct RunPlayer {
    /// While a long run is being recorded, the one before it.
    pub show: Option<RunAtTime>,
    job: Option<Task<Recording>>,
    is_current: bool,
    /// Of that show, once they are asked for.
    pub tween_flaws: std::cell::OnceCell<Vec<crate::analysis::framing::FlawedStretch>>,
}

fn is_quick(setup: &RunSetup) -> bool {
    let game = &setup.settings.game;
    let last_cue = setup.cues.iter().flatten().map(|cue| cue.at.secs()).fold(0.0, f64::max);
    (game.warmup + game.round + last_cue) * (game.enemies as f64 + 40.0) <= QUICK
}

impl RunPlayer {
    pub fn preview_changed(&mut self) {
        self.is_current = false;
    }

    pub fn recording(&self) -> Option<Arc<Recording>> {
        self.show.as_ref().map(|show| show.recording.clone())
    }

    /// Whether the show is of the scene as it is now.
    pub fn is_ready(&self) -> bool {
        self.show.is_some() && self.job.is_none()
    }

    pub fn follow(&mut self, ctx: &Context, preview: &Preview, notices: &mut Notices) {
        let mut recording = Task::finish(&mut self.job, ctx, notices).map(Arc::new);
        if !std::mem::replace(&mut self.is_current, true) {
            let setup = preview.run_setup().clone();
            let kept = self.show.as_ref().filter(|show| *show.setup() == setup);
            (recording, self.job) = match kept {
                Some(show) => (Some(show.recording.clone()), None),
                None if is_quick(&setup) => {
                    (Recording::new(setup, &Progress::default()).ok().map(Arc::new), None)
                }
                None => (None, Some(Task::start(|progress| Recording::new(setup, progress)))),
            };
            ctx.request_repaint();
        }
        if let Some(recording) = recording {
            self.tween_flaws.take();
            self.show = Some(RunAtTime::new(recording, &preview.scene, self.show.as_ref()));
        }
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        if self.job.take_if(|job| job.show(ui, tr!(ui, "Playing the run"))).is_some() {
            self.show = None;
        }
        if self.is_current
            && self.job.is_none()
            && self.show.is_none()
            && ui.add(theme::main_button(tr!(ui, "Play the run"))).clicked()
        {
            self.is_current = false;
        }
    }
}
