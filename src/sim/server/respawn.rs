//! When and where the dead come back. Each choice of [`Respawn`] is a [`RespawnPolicy`].

use super::life::RevivalKind;
use super::{Server, ServerTimer};
use crate::scene::{Occupied, Respawn};
use crate::sim::{Countdown, EventKind, LifeNews, RunSettings, Step};

pub enum RespawnPlace {
    WhereTheyFell,
    FarAway,
    PlayerStart,
}

/// What becomes of a member whose health runs out.
pub trait RespawnPolicy {
    /// Whether they lie downed for a time, in which they can be rescued, before they die.
    fn allows_rescue(&self) -> bool;
    fn dead_for_secs(&self, settings: &RunSettings) -> f64;
    fn place(&self, settings: &RunSettings) -> RespawnPlace;
}

pub fn respawn_policy(settings: &RunSettings) -> &'static dyn RespawnPolicy {
    match settings.game.respawn {
        Respawn::Rescue => &DownThenRescue,
        Respawn::Instant => &QuickRestart,
    }
}

struct DownThenRescue;

impl RespawnPolicy for DownThenRescue {
    fn allows_rescue(&self) -> bool {
        true
    }

    fn dead_for_secs(&self, settings: &RunSettings) -> f64 {
        settings.life.revive_after
    }

    fn place(&self, settings: &RunSettings) -> RespawnPlace {
        if settings.life.revive_far { RespawnPlace::FarAway } else { RespawnPlace::WhereTheyFell }
    }
}

struct QuickRestart;

impl RespawnPolicy for QuickRestart {
    fn allows_rescue(&self) -> bool {
        false
    }

    fn dead_for_secs(&self, settings: &RunSettings) -> f64 {
        settings.game.restart_secs()
    }

    fn place(&self, _: &RunSettings) -> RespawnPlace {
        RespawnPlace::PlayerStart
    }
}

impl Server {
    pub(super) fn schedule_respawn(&mut self, who: usize, step: &Step) {
        let settings = &step.setup.settings;
        let time = step.after(respawn_policy(settings).dead_for_secs(settings));
        self.timers.set(ServerTimer::Respawn(who), time);
        self.players[who].vitals.countdown = Some(Countdown::Until(time));
        self.send_vitals(who, LifeNews::Changed);
    }

    pub(super) fn respawn(&mut self, who: usize, step: &mut Step) {
        let settings = &step.setup.settings;
        match respawn_policy(settings).place(settings) {
            RespawnPlace::WhereTheyFell => self.revive_in_place(who, RevivalKind::Near, step),
            RespawnPlace::FarAway => self.revive_far_away(who, step),
            RespawnPlace::PlayerStart => self.restart(who, step),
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
