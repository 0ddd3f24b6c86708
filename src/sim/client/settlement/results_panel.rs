//! The results panel: the group photo behind it, and the likes that are given on it.

use super::{CameraClaim, Place, SettlementTimer};
use crate::base::time::Ticks;
use crate::sim::{Client, Phase, Refusal, Step, ToServer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReceivedLike {
    pub time: Ticks,
    pub from: usize,
    pub to: usize,
}

impl Client {
    pub(super) fn open_results(&mut self, step: &mut Step) {
        self.settlement.enter(Phase::Photo, step);
        if !self.settlement.is_staged {
            return;
        }
        let Some(featured) = self.settlement.featured() else { return };
        for who in 0..step.setup.party.len() {
            self.place_stand_in(who, Place::Slot, step.setup);
        }
        let holds = &mut self.settlement.holds;
        // If the close-up was cut short, its end would remove the line-up.
        holds.timers.cancel(SettlementTimer::CloseUp);
        // With neither of these, the camera that is in use stays.
        if step.setup.settings.settlement.computed_camera {
            holds.camera = Some(CameraClaim::Photo);
        } else if step.setup.party[featured].camera.has_row {
            holds.camera = Some(CameraClaim::TablePose);
        }
        holds.hide_world(&mut self.entities);
    }

    /// Only asks the server. The count changes when its answer comes.
    pub fn press_like(&mut self, from: usize, to: usize) -> Result<(), Refusal> {
        self.settlement.require_running()?;
        self.settlement.likes.check(from, to)?;
        self.outbox.push(ToServer::Like { from, to });
        Ok(())
    }

    pub(in crate::sim::client) fn receive_like(&mut self, from: usize, to: usize, step: &Step) {
        let is_new = self.settlement.likes.add(from, to).is_ok();
        if is_new && self.settlement.is_running() {
            self.settlement.received_likes.push(ReceivedLike { time: step.now, from, to });
        }
    }
}
