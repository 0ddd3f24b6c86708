//! When and where the dead come back.

use super::{Server, ServerTimer};
use crate::scene::{Occupied, Respawn};
use crate::sim::{Countdown, EventKind, LifeNews, RevivalKind, Step};

impl Server {
    pub(super) fn schedule_respawn(&mut self, who: usize, step: &Step) {
        let time = step.after(step.setup.settings.dead_for_secs());
        self.timers.set(ServerTimer::Respawn(who), time);
        self.players[who].vitals.countdown = Some(Countdown::Until(time));
        self.send_vitals(who, LifeNews::Changed);
    }

    pub(super) fn respawn(&mut self, who: usize, step: &mut Step) {
        let settings = &step.setup.settings;
        match settings.game.respawn {
            Respawn::Rescue if settings.life.revive_far => self.revive_far_away(who, step),
            Respawn::Rescue => self.revive_in_place(who, RevivalKind::Near, step),
            Respawn::Instant => self.restart(who, step),
        }
    }

    /// A restart that fails is tried again after the same delay.
    fn restart(&mut self, who: usize, step: &mut Step) {
        let start = step.setup.field.player_start();
        let spot = match (step.setup.settings.game.occupied, self.occupant(who, start, step)) {
            (Occupied::Fail, Some(occupant)) => {
                let blocked_by = step.uid(occupant);
                step.emit(EventKind::SpawnFailed { uid: step.uid(who), blocked_by });
                return self.schedule_respawn(who, step);
            }
            (Occupied::Move, _) => self.free_spot_near(who, start, step),
            (Occupied::Spawn | Occupied::Fail, _) => start,
        };
        self.revive(who, spot, RevivalKind::Near, step);
    }
}
