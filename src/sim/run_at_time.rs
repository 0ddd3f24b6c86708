//! A recorded run, stopped at one time.

use std::sync::Arc;

use glam::DVec3;

use super::{CameraClaim, Enemy, Phase, Recording, RunSetup, Simulation};
use crate::base::time::Ticks;
use crate::world::{Stage, StagedMember, View};

#[derive(Debug)]
pub struct RunAtTime {
    pub recording: Arc<Recording>,
    /// The state after the last step at or before `now`.
    pub sim: Simulation,
    pub now: Ticks,
}

impl RunAtTime {
    pub fn new(recording: Arc<Recording>) -> Self {
        Self { sim: recording.start(), now: Ticks(0), recording }
    }

    pub fn setup(&self) -> &RunSetup {
        &self.recording.setup
    }

    pub fn go_to(&mut self, now: Ticks) {
        self.now = now.clamp(Ticks(0), self.recording.end);
        self.recording.seek(&mut self.sim, self.now);
    }

    /// What the local player's camera shows on a screen of this aspect.
    pub fn view(&self, screen_aspect: f64) -> View {
        // The adaptive fit is the one camera that depends on the screen.
        if self.sim.client.settlement.holds.camera == Some(CameraClaim::Photo) {
            return self.photo_stage().photo_view_at(screen_aspect, self.photo_secs());
        }
        let camera = self.sim.client.camera(self.setup(), self.now);
        camera.view(&self.setup().settings.camera, screen_aspect)
    }

    /// How long the group photo has been on show.
    pub fn photo_secs(&self) -> f64 {
        self.recording
            .start_of(Phase::Photo)
            .map_or(0.0, |began| (self.now - began).secs().max(0.0))
    }

    /// A black screen hides them, and so does the settlement.
    pub fn shows_popups(&self) -> bool {
        !self.sim.client.is_black() && !self.sim.client.settlement.holds.is_listening
    }

    /// The boss has a wave to itself, so only the first living enemy can be it.
    pub fn boss(&self) -> Option<&Enemy> {
        let first = self.sim.client.snapshot.enemies.iter().find(|enemy| enemy.is_alive());
        first.filter(|enemy| self.setup().kind_of(enemy).is_boss)
    }

    /// Where the client shows a member or an enemy, by the number that hits on it have.
    pub fn feet_of_target(&self, target: usize) -> Option<DVec3> {
        let (client, setup) = (&self.sim.client, self.setup());
        let spot = match target.checked_sub(setup.party.len()) {
            None => client.spot_of(target, self.now)?,
            Some(number) => {
                let first_of_wave = setup.enemies_in_wave(client.snapshot.wave)?.start;
                let stride =
                    client.snapshot.enemies.get(number.checked_sub(first_of_wave)?)?.stride;
                stride.from.lerp(stride.to, client.beat_share(self.now))
            }
        };
        Some(setup.field.ground_at(spot))
    }

    /// Where a member of the party stands in the group photo.
    pub fn slot_of(&self, who: usize) -> &StagedMember {
        let uid = self.setup().party[who].member.uid;
        let slot = self.photo_stage().slots.iter().find(|slot| slot.member.uid == uid);
        slot.expect("every member has a slot")
    }

    pub fn photo_stage(&self) -> &Stage {
        self.setup().photo_stage(self.sim.client.settlement.featured())
    }
}
