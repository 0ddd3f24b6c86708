//! A recorded run, stopped at one time.

use std::sync::Arc;

use super::{CameraClaim, Recording, RunSetup, Simulation};
use crate::base::time::Ticks;
use crate::popup::{Combat, Playback};
use crate::scene::Scene;
use crate::world::{Stage, StagedMember, View};

#[derive(Debug)]
pub struct RunAtTime {
    pub recording: Arc<Recording>,
    /// The state after the last step at or before `now`.
    pub sim: Simulation,
    pub now: Ticks,
    /// The popups that are alive at `now`.
    pub playback: Playback,
    /// The time among those hits at which the run starts. Only a log that stands in for them has one.
    pub hits_start: Ticks,
}

impl RunAtTime {
    /// `scene` gives the popups' settings, which a recording does not depend on. Whatever work on
    /// them still holds is taken over from `earlier`.
    pub fn new(recording: Arc<Recording>, scene: &Scene, earlier: Option<&Self>) -> Self {
        let earlier = earlier.map(|earlier| &earlier.playback.combat);
        let combat = Combat::of_fight(scene, recording.hits.clone(), earlier);
        let playback = Playback::new(combat, Ticks::from_secs(scene.popup.motion.lifetime));
        Self { sim: recording.start(), now: Ticks(0), playback, hits_start: Ticks(0), recording }
    }

    pub fn setup(&self) -> &RunSetup {
        &self.recording.setup
    }

    pub fn go_to(&mut self, now: Ticks) {
        self.now = now.clamp(Ticks(0), self.recording.end);
        self.recording.seek(&mut self.sim, self.now);
        self.playback.go_to(self.hits_start + self.now);
    }

    /// What the local player's camera shows on a screen of this aspect.
    pub fn view(&self, screen_aspect: f64) -> View {
        // The adaptive fit is the one camera that depends on the screen.
        if self.sim.client.settlement.holds.camera == Some(CameraClaim::Photo) {
            return self.photo_stage().photo_view(screen_aspect);
        }
        let camera = self.sim.client.camera(self.setup(), self.now);
        camera.view(&self.setup().settings.camera, screen_aspect)
    }

    /// Where a member of the party stands in the group photo.
    pub fn slot_of(&self, who: usize) -> &StagedMember {
        let uid = self.setup().party[who].member.uid;
        let slot = self.photo_stage().slots.iter().find(|slot| slot.member.uid == uid);
        slot.expect("every member has a slot")
    }

    fn photo_stage(&self) -> &Stage {
        self.setup().photo_stage(self.sim.client.settlement.featured())
    }
}
