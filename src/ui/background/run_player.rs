//! Keeps a recording of the run that matches the scene, and plays it.

use std::sync::Arc;

use egui::Context;

use super::keyed_task::KeyedTask;
use super::task::Task;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::frame::{Play, SightRules};
use crate::popup::Hits;
use crate::popup::Sight;
use crate::project::Preview;
use crate::scene::Screen;
use crate::sim::{Recording, RunAtTime, RunSetup};

/// A run of up to this many enemy-seconds is recorded within a frame, so an edit shows at once.
const QUICK_ENEMY_SECS: f64 = 40_000.0;
/// A run with no enemies costs about as much as this many enemies do.
const OVERHEAD_IN_ENEMIES: f64 = 40.0;

#[derive(Default)]
pub struct RunPlayer {
    recording: KeyedTask<RunSetup, Shared<Recording>>,
    sights: KeyedTask<(Shared<Recording>, SightRules), Vec<Shared<Sight>>>,
    /// While a long run is being recorded, it is still the one before.
    pub playing: Option<Play>,
}

impl RunPlayer {
    /// Its popups are spread for `screen`. Unless they are, or `needs_sights`, no sight is worked out.
    pub fn follow(
        &mut self,
        ctx: &Context,
        preview: &Shared<Preview>,
        screen: Screen,
        needs_sights: bool,
    ) -> Result<()> {
        if self.recording.follow(Some(preview.run_setup())) {
            self.record();
        }
        self.recording.poll(ctx)?;
        let scene = &preview.scene;
        let recording = self.recording.current();
        let seen = recording.filter(|_| needs_sights || scene.popup.needs_sight());
        let inputs = seen.map(|it| (it.clone(), SightRules::new(scene, &[screen])));
        self.sights.keep_up(ctx, inputs.as_ref(), |(recording, rules), progress| {
            rules.of_run(
                &recording.to_arc(),
                &Hits::Fight(recording.hits.clone()),
                Ticks(0),
                progress,
            )
        })?;

        let Some(recording) = recording.map(Shared::to_arc) else { return Ok(()) };
        let is_current = |play: &Play| {
            play.preview == *preview
                && play.recording().is_some_and(|it| Arc::ptr_eq(it, &recording))
        };
        if !self.playing.as_ref().is_some_and(is_current) {
            self.playing = Some(Play::of_run(preview, recording, self.playing.as_ref()));
            ctx.request_repaint();
        }
        if let (Some(sight), Some(play)) =
            (self.sights.current().and_then(|it| it.first()), &mut self.playing)
            && play.playback.sight() != Some(sight)
        {
            play.set_sight(sight.clone());
        }
        Ok(())
    }

    pub fn record(&mut self) {
        let record = |setup, progress: &Progress| Recording::new(setup, progress).map(Shared::new);
        let quick_setup = self.recording.inputs().filter(|setup| is_quick(setup));
        match quick_setup.map(|setup| record(setup.clone(), &Progress::default())) {
            Some(Ok(recording)) => self.recording.finish_with(recording),
            Some(Err(_)) | None => self.recording.start(record),
        }
    }

    pub fn cancel(&mut self) {
        self.recording.cancel();
        self.playing = None;
    }

    /// Moves the run to `now`, and holds `now` within the run.
    pub fn go_to(&mut self, now: &mut Ticks) {
        if let Some(play) = &mut self.playing {
            play.go_to(*now);
            *now = play.playback.now();
        }
    }

    pub fn at_playhead(&self) -> Option<&RunAtTime> {
        self.playing.as_ref()?.run.as_ref()
    }

    pub fn running(&self) -> Option<&Task<Shared<Recording>>> {
        self.recording.running()
    }

    /// Whether the run that plays is of the scene as it is.
    pub fn is_ready(&self) -> bool {
        self.playing.is_some() && self.recording.current().is_some()
    }

    /// Whether there is no run, and none will come until it is asked for.
    pub fn is_cancelled(&self) -> bool {
        self.recording.inputs().is_some() && self.running().is_none() && self.playing.is_none()
    }
}

fn is_quick(setup: &RunSetup) -> bool {
    let game = &setup.settings.game;
    let last_cue_secs = setup.cues.iter().flatten().map(|cue| cue.at.secs()).fold(0.0, f64::max);
    let duration_secs = game.warmup + game.round + last_cue_secs;
    duration_secs * (game.enemies as f64 + OVERHEAD_IN_ENEMIES) <= QUICK_ENEMY_SECS
}
