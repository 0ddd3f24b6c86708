//! Values that follow from the project and take long to work out, or change with time.
//!
//! Each is keyed by its inputs, so nobody has to say when it is stale.

mod keyed_task;
mod number_play;
mod run_player;
mod sweep_runner;
mod task;

use egui::Context;
pub use keyed_task::KeyedTask;
use number_play::{NumberChecks, StagedPlay};
use run_player::RunPlayer;
use sweep_runner::SweepRunner;
pub use task::Task;

use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::Playback;
use crate::project::Preview;
use crate::scene::{PlayedHits, Screen};
use crate::sim::RunAtTime;

/// Those that several panels read. One that a single panel needs belongs to that panel.
pub struct Derived {
    pub sweep: SweepRunner,
    pub run: RunPlayer,
    pub numbers: NumberChecks,
    staged: Memo<(Shared<Preview>, Vec<Screen>), StagedPlay>,
    plays_fight: bool,
}

impl Derived {
    pub fn new(preview: &Shared<Preview>) -> Self {
        let mut derived = Self {
            sweep: SweepRunner::default(),
            run: RunPlayer::default(),
            numbers: NumberChecks::default(),
            staged: Memo::default(),
            plays_fight: false,
        };
        derived.stage(preview, Vec::new());
        derived
    }

    fn stage(&mut self, preview: &Shared<Preview>, screens: Vec<Screen>) -> &mut StagedPlay {
        self.staged.get(&(preview.clone(), screens), |(preview, screens)| {
            StagedPlay::new(preview, screens)
        })
    }

    /// Plays the log or the stream for the photo camera.
    pub fn follow_photo_hits(&mut self, preview: &Shared<Preview>, now: Ticks) {
        self.plays_fight = false;
        self.numbers.rest();
        self.stage(preview, Vec::new()).playback.go_to(now);
    }

    /// Plays whichever hits the scene chooses, as the player sees them on `screen`, and checks them.
    pub fn follow_played_hits(
        &mut self,
        ctx: &Context,
        preview: &Shared<Preview>,
        screen: Screen,
        mut now: Ticks,
        shows_contrast: bool,
    ) -> Result<()> {
        let listed = &preview.scene.camera.screens;
        let screens = [&listed[..], &[screen]].concat();
        self.plays_fight = preview.scene.played_hits() == PlayedHits::Fight;
        let (playback, sights) = if self.plays_fight {
            self.run.follow(ctx, preview, screen, true)?;
            self.run.go_to(&mut now);
            let Some(run) = self.run.at_playhead() else { return Ok(()) };
            (&run.playback, self.run.sights())
        } else {
            self.stage(preview, screens).playback.go_to(now);
            let staged = self.staged.last().expect("it has just been made");
            (&staged.playback, Some(&staged.sights[..]))
        };
        self.numbers.follow(
            ctx,
            preview,
            playback,
            sights.map(|all| &all[..listed.len()]),
            shows_contrast,
        )
    }

    /// Whether the hits on show are the fight's, even if that is still being recorded.
    pub fn plays_fight(&self) -> bool {
        self.plays_fight
    }

    pub fn played_fight(&self) -> Option<&RunAtTime> {
        self.run.at_playhead().filter(|_| self.plays_fight)
    }

    /// The popups of the hits on show.
    pub fn hit_playback(&self) -> &Playback {
        self.played_fight().map_or_else(
            || &self.staged.last().expect("`new` made one").playback,
            |run| &run.playback,
        )
    }
}
