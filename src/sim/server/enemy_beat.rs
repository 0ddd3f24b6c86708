//! What one enemy does in one beat: it takes the party's strikes, then chases and strikes a member.

use glam::Vec2;

use super::crowd_grid::CrowdGrid;
use super::player::Player;
use crate::formats::hit_log::HitKind;
use crate::scene::Job;
use crate::sim::{Blow, Enemy, Roll, RunSetup, Step};

pub const BEATS_BETWEEN_STRIKES: u8 = 14;
/// The chance that an enemy that is ready and in range strikes in a given beat.
const STRIKE_CHANCE: f32 = 0.5;
const ENEMY_CM_PER_BEAT: f32 = 24.0;
/// The widest gap between bodies across which an enemy strikes.
const STRIKE_RANGE_CM: f32 = 60.0;
/// An enemy of this radius deals the scene's `enemy_damage`.
const TYPICAL_RADIUS_CM: f32 = 50.0;
/// Damage is its typical amount times this share plus a roll, so it is typical on average.
const LEAST_DAMAGE_SHARE: f32 = 0.5;
const CRITICAL_FACTOR: f32 = 2.0;
/// A guard draws enemies as if it stood at this share of its distance.
const GUARD_DISTANCE_SHARE: f32 = 0.6;

/// A member's attack on the enemies around a spot.
pub struct Strike {
    pub source: u8,
    pub spot: Vec2,
    /// The typical damage, which is rolled anew for each enemy that it lands on.
    pub amount: f32,
}

/// A member whom enemies can chase.
struct Prey {
    who: u32,
    spot: Vec2,
    radius: f32,
    /// Multiplies their squared distance when an enemy chooses whom to chase.
    distance_weight: f32,
}

/// What every enemy reads during one beat.
pub struct EnemyBeat<'a> {
    setup: &'a RunSetup,
    beat: usize,
    crowd: CrowdGrid,
    prey: Vec<Prey>,
    strikes: &'a [Strike],
}

impl<'a> EnemyBeat<'a> {
    pub fn new(
        enemies: &[Enemy],
        players: &[Player],
        strikes: &'a [Strike],
        step: &Step<'a>,
    ) -> Self {
        let setup = step.setup;
        let prey = |who: usize| {
            let participant = &setup.party[who];
            let is_guard = participant.member.job == Job::Guard;
            Prey {
                who: who as u32,
                spot: players[who].spot(),
                radius: participant.body.radius as f32,
                distance_weight: if is_guard { GUARD_DISTANCE_SHARE.powi(2) } else { 1.0 },
            }
        };
        Self {
            setup,
            beat: step.beat_number(),
            crowd: CrowdGrid::new(enemies, setup),
            prey: (0..players.len()).filter(|&who| players[who].is_up()).map(prey).collect(),
            strikes,
        }
    }

    /// `number` is the enemy's among all the enemies of the match.
    #[inline]
    pub fn play(&self, enemy: &mut Enemy, number: usize, blows: &mut Vec<Blow>) {
        enemy.stride.stop();
        enemy.beats_since_strike = enemy.beats_since_strike.saturating_add(1);
        if !enemy.is_alive() {
            enemy.beats_since_death = enemy.beats_since_death.saturating_add(1);
            return;
        }
        self.take_strikes(enemy, number, blows);
        if enemy.is_alive() {
            self.attack(enemy, number, blows);
        }
    }

    #[inline]
    fn take_strikes(&self, enemy: &mut Enemy, number: usize, blows: &mut Vec<Blow>) {
        let Self { setup, beat, .. } = *self;
        let fight = &setup.settings.fight;
        let splash_cm = fight.splash as f32;
        let here = enemy.stride.to;
        for &Strike { source, spot, amount } in self.strikes {
            if spot.distance_squared(here) > splash_cm * splash_cm {
                continue;
            }
            let critical_roll = setup.roll(Roll::Critical { beat, enemy: number, source });
            let (kind, factor) = if critical_roll < fight.critical_chance as f32 {
                (HitKind::Critical, CRITICAL_FACTOR)
            } else {
                (HitKind::Damage, 1.0)
            };
            let damage_roll = setup.roll(Roll::MemberDamage { beat, enemy: number, source });
            let amount = (amount * factor * (LEAST_DAMAGE_SHARE + damage_roll)).round();
            let target = (setup.party.len() + number) as u32;
            blows.push(Blow { source: Some(source), target, spot: here, amount, kind });
            enemy.health -= amount;
            if !enemy.is_alive() {
                return;
            }
        }
    }

    #[inline]
    fn attack(&self, enemy: &mut Enemy, number: usize, blows: &mut Vec<Blow>) {
        let Self { setup, beat, .. } = *self;
        let here = enemy.stride.to;
        let Some(prey) = self.prey_for(here) else { return };
        let radius = setup.kind_of(enemy).body.radius as f32;
        let distance = prey.spot.distance(here);
        let gap = distance - radius - prey.radius;
        let way = (prey.spot - here) / distance.max(1.0);

        // It settles at half of its range, and backs off if it is nearer.
        let pressure = self.crowd.pressure(here, radius, way);
        let longest_advance = if pressure.blocks_the_way { 0.0 } else { ENEMY_CM_PER_BEAT };
        let advance = (gap - STRIKE_RANGE_CM / 2.0).clamp(-ENEMY_CM_PER_BEAT, longest_advance);
        let shove = pressure.shove.clamp_length_max(ENEMY_CM_PER_BEAT);
        enemy.stride.turn_toward(prey.spot);
        enemy.stride.to = setup.field.keep_safe(here + way * advance + shove);

        if gap <= STRIKE_RANGE_CM
            && enemy.beats_since_strike >= BEATS_BETWEEN_STRIKES
            && setup.roll(Roll::EnemyStrikes { beat, enemy: number }) < STRIKE_CHANCE
        {
            let typical = setup.settings.fight.enemy_damage as f32 * radius / TYPICAL_RADIUS_CM;
            let roll = setup.roll(Roll::EnemyDamage { beat, enemy: number });
            blows.push(Blow {
                source: None,
                target: prey.who,
                spot: prey.spot,
                amount: (typical * (LEAST_DAMAGE_SHARE + roll)).round(),
                kind: HitKind::Damage,
            });
            enemy.beats_since_strike = 0;
        }
    }

    #[inline]
    fn prey_for(&self, spot: Vec2) -> Option<&Prey> {
        // The bits of a positive float sort as the float does.
        let rank =
            |prey: &&Prey| (prey.spot.distance_squared(spot) * prey.distance_weight).to_bits();
        self.prey.iter().min_by_key(rank)
    }
}
