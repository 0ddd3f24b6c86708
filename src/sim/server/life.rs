//! Going down, being rescued, dying and being revived, as the server decides them.

use glam::Vec2;

use super::respawn::{Place, policy};
use super::{Due, Player, Server};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;
use crate::scene::HitEnd;
use crate::sim::{
    Blow, Countdown, EventKind, Life, News, Refusal, Rescue, RescueStep, Revival, Side, Step,
    Stride,
};

/// The gap between two bodies across which a rescue can be given, in cm.
pub const RESCUE_REACH: f32 = 90.0;
const HEALTH_AFTER_RESCUE: f64 = 0.5;

impl Player {
    pub fn is_up(&self) -> bool {
        self.figure.in_play && self.vitals.life == Life::Alive
    }
}

impl Server {
    pub(super) fn in_play(&self, who: usize) -> Result<Life, Refusal> {
        let player = &self.players[who];
        player
            .figure
            .in_play
            .then_some(player.vitals.life)
            .ok_or(text!("that member has no body in play"))
    }

    pub(super) fn living(&self, who: usize) -> Result<usize, Refusal> {
        (self.in_play(who)? == Life::Alive).then_some(who).ok_or(text!("that member is not alive"))
    }

    /// Whom `rescuer` is rescuing.
    pub(super) fn patient_of(&self, rescuer: usize) -> Option<usize> {
        self.players.iter().position(|one| one.vitals.rescue.is_some_and(|it| it.by == rescuer))
    }

    pub(super) fn hurt(&mut self, who: usize, amount: f64, step: &mut Step) {
        let (spot, amount) = (self.players[who].figure.stride.to, amount as f32);
        self.land(
            Blow { source: None, target: who as u32, spot, amount, kind: HitKind::Damage },
            step,
        );
    }

    /// Counts a blow, and applies it if it is on a member. Enemies have taken theirs already.
    pub(super) fn land(&mut self, blow: Blow, step: &mut Step) {
        let (who, amount) = (blow.target as usize, f64::from(blow.amount));
        if self.players.get(who).is_some_and(|player| !player.is_up()) {
            return;
        }
        self.blows.push(blow);
        if let Some(source) = blow.source {
            let tally = &mut self.players[usize::from(source)].tally;
            tally.count_hit(HitEnd::Source, blow.kind, amount);
        }
        let Some(player) = self.players.get_mut(who) else { return };
        player.tally.count_hit(HitEnd::Target, blow.kind, amount);
        if blow.kind == HitKind::Heal {
            let most = step.setup.party[who].member.max_health;
            player.figure.health = (player.figure.health + amount).min(most);
            return;
        }
        player.figure.health -= amount;
        if player.figure.health <= 0.0 {
            self.lose_all_health(who, step);
        } else if let Some(patient) = self.patient_of(who) {
            self.delay_rescue(patient, step);
        }
    }

    pub(super) fn lose_all_health(&mut self, who: usize, step: &mut Step) {
        if !policy(&step.setup.settings).allows_rescue() {
            return self.die(who, step);
        }
        self.change_life(who, Life::Collapsing, step);
        self.deadlines.set(Due::Collapsed(who), step.after(step.setup.settings.life.collapse));
        self.tell(who, News::Changed);
    }

    pub(super) fn finish_collapse(&mut self, who: usize, step: &mut Step) {
        self.change_life(who, Life::Downed, step);
        self.bleed_until(who, step.after(step.setup.settings.life.bleed_out));
        self.tell(who, News::Changed);
    }

    fn bleed_until(&mut self, who: usize, end: Ticks) {
        self.players[who].vitals.countdown = Some(Countdown::Until(end));
        self.deadlines.set(Due::BleedOut(who), end);
    }

    pub(super) fn kill(&mut self, who: usize, step: &mut Step) -> Result<(), Refusal> {
        if self.in_play(who)? == Life::Dead {
            return Err(text!("that member is dead already"));
        }
        self.die(who, step);
        Ok(())
    }

    pub(super) fn die(&mut self, who: usize, step: &mut Step) {
        self.end_rescue(who, RescueStep::TargetDied, step);
        self.change_life(who, Life::Dead, step);
        self.players[who].vitals.deaths += 1;
        self.await_respawn(who, step);
    }

    /// Changes state, and drops whatever belonged to the old one. The caller tells the client.
    fn change_life(&mut self, who: usize, life: Life, step: &mut Step) {
        let was_alive = self.players[who].vitals.life == Life::Alive;
        if let Some(patient) = self.patient_of(who) {
            self.end_rescue(patient, RescueStep::RescuerDied, step);
        }
        for due in [Due::Collapsed, Due::BleedOut, Due::Respawn, Due::BackInside] {
            self.deadlines.cancel(due(who));
        }
        let Player { vitals, figure, errand, .. } = &mut self.players[who];
        (vitals.life, vitals.countdown, vitals.outside_until) = (life, None, None);
        (figure.health, *errand) = (0.0, None);
        step.emit(EventKind::LifeState { uid: step.uid(who), side: Side::Server, state: life });
        if was_alive && !self.players.iter().any(Player::is_up) {
            step.emit(EventKind::Wipe);
            for other in 0..self.players.len() {
                self.players[other].vitals.wipes += u32::from(self.players[other].figure.in_play);
                if other != who {
                    self.tell(other, News::Changed);
                }
            }
        }
    }

    pub(super) fn start_rescue(
        &mut self,
        by: usize,
        who: usize,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.living(by).map_err(|_| text!("the rescuer, who is named first, is not alive"))?;
        let (patient, timings) = (&self.players[who], &step.setup.settings.life);
        let (Life::Downed, Some(countdown)) = (patient.vitals.life, patient.vitals.countdown)
        else {
            return Err(text!("only a downed member can be rescued"));
        };
        if patient.vitals.rescue.is_some() || self.patient_of(by).is_some() {
            return Err(text!("one of them is in a rescue already"));
        }
        let there = patient.figure.stride.to;
        let gap = self.gap(by, who, step);
        let rescuer = &mut self.players[by];
        let way = (there - rescuer.figure.stride.to).normalize_or(Vec2::NEG_X);
        let spot = rescuer.figure.stride.to + way * (gap - RESCUE_REACH / 2.0).max(0.0);
        rescuer.figure.stride = Stride::standing(spot, way);
        (rescuer.errand, rescuer.figure.falling_since) = (None, None);

        let (vitals, completes_at) = (&mut self.players[who].vitals, step.after(timings.rescue));
        vitals.rescue = Some(Rescue { by, completes_at });
        vitals.countdown = Some(Countdown::Paused { left: countdown.left(step.now) });
        self.deadlines.cancel(Due::BleedOut(who));
        self.deadlines.set(Due::Rescued(who), completes_at);
        self.deadlines.set(Due::RescueTimeOut(who), step.after(timings.rescue_timeout));
        self.report_rescue(who, by, RescueStep::Started, step);
        Ok(())
    }

    /// The distance between two members' surfaces.
    pub(super) fn gap(&self, a: usize, b: usize, step: &Step) -> f32 {
        let [spot_a, spot_b] = [a, b].map(|who| self.players[who].figure.stride.to);
        spot_a.distance(spot_b)
            - (step.setup.party[a].body.radius + step.setup.party[b].body.radius) as f32
    }

    fn delay_rescue(&mut self, who: usize, step: &Step) {
        let Some(rescue) = &mut self.players[who].vitals.rescue else { return };
        let timings = &step.setup.settings.life;
        rescue.completes_at = (rescue.completes_at + Ticks::from_secs(timings.stagger))
            .min(step.after(timings.rescue));
        self.deadlines.set(Due::Rescued(who), rescue.completes_at);
        self.tell(who, News::Changed);
    }

    /// Ends the rescue that `who` is getting, if there is one, and lets them bleed on.
    pub(super) fn end_rescue(&mut self, who: usize, how: RescueStep, step: &mut Step) {
        let vitals = &mut self.players[who].vitals;
        let (Some(rescue), Some(countdown)) = (vitals.rescue.take(), vitals.countdown) else {
            return;
        };
        self.deadlines.cancel(Due::Rescued(who));
        self.deadlines.cancel(Due::RescueTimeOut(who));
        self.bleed_until(who, step.now + countdown.left(step.now));
        self.report_rescue(who, rescue.by, how, step);
    }

    fn report_rescue(&mut self, who: usize, by: usize, how: RescueStep, step: &mut Step) {
        step.emit(EventKind::Rescue { uid: step.uid(who), rescuer: step.uid(by), step: how });
        self.tell(who, News::Rescue(how));
    }

    pub(super) fn complete_rescue(&mut self, who: usize, step: &mut Step) {
        self.end_rescue(who, RescueStep::Completed, step);
        let spot = self.spot_for(who, &Place::WhereTheyFell, step).unwrap_or_default();
        self.revive(who, spot, false, true, step);
    }

    pub(super) fn revive_now(
        &mut self,
        who: usize,
        far: bool,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if self.in_play(who)? == Life::Alive {
            return Err(text!("that member is alive"));
        }
        self.end_rescue(who, RescueStep::TargetRevived, step);
        let place = if far { Place::FarAway } else { Place::WhereTheyFell };
        self.revive(who, self.spot_for(who, &place, step).unwrap_or_default(), far, false, step);
        Ok(())
    }

    pub(super) fn revive(
        &mut self,
        who: usize,
        spot: Vec2,
        far: bool,
        rescued: bool,
        step: &mut Step,
    ) {
        self.change_life(who, Life::Alive, step);
        let face = self.horde.nearest(spot).map_or(Vec2::ZERO, |enemy| enemy.stride.to);
        let Player { vitals, figure, last_safe, .. } = &mut self.players[who];
        let number = vitals.revival.map_or(1, |last| last.number + 1);
        vitals.revival = Some(Revival { number, time: step.now, spot, face, far, rescued });
        vitals.wipes = 0;
        let share = if rescued { HEALTH_AFTER_RESCUE } else { 1.0 };
        figure.health = step.setup.party[who].member.max_health * share;
        (figure.stride, figure.falling_since) =
            (Stride::standing(spot, figure.stride.facing), None);
        *last_safe = spot;
        self.tell(who, News::Revived);
    }

    /// Stops a member as they are, for the end of the match.
    pub(super) fn freeze(&mut self, who: usize, step: &mut Step) {
        self.end_rescue(who, RescueStep::MatchEnded, step);
        if self.players[who].vitals.life == Life::Collapsing {
            self.finish_collapse(who, step);
        }
        let Player { vitals, figure, .. } = &mut self.players[who];
        vitals.countdown = vitals.countdown.map(|it| Countdown::Paused { left: it.left(step.now) });
        (vitals.outside_until, figure.falling_since) = (None, None);
        figure.stride.from = figure.stride.to;
        self.tell(who, News::Changed);
    }
}
