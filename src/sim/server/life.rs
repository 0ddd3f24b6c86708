//! Collapsing, bleeding out, dying and being revived, as the server decides them.

use glam::Vec2;

use super::{Player, Server, ServerTimer};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::scene::Respawn;
use crate::sim::{
    Countdown, EventKind, Life, LifeNews, Refusal, RescueStep, Revival, RevivalKind, Side, Step,
    ToClient,
};

const HEALTH_SHARE_AFTER_RESCUE: f64 = 0.5;

impl Server {
    pub(super) fn send_vitals(&mut self, who: usize, news: LifeNews) {
        self.outbox.push(ToClient::Life { who, vitals: self.players[who].vitals, news });
    }

    pub(super) fn lose_all_health(&mut self, who: usize, step: &mut Step) {
        let settings = &step.setup.settings;
        if settings.game.respawn == Respawn::Instant {
            return self.die(who, step);
        }
        self.change_life(who, Life::Collapsing, step);
        self.timers.set(ServerTimer::Collapsed(who), step.after(settings.life.collapse));
        self.send_vitals(who, LifeNews::Changed);
    }

    pub(super) fn finish_collapse(&mut self, who: usize, step: &mut Step) {
        self.change_life(who, Life::Downed, step);
        self.bleed_until(who, step.after(step.setup.settings.life.bleed_out));
        self.send_vitals(who, LifeNews::Changed);
    }

    pub(super) fn bleed_until(&mut self, who: usize, end: Ticks) {
        self.players[who].vitals.countdown = Some(Countdown::Until(end));
        self.timers.set(ServerTimer::BleedOut(who), end);
    }

    pub(super) fn kill(&mut self, who: usize, step: &mut Step) -> Result<(), Refusal> {
        if self.require_body(who)? == Life::Dead {
            return Err(text!("that member is dead already"));
        }
        self.die(who, step);
        Ok(())
    }

    pub(super) fn die(&mut self, who: usize, step: &mut Step) {
        self.end_rescue(who, RescueStep::TargetDied, step);
        self.change_life(who, Life::Dead, step);
        self.players[who].vitals.deaths += 1;
        self.schedule_respawn(who, step);
    }

    pub(super) fn revive_now(
        &mut self,
        who: usize,
        is_far: bool,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if self.require_body(who)? == Life::Alive {
            return Err(text!("that member is alive"));
        }
        self.end_rescue(who, RescueStep::TargetRevived, step);
        if is_far {
            self.revive_far_away(who, step);
        } else {
            self.revive_in_place(who, RevivalKind::Near, step);
        }
        Ok(())
    }

    /// Someone who fell in the pit or outside the boundary gets up on their last safe ground.
    pub(super) fn revive_in_place(&mut self, who: usize, kind: RevivalKind, step: &mut Step) {
        let player = &self.players[who];
        let is_safe = step.setup.field.is_safe(player.spot());
        let spot = if is_safe { player.spot() } else { player.last_safe_spot };
        self.revive(who, spot, kind, step);
    }

    pub(super) fn revive_far_away(&mut self, who: usize, step: &mut Step) {
        let here = self.players[who].spot();
        let points = step.setup.field.safe_points();
        let furthest = points.into_iter().max_by_key(|point| point.distance(here) as i64);
        let spot = self.free_spot_near(who, furthest.unwrap_or(here), step);
        self.revive(who, spot, RevivalKind::Far, step);
    }

    pub(super) fn revive(&mut self, who: usize, spot: Vec2, kind: RevivalKind, step: &mut Step) {
        self.change_life(who, Life::Alive, step);
        let player = &mut self.players[who];
        player.vitals.last_revival = Some(Revival {
            number: player.vitals.last_revival.map_or(1, |last| last.number + 1),
            time: step.now,
            spot,
            look_at: self.horde.nearest(spot).map_or(Vec2::ZERO, |enemy| enemy.stride.to),
            kind,
        });
        player.vitals.wipes = 0;
        let share = if kind == RevivalKind::Rescue { HEALTH_SHARE_AFTER_RESCUE } else { 1.0 };
        player.pawn.health = step.setup.party[who].member.max_health * share;
        player.put_at(spot, player.pawn.stride.facing);
        player.last_safe_spot = spot;
        self.send_vitals(who, LifeNews::Revived);
    }

    /// Stops a member as they are, for the end of the match.
    pub(super) fn freeze(&mut self, who: usize, step: &mut Step) {
        self.end_rescue(who, RescueStep::MatchEnded, step);
        if self.players[who].vitals.life == Life::Collapsing {
            self.finish_collapse(who, step);
        }
        let Player { vitals, pawn, .. } = &mut self.players[who];
        vitals.countdown = vitals.countdown.map(|countdown| countdown.paused(step.now));
        vitals.outside_until = None;
        pawn.falling_since = None;
        pawn.stride.stop();
        self.send_vitals(who, LifeNews::Changed);
    }

    /// Changes state, and drops whatever belonged to the old one. The caller sends the vitals.
    fn change_life(&mut self, who: usize, life: Life, step: &mut Step) {
        use ServerTimer::{BackInside, BleedOut, Collapsed, Respawn};
        let was_alive = self.players[who].vitals.life == Life::Alive;
        if let Some(patient) = self.patient_of(who) {
            self.end_rescue(patient, RescueStep::RescuerDied, step);
        }
        self.timers.cancel_all(&[Collapsed(who), BleedOut(who), Respawn(who), BackInside(who)]);
        let player = &mut self.players[who];
        player.vitals.life = life;
        player.vitals.countdown = None;
        player.vitals.outside_until = None;
        player.pawn.health = 0.0;
        player.errand = None;
        step.emit(EventKind::LifeState { uid: step.uid(who), side: Side::Server, state: life });
        if was_alive && !self.players.iter().any(Player::is_up) {
            self.count_wipe(who, step);
        }
    }

    /// Sends everyone's vitals but those of `last_to_fall`, which are still changing.
    fn count_wipe(&mut self, last_to_fall: usize, step: &mut Step) {
        step.emit(EventKind::Wipe);
        for who in 0..self.players.len() {
            if self.players[who].pawn.in_play {
                self.players[who].vitals.wipes += 1;
            }
            if who != last_to_fall {
                self.send_vitals(who, LifeNews::Changed);
            }
        }
    }
}
