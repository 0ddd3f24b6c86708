//! Values that follow from the project and take long to work out, or change with time.
//!
//! Each is keyed by its inputs, so nobody has to say when it is stale.

mod checks;
mod keyed_task;
mod run_player;
mod sweep_runner;
mod task;

use checks::Checks;
use egui::Context;
pub use keyed_task::KeyedTask;
use run_player::RunPlayer;
pub use task::Task;

use crate::analysis::hit_statistics::HitStatistics;
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::checks::{DungeonPopups, PopupReport};
use crate::frame::{Play, Swatches};
use crate::popup::{Looks, Playback};
use crate::project::Preview;
use crate::scene::{PlayedHits, Screen};
use crate::sim::RunAtTime;

/// Those that several panels read. One that a single panel needs belongs to that panel.
#[derive(Default)]
pub struct Derived {
    pub run: RunPlayer,
    pub checks: Checks,
    staged: Memo<(Shared<Preview>, Screen), Play>,
    /// A combat is known by its looks, since each has its own.
    statistics: Memo<Shared<Looks>, HitStatistics>,
    plays_fight: bool,
}

impl Derived {
    pub fn new(preview: &Shared<Preview>) -> Self {
        let mut derived = Self::default();
        derived.follow_stage(preview, preview.scene.camera.screens[0], Ticks(0));
        derived
    }

    /// Plays the log or the stream.
    pub fn follow_stage(&mut self, preview: &Shared<Preview>, screen: Screen, now: Ticks) {
        self.plays_fight = false;
        self.staged
            .get(&(preview.clone(), screen), |_| Play::of_stage(preview).on_screen(screen))
            .go_to(now);
    }

    /// Plays whichever hits the scene chooses, as the player sees them on `screen`.
    pub fn follow_played_hits(
        &mut self,
        ctx: &Context,
        preview: &Shared<Preview>,
        screen: Screen,
        mut now: Ticks,
    ) -> Result<()> {
        self.plays_fight = preview.scene.played_hits() == PlayedHits::Fight;
        if self.plays_fight {
            self.run.follow(ctx, preview, screen, true)?;
            self.run.go_to(&mut now);
        } else {
            self.follow_stage(preview, screen, now);
        }
        let played = if self.plays_fight { self.run.playing.as_ref() } else { self.staged.last() };
        if let Some(combat) = played.map(|play| &play.playback.combat) {
            self.statistics.get(&combat.looks, |_| HitStatistics::new(combat));
        }
        Ok(())
    }

    /// Whether the hits on show are the fight's, even if that is still being recorded.
    pub fn plays_fight(&self) -> bool {
        self.plays_fight
    }

    /// A fight has nothing to show until it is recorded.
    pub fn can_show_hits(&self) -> bool {
        !self.plays_fight || self.played_fight().is_some()
    }

    pub fn played_fight(&self) -> Option<&RunAtTime> {
        self.played().run.as_ref()
    }

    /// The hits on show.
    pub fn played(&self) -> &Play {
        let fight = self.run.playing.as_ref().filter(|_| self.plays_fight);
        fight.or(self.staged.last()).expect("`new` staged one")
    }

    pub fn hit_playback(&self) -> &Playback {
        &self.played().playback
    }

    pub fn statistics(&self) -> Option<&HitStatistics> {
        self.statistics.last()
    }

    /// What was last found about the popups in a preview's dungeon, and whether that still holds.
    pub fn popups_in(&self, preview: &Preview) -> Option<(&DungeonPopups, bool)> {
        let report: &PopupReport = self.checks.latest_popups.as_ref()?;
        Some((report.in_dungeon(preview.scene.dungeon_index)?, self.checks.popups().is_some()))
    }

    /// They follow an edit at once, although their sizes are exact only once it has been judged.
    pub fn swatches_of(&self, preview: &Preview) -> Swatches {
        let swatches = Swatches::unmeasured(preview);
        match self.popups_in(preview) {
            Some((judged, _)) => swatches.measured_like(&judged.swatches),
            None => swatches,
        }
    }
}
