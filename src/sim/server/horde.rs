//! The enemies of the current wave.
//!
//! Each beat makes a new list from the old one. An enemy reads only the old list and writes only
//! its own entry, so they move and take damage on any number of threads with one result.

use std::sync::Arc;

use glam::{Vec2, vec2};
use rayon::prelude::*;

use super::Player;
use super::crowd::Crowd;
use crate::formats::hit_log::HitKind;
use crate::scene::Job;
use crate::sim::{BEAT, Blow, Enemy, EventKind, RunSetup, Step, Stride};

const ENEMIES_PER_TASK: usize = 1024;
const CM_PER_BEAT: f32 = 24.0;
const REACH: f32 = 60.0;
const BEATS_BETWEEN_STRIKES: u8 = 14;
/// A guard draws enemies as if they were this share of their distance away.
const GUARD_DISTANCE: f32 = 0.6;

/// A member's attack on the enemies around a spot.
pub struct Strike {
    pub source: u8,
    pub at: Vec2,
    pub amount: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Horde {
    /// Counted from 1.
    pub wave: usize,
    /// The dead keep their places, so that a place names one enemy for the whole wave.
    pub enemies: Arc<Vec<Enemy>>,
    first_number: usize,
    is_cleared: bool,
}

impl Horde {
    /// Returns whether there was one.
    pub fn send_next_wave(&mut self, step: &mut Step) -> bool {
        let setup = step.setup;
        let Some(numbers) = setup.wave(self.wave + 1) else { return false };
        // A larger wave reaches further from the far end.
        let depth = (0.2 + numbers.len() as f32 / 200.0).min(1.4);
        let enemy = |number| {
            let enemy_kind = setup.kind_of_enemy(number);
            let across = if setup.enemy_kinds[enemy_kind].is_boss {
                0.0
            } else {
                setup.roll(number, 4) * 1.9 - 0.95
            };
            let spot = vec2(setup.roll(number, 3) * depth - 0.95, across) * setup.field.half;
            Enemy {
                stride: Stride::standing(setup.field.keep_safe(spot), Vec2::X),
                health: setup.enemy_kinds[enemy_kind].health,
                enemy_kind: enemy_kind as u8,
                since_strike: BEATS_BETWEEN_STRIKES,
                since_death: 0,
            }
        };
        let boss = setup.enemy_kinds[setup.kind_of_enemy(numbers.start)].is_boss;
        step.emit(EventKind::Wave { number: self.wave + 1, enemies: numbers.len(), boss });
        *self = Self {
            wave: self.wave + 1,
            first_number: numbers.start,
            enemies: Arc::new(numbers.map(enemy).collect()),
            is_cleared: false,
        };
        true
    }

    pub fn nearest(&self, spot: Vec2) -> Option<&Enemy> {
        let living = self.enemies.iter().filter(|enemy| enemy.is_alive());
        // The bits of a positive float sort as it does.
        living.min_by_key(|enemy| enemy.stride.to.distance_squared(spot).to_bits())
    }

    /// True once for each wave.
    pub fn was_just_cleared(&mut self) -> bool {
        let was_cleared = self.is_cleared;
        self.is_cleared = self.wave > 0 && !self.enemies.iter().any(Enemy::is_alive);
        self.is_cleared && !was_cleared
    }

    pub fn freeze(&mut self) {
        for enemy in Arc::make_mut(&mut self.enemies) {
            enemy.stride.from = enemy.stride.to;
            (enemy.since_strike, enemy.since_death) = (u8::MAX, u8::MAX);
        }
    }

    /// Returns the blows dealt to and by enemies, in the enemies' order.
    pub fn beat(&mut self, players: &[Player], strikes: &[Strike], step: &Step) -> Vec<Blow> {
        if self.enemies.is_empty() {
            return Vec::new();
        }
        let setup = step.setup;
        let prey =
            players.iter().zip(&setup.party).zip(0..).filter(|((player, _), _)| player.is_up());
        let prey = prey.map(|((player, participant), who)| Prey {
            who,
            spot: player.figure.stride.to,
            radius: participant.body.radius as f32,
            lure: if participant.member.job == Job::Guard { GUARD_DISTANCE.powi(2) } else { 1.0 },
        });
        let beat = Beat {
            setup,
            number: (step.now.0 / BEAT.0) as usize,
            crowd: Crowd::new(&self.enemies, setup),
            prey: prey.collect(),
            strikes,
        };
        let mut enemies = Vec::clone(&self.enemies);
        let task = |(task, enemies): (usize, &mut [Enemy])| {
            let mut blows = Vec::new();
            for (enemy, number) in
                enemies.iter_mut().zip(self.first_number + task * ENEMIES_PER_TASK..)
            {
                beat.play(enemy, number, &mut blows);
            }
            blows
        };
        let blows = match enemies.len() > ENEMIES_PER_TASK {
            true => {
                enemies.par_chunks_mut(ENEMIES_PER_TASK).enumerate().flat_map_iter(task).collect()
            }
            false => task((0, &mut enemies)),
        };
        self.enemies = Arc::new(enemies);
        blows
    }
}

struct Prey {
    who: u32,
    spot: Vec2,
    radius: f32,
    /// Multiplies their squared distance.
    lure: f32,
}

/// What every enemy reads during one beat.
struct Beat<'a> {
    setup: &'a RunSetup,
    number: usize,
    crowd: Crowd,
    prey: Vec<Prey>,
    strikes: &'a [Strike],
}

impl Beat<'_> {
    fn play(&self, enemy: &mut Enemy, number: usize, blows: &mut Vec<Blow>) {
        let (setup, here) = (self.setup, enemy.stride.to);
        enemy.stride.from = here;
        enemy.since_strike = enemy.since_strike.saturating_add(1);
        if !enemy.is_alive() {
            enemy.since_death = enemy.since_death.saturating_add(1);
            return;
        }
        let (fight, enemy_kind) =
            (&setup.settings.fight, &setup.enemy_kinds[usize::from(enemy.enemy_kind)]);
        let (radius, splash) = (enemy_kind.body.radius as f32, fight.splash as f32);
        let roll = |lane| setup.roll(self.number << 20 | number, lane);

        for strike in
            self.strikes.iter().filter(|it| it.at.distance_squared(here) <= splash * splash)
        {
            let is_critical = roll(16 + strike.source) < fight.critical_chance as f32;
            let (kind, factor) =
                if is_critical { (HitKind::Critical, 2.0) } else { (HitKind::Damage, 1.0) };
            let amount = (strike.amount * factor * (0.5 + roll(24 + strike.source))).round();
            let target = (setup.party.len() + number) as u32;
            blows.push(Blow { source: Some(strike.source), target, spot: here, amount, kind });
            enemy.health -= amount;
            if !enemy.is_alive() {
                return;
            }
        }

        let lure = |prey: &&Prey| (prey.spot.distance_squared(here) * prey.lure).to_bits();
        let Some(prey) = self.prey.iter().min_by_key(lure) else { return };
        let distance = prey.spot.distance(here);
        let (way, gap) = ((prey.spot - here) / distance.max(1.0), distance - radius - prey.radius);
        let (shove, is_blocked) = self.crowd.pressure(here, radius, way);
        let advance =
            (gap - REACH / 2.0).clamp(-CM_PER_BEAT, if is_blocked { 0.0 } else { CM_PER_BEAT });
        enemy.stride.turn_toward(prey.spot);
        enemy.stride.to =
            setup.field.keep_safe(here + way * advance + shove.clamp_length_max(CM_PER_BEAT));
        if gap <= REACH && enemy.since_strike >= BEATS_BETWEEN_STRIKES && roll(8) < 0.5 {
            let amount = (fight.enemy_damage as f32 * radius / 50.0 * (0.5 + roll(9))).round();
            let (target, spot) = (prey.who, prey.spot);
            blows.push(Blow { source: None, target, spot, amount, kind: HitKind::Damage });
            enemy.since_strike = 0;
        }
    }
}
