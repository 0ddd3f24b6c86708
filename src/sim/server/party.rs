//! How members move and strike, and what the server does when one falls or strays.
//!
//! Players fight as bots do, since nobody is at their controls. Only bots rescue unasked.

use glam::Vec2;

use super::horde::Strike;
use super::life::RESCUE_REACH;
use super::{Due, Player, Server};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;
use crate::scene::Job;
use crate::sim::{
    BEAT, Blow, EventKind, Hazard, Life, News, Refusal, RescueStep, Step, Stride, ToClient,
};

const CM_PER_BEAT: f32 = 38.0;
const WALK_OFF_CM: f32 = 400.0;
/// How long a body falls before it is deep enough for the server to notice.
const FALL: Ticks = Ticks(900_000);
const HEALS_BELOW: f64 = 0.8;

/// Somewhere that a command sent a member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errand {
    to: Vec2,
    /// They stay until the server brings them back.
    is_reckless: bool,
}

/// How far a job strikes, in cm between bodies, and how hard.
fn reach_and_strength(job: Job) -> (f32, f32) {
    match job {
        Job::Striker => (330.0, 1.0),
        Job::Guard => (40.0, 0.7),
        Job::Healer => (520.0, 0.4),
    }
}

impl Server {
    pub(super) fn walk_off(&mut self, who: usize, step: &Step) {
        let here = self.players[who].figure.stride.to;
        let from =
            self.patient_of(who).map_or(here * 2.0, |other| self.players[other].figure.stride.to);
        let away = (here - from).normalize_or(Vec2::X) * WALK_OFF_CM;
        let ends =
            [away, away.perp(), -away.perp()].map(|way| step.setup.field.keep_safe(here + way));
        let to = ends.into_iter().max_by_key(|end| end.distance(from) as i64).unwrap_or(here);
        self.players[who].errand = Some(Errand { to, is_reckless: false });
    }

    pub(super) fn run_into_pit(&mut self, who: usize, step: &Step) -> Result<(), Refusal> {
        let field = &step.setup.field;
        if !field.is_over_pit(field.pit()) {
            return Err(text!("the arena has no pit"));
        }
        self.players[who].errand = Some(Errand { to: field.pit(), is_reckless: true });
        Ok(())
    }

    pub(super) fn stray(&mut self, who: usize, step: &Step) {
        let to = step.setup.field.outside_near(self.players[who].figure.stride.to);
        self.players[who].errand = Some(Errand { to, is_reckless: true });
    }

    pub(super) fn move_party(&mut self, step: &mut Step) -> Vec<Strike> {
        let mut strikes = Vec::new();
        for who in 0..self.players.len() {
            let Player { figure, .. } = &mut self.players[who];
            figure.stride.from = figure.stride.to;
            if let Some(since) = figure.falling_since {
                if step.now - since >= FALL {
                    self.bring_back(who, self.players[who].last_safe, Hazard::Pit, step);
                }
            } else if self.players[who].is_up() {
                strikes.extend(self.act(who, step));
                self.watch_footing(who, step);
            }
            if let Some(patient) = self.patient_of(who)
                && self.gap(who, patient, step) > RESCUE_REACH
            {
                self.end_rescue(patient, RescueStep::MovedAway, step);
            }
        }
        strikes
    }

    fn act(&mut self, who: usize, step: &mut Step) -> Option<Strike> {
        let (participant, here) = (&step.setup.party[who], self.players[who].figure.stride.to);
        if let Some(errand) = self.players[who].errand {
            let player = &mut self.players[who];
            player.figure.stride.turn_toward(errand.to);
            player.figure.stride.to = here.move_towards(errand.to, CM_PER_BEAT);
            player.errand.take_if(|errand| !errand.is_reckless && here == errand.to);
            return None;
        }
        if self.patient_of(who).is_some() {
            return None;
        }
        if let Some(patient) = self.downed_for(who, step) {
            self.approach(who, self.players[patient].figure.stride.to, true, step);
            if self.gap(who, patient, step) <= RESCUE_REACH {
                _ = self.start_rescue(who, patient, step);
            }
            return None;
        }
        let enemy = *self.horde.nearest(here)?;
        let (reach, strength) = reach_and_strength(participant.member.job);
        let bodies = participant.body.radius
            + step.setup.enemy_kinds[usize::from(enemy.enemy_kind)].body.radius;
        let is_far = here.distance(enemy.stride.to) > reach + bodies as f32;
        self.approach(who, enemy.stride.to, is_far, step);
        if step.now < self.players[who].next_cast {
            return None;
        }
        let beat = (step.now.0 / BEAT.0) as usize;
        let roll = |lane| step.setup.roll(beat * 8 + who, lane);
        let wounded = self.most_wounded(step).filter(|_| participant.member.job == Job::Healer);
        if is_far && wounded.is_none() {
            return None;
        }
        let at = wounded.map_or(enemy.stride.to, |other| self.players[other].figure.stride.to);
        let (player, fight) = (&mut self.players[who], &step.setup.settings.fight);
        player.next_cast = step.after(0.7 + 0.6 * f64::from(roll(1)));
        player.figure.cast = Some((step.now, at));
        let Some(other) = wounded else {
            return Some(Strike {
                source: who as u8,
                at,
                amount: fight.party_damage as f32 * strength,
            });
        };
        let amount = (fight.healing as f32 * (0.7 + 0.6 * roll(2))).round();
        let (source, target) = (Some(who as u8), other as u32);
        self.land(Blow { source, target, spot: at, amount, kind: HitKind::Heal }, step);
        None
    }

    /// The downed member to whom this is the nearest free bot.
    fn downed_for(&self, bot: usize, step: &Step) -> Option<usize> {
        let everyone = 0..self.players.len();
        let is_free = |&who: &usize| {
            step.setup.party[who].member.bot
                && self.players[who].is_up()
                && self.patient_of(who).is_none()
        };
        everyone.clone().find(|&who| {
            let Player { vitals, figure, .. } = &self.players[who];
            let helpers = || everyone.clone().filter(is_free);
            vitals.life == Life::Downed
                && vitals.rescue.is_none()
                && step.now >= self.players[who].left_until
                && !step.setup.field.is_outside(figure.stride.to)
                && helpers().min_by_key(|&helper| self.gap(helper, who, step) as i64) == Some(bot)
        })
    }

    fn most_wounded(&self, step: &Step) -> Option<usize> {
        let share =
            |who: usize| self.players[who].figure.health / step.setup.party[who].member.max_health;
        (0..self.players.len())
            .filter(|&who| self.players[who].is_up() && share(who) < HEALS_BELOW)
            .min_by(|&a, &b| share(a).total_cmp(&share(b)))
    }

    /// Faces a spot and perhaps closes on it, making room for teammates.
    fn approach(&mut self, who: usize, spot: Vec2, closes: bool, step: &Step) {
        const ELBOW_ROOM: f32 = 45.0;
        let here = self.players[who].figure.stride.to;
        let mut to = if closes { here.move_towards(spot, CM_PER_BEAT) } else { here };
        for other in
            (0..self.players.len()).filter(|&other| other != who && self.players[other].is_up())
        {
            let crowding = (ELBOW_ROOM - self.gap(who, other, step)).clamp(0.0, CM_PER_BEAT);
            to += (here - self.players[other].figure.stride.to).normalize_or(Vec2::Y)
                * crowding
                * 0.5;
        }
        let stride = &mut self.players[who].figure.stride;
        stride.turn_toward(spot);
        stride.to = here.move_towards(step.setup.field.keep_safe(to), 2.0 * CM_PER_BEAT);
    }

    fn watch_footing(&mut self, who: usize, step: &mut Step) {
        let (field, player) = (&step.setup.field, &mut self.players[who]);
        let here = player.figure.stride.to;
        if field.is_safe(here) {
            player.last_safe = here;
        } else if field.is_over_pit(here) {
            player.figure.falling_since = Some(step.now);
        }
        let outside = field.is_outside(here);
        if outside != player.vitals.outside_until.is_some() {
            let until = step.after(step.setup.settings.life.outside_limit);
            player.vitals.outside_until = outside.then_some(until);
            match outside {
                true => self.deadlines.set(Due::BackInside(who), until),
                false => self.deadlines.cancel(Due::BackInside(who)),
            }
            step.emit(EventKind::Boundary { uid: step.uid(who), outside });
            self.tell(who, News::Changed);
        }
    }

    pub(super) fn bring_inside(&mut self, who: usize, step: &mut Step) {
        let (here, points) = (self.players[who].figure.stride.to, step.setup.field.safe_points());
        let nearest = points.into_iter().min_by_key(|point| point.distance(here) as i64);
        self.players[who].vitals.outside_until = None;
        self.tell(who, News::Changed);
        let spot = self.free_spot_near(who, nearest.unwrap_or(here), step);
        self.bring_back(who, spot, Hazard::Boundary, step);
    }

    fn bring_back(&mut self, who: usize, spot: Vec2, from: Hazard, step: &mut Step) {
        let Player { figure, errand, .. } = &mut self.players[who];
        figure.stride = Stride::standing(spot, figure.stride.facing);
        (figure.falling_since, *errand) = (None, None);
        step.emit(EventKind::Returned { uid: step.uid(who), side: crate::sim::Side::Server, from });
        self.outbox.push(ToClient::Returned { who, spot, from, time: step.now });
    }
}
