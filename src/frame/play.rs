//! Some hits with their popups, the world that they land in, and the player's camera on them.

use std::sync::Arc;

use glam::UVec2;

use super::{Frame, Layers, Seat, SightRules};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::{Combat, Playback, Sight};
use crate::project::Preview;
use crate::scene::{PlayedHits, Screen};
use crate::sim::{Recording, RunAtTime};
use crate::world::View;

/// The window, clips and the checks all play hits through this, so that they see the same.
#[derive(Debug)]
pub struct Play {
    pub preview: Shared<Preview>,
    /// With none, the hits land on those who stand on the preview's stage.
    pub run: Option<RunAtTime>,
    pub playback: Playback,
    /// The time among the hits at which the run starts. Only a log that stands in for its own has one.
    hits_start: Ticks,
}

impl Play {
    /// The log or the stream.
    pub fn of_stage(preview: &Shared<Preview>) -> Self {
        let playback = Playback::new(preview.combat().clone(), None);
        Self { preview: preview.clone(), run: None, playback, hits_start: Ticks(0) }
    }

    /// A run's fight. What still holds of an `earlier` play is not worked out again.
    pub fn of_run(
        preview: &Shared<Preview>,
        recording: Arc<Recording>,
        earlier: Option<&Self>,
    ) -> Self {
        let styling = preview.styling(earlier.map(|it| &it.playback.combat));
        let playback =
            Playback::new(Combat::of_fight(&preview.scene, recording.hits.clone(), styling), None);
        Self {
            preview: preview.clone(),
            run: Some(RunAtTime::new(recording)),
            playback,
            hits_start: Ticks(0),
        }
    }

    /// Whichever hits the scene chooses. A fight is recorded first, unless `earlier` has the same one.
    pub fn chosen(
        preview: &Shared<Preview>,
        earlier: Option<&Self>,
        progress: &Progress,
    ) -> Result<Self> {
        if preview.scene.played_hits() != PlayedHits::Fight {
            return Ok(Self::of_stage(preview));
        }
        let recording =
            match earlier.and_then(Self::recording).filter(|it| it.setup == *preview.run_setup()) {
                Some(same) => same.clone(),
                None => Arc::new(Recording::of_match(preview.run_setup().clone(), progress)?),
            };
        Ok(Self::of_run(preview, recording, earlier))
    }

    /// The same hits over a run, in place of its own. The run starts at `hits_start` among them.
    pub fn over(self, recording: Arc<Recording>, hits_start: Ticks) -> Self {
        Self { run: Some(RunAtTime::new(recording)), hits_start, ..self }
    }

    pub fn recording(&self) -> Option<&Arc<Recording>> {
        self.run.as_ref().map(|run| &run.recording)
    }

    /// A run's time is held within the run.
    pub fn go_to(&mut self, mut now: Ticks) {
        if let Some(run) = &mut self.run {
            run.go_to(now);
            now = self.hits_start + run.now;
        }
        self.playback.go_to(now);
    }

    /// What the player's camera shows now, on a screen of this aspect.
    pub fn view(&self, aspect: f64) -> View {
        match &self.run {
            Some(run) => run.view(aspect),
            None => self
                .preview
                .player_camera_at(self.playback.now())
                .view(&self.preview.scene.camera, aspect),
        }
    }

    /// What the player sees from start to end, on each screen. A run is played again for it.
    pub fn sights(&self, screens: &[Screen], progress: &Progress) -> Result<Vec<Shared<Sight>>> {
        let rules = SightRules::new(&self.preview.scene, screens);
        match self.recording() {
            Some(recording) => {
                rules.of_run(recording, &self.playback.combat.hits, self.hits_start, progress)
            }
            None => Ok(rules.of_stage(&self.preview)),
        }
    }

    /// Whether the two are known to have the same sights on the listed screens.
    pub fn is_seen_like(&self, other: &Self) -> bool {
        let rules =
            |play: &Self| SightRules::new(&play.preview.scene, &play.preview.scene.camera.screens);
        self.recording().zip(other.recording()).is_some_and(|(own, other)| Arc::ptr_eq(own, other))
            && rules(self) == rules(other)
    }

    /// Popups find their room in this sight, if their settings ask for that.
    pub fn set_sight(&mut self, sight: Shared<Sight>) {
        self.playback = Playback::new(self.playback.combat.clone(), Some(sight));
    }

    /// The same with the sight of this screen, which for a run is worked out only if it matters.
    pub fn on_screen(mut self, screen: Screen) -> Self {
        if self.run.is_none() || self.preview.scene.popup.needs_sight() {
            let sights = self.sights(&[screen], &Progress::default());
            self.set_sight(sights.expect("nobody can cancel it").swap_remove(0));
        }
        self
    }

    pub fn frame(&self, seat: Seat, view: View, size: UVec2, layers: &Layers) -> Frame<'_> {
        let Self { preview, playback, .. } = self;
        match (&self.run, seat) {
            (Some(run), _) => Frame::of_run(preview, playback, run, seat, view, size, layers),
            (None, Seat::Player) => Frame::of_staged_fight(preview, playback, view, size, layers),
            (None, Seat::Onlooker) => Frame::new(preview, playback, view, size, layers),
        }
    }
}
