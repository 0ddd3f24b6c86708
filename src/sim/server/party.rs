//! How members move, strike and heal in each beat.
//!
//! Players fight as bots do, since nobody is at their controls. Only bots rescue unasked.

use glam::Vec2;

use super::Server;
use super::enemy_beat::Strike;
use super::rescue::RESCUE_RANGE_CM;
use crate::formats::hit_log::HitKind;
use crate::scene::Job;
use crate::sim::{Blow, RescueStep, Roll, Step};

pub const MEMBER_CM_PER_BEAT: f32 = 38.0;

struct FightingStyle {
    /// The widest gap between bodies across which they strike.
    range_cm: f32,
    /// Their damage, as a share of a striker's.
    strength: f32,
}

impl FightingStyle {
    fn of(job: Job) -> Self {
        match job {
            Job::Striker => Self { range_cm: 330.0, strength: 1.0 },
            Job::Guard => Self { range_cm: 40.0, strength: 0.7 },
            Job::Healer => Self { range_cm: 520.0, strength: 0.4 },
        }
    }
}

impl Server {
    /// Plays every member's beat, and returns the strikes that the enemies are to take.
    pub(super) fn move_party(&mut self, step: &mut Step) -> Vec<Strike> {
        let mut strikes = Vec::new();
        for who in 0..self.players.len() {
            let player = &mut self.players[who];
            player.pawn.stride.stop();
            if let Some(since) = player.pawn.falling_since {
                self.continue_fall(who, since, step);
            } else if player.is_up() {
                strikes.extend(self.act(who, step));
                self.check_footing(who, step);
            }
            if let Some(patient) = self.patient_of(who)
                && self.gap_cm(who, patient, step) > RESCUE_RANGE_CM
            {
                self.end_rescue(patient, RescueStep::MovedAway, step);
            }
        }
        strikes
    }

    /// An errand comes before a rescue, and a rescue before the fight.
    fn act(&mut self, who: usize, step: &mut Step) -> Option<Strike> {
        if let Some(errand) = self.players[who].errand {
            self.run_errand(who, errand);
            return None;
        }
        if self.patient_of(who).is_some() {
            return None;
        }
        let Some(patient) = self.patient_for_bot(who, step) else { return self.fight(who, step) };
        self.face_and_move(who, self.players[patient].spot(), MEMBER_CM_PER_BEAT, step);
        if self.gap_cm(who, patient, step) <= RESCUE_RANGE_CM {
            // Both were chosen for being free, so nothing can refuse this.
            _ = self.start_rescue(who, patient, step);
        }
        None
    }

    fn fight(&mut self, who: usize, step: &mut Step) -> Option<Strike> {
        let participant = &step.setup.party[who];
        let style = FightingStyle::of(participant.member.job);
        let here = self.players[who].spot();
        let enemy = self.horde.nearest(here)?;
        let spot = enemy.stride.to;
        let radii = participant.body.radius + step.setup.kind_of(enemy).body.radius;
        let is_too_far = here.distance(spot) > style.range_cm + radii as f32;
        self.face_and_move(who, spot, if is_too_far { MEMBER_CM_PER_BEAT } else { 0.0 }, step);
        if step.now < self.players[who].next_cast {
            return None;
        }
        if participant.member.job == Job::Healer
            && let Some(wounded) = self.most_wounded(step)
        {
            self.heal(who, wounded, step);
            return None;
        }
        if is_too_far {
            return None;
        }
        self.cast(who, spot, step);
        let amount = step.setup.settings.fight.party_damage as f32 * style.strength;
        Some(Strike { source: who as u8, spot, amount })
    }

    /// Shows a strike or a heal, and starts the wait for the next.
    fn cast(&mut self, who: usize, spot: Vec2, step: &Step) {
        const SHORTEST_WAIT_SECS: f64 = 0.7;
        const WAIT_SPREAD_SECS: f64 = 0.6;
        let roll = step.setup.roll(Roll::CastDelay { beat: step.beat_number(), who });
        let player = &mut self.players[who];
        player.next_cast = step.after(SHORTEST_WAIT_SECS + WAIT_SPREAD_SECS * f64::from(roll));
        player.pawn.last_cast = Some((step.now, spot));
    }

    fn heal(&mut self, who: usize, wounded: usize, step: &mut Step) {
        const LEAST_SHARE: f32 = 0.7;
        const SHARE_SPREAD: f32 = 0.6;
        let spot = self.players[wounded].spot();
        self.cast(who, spot, step);
        let roll = step.setup.roll(Roll::HealAmount { beat: step.beat_number(), who });
        let typical = step.setup.settings.fight.healing as f32;
        let blow = Blow {
            source: Some(who as u8),
            target: wounded as u32,
            spot,
            amount: (typical * (LEAST_SHARE + SHARE_SPREAD * roll)).round(),
            kind: HitKind::Heal,
        };
        self.land(blow, step);
    }

    /// Whoever has the least of their health left, among those who are worth a heal.
    fn most_wounded(&self, step: &Step) -> Option<usize> {
        const HEALED_BELOW_SHARE: f64 = 0.8;
        let health_share =
            |who: usize| self.players[who].pawn.health / step.setup.party[who].member.max_health;
        (0..self.players.len())
            .filter(|&who| self.players[who].is_up() && health_share(who) < HEALED_BELOW_SHARE)
            .min_by(|&a, &b| health_share(a).total_cmp(&health_share(b)))
    }

    /// Turns toward a spot and goes `advance_cm` toward it, while making room for teammates.
    fn face_and_move(&mut self, who: usize, spot: Vec2, advance_cm: f32, step: &Step) {
        const ELBOW_ROOM_CM: f32 = 45.0;
        const LONGEST_STRIDE_CM: f32 = 2.0 * MEMBER_CM_PER_BEAT;
        let here = self.players[who].spot();
        let mut to = if advance_cm > 0.0 { here.move_towards(spot, advance_cm) } else { here };
        for (other, teammate) in self.players.iter().enumerate() {
            if other != who && teammate.is_up() {
                let lacking_cm = ELBOW_ROOM_CM - self.gap_cm(who, other, step);
                let away = (here - teammate.spot()).normalize_or(Vec2::Y);
                // Each of the two gives half of the room.
                to += away * lacking_cm.clamp(0.0, MEMBER_CM_PER_BEAT) / 2.0;
            }
        }
        let stride = &mut self.players[who].pawn.stride;
        stride.turn_toward(spot);
        stride.to = here.move_towards(step.setup.field.keep_safe(to), LONGEST_STRIDE_CM);
    }
}
