//! The enemies of the current wave.
//!
//! Each beat makes a new list from the old one. An enemy reads only the old list and writes only
//! its own entry, so they move and take damage on any number of threads with one result.

use std::sync::Arc;

use glam::{Vec2, vec2};
use rayon::prelude::*;

use super::enemy_beat::{BEATS_BETWEEN_STRIKES, EnemyBeat, Strike};
use super::player::Player;
use crate::sim::{Blow, Enemy, EventKind, Roll, RunSetup, Step, Stride};

const ENEMIES_PER_TASK: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Horde {
    /// Counted from 1. It is 0 before the first wave.
    pub wave: usize,
    /// The dead keep their places, so that a place names one enemy for the whole wave.
    pub enemies: Arc<Vec<Enemy>>,
    /// The number that the first of them has among all the enemies of the match.
    first_number: usize,
    is_cleared: bool,
}

impl Horde {
    /// Spawns and announces the wave after this one, if there is one.
    pub fn next_wave(&self, step: &mut Step) -> Option<Self> {
        let setup = step.setup;
        let wave = self.wave + 1;
        let numbers = setup.enemies_in_wave(wave)?;
        let count = numbers.len();
        let first_number = numbers.start;
        let enemies: Vec<_> = numbers.map(|number| spawn(number, count, setup)).collect();
        let boss = enemies.first().is_some_and(|enemy| setup.kind_of(enemy).is_boss);
        step.emit(EventKind::Wave { number: wave, enemies: count, boss });
        Some(Self { wave, enemies: Arc::new(enemies), first_number, is_cleared: false })
    }

    /// The living enemy that is nearest to a spot.
    pub fn nearest(&self, spot: Vec2) -> Option<&Enemy> {
        let living = self.enemies.iter().filter(|enemy| enemy.is_alive());
        // The bits of a positive float sort as the float does.
        living.min_by_key(|enemy| enemy.stride.to.distance_squared(spot).to_bits())
    }

    /// True once for each wave: the first time that it is asked with nobody left alive.
    pub fn was_just_cleared(&mut self) -> bool {
        let was_cleared = self.is_cleared;
        self.is_cleared = self.wave > 0 && !self.enemies.iter().any(Enemy::is_alive);
        self.is_cleared && !was_cleared
    }

    /// Stops every enemy and ends its animations, for the end of the match.
    pub fn freeze(&mut self) {
        for enemy in Arc::make_mut(&mut self.enemies) {
            enemy.stride.stop();
            enemy.beats_since_strike = u8::MAX;
            enemy.beats_since_death = u8::MAX;
        }
    }

    /// Returns the blows dealt to and by enemies, in the enemies' order.
    pub fn play_beat(&mut self, players: &[Player], strikes: &[Strike], step: &Step) -> Vec<Blow> {
        if self.enemies.is_empty() {
            return Vec::new();
        }
        let beat = EnemyBeat::new(&self.enemies, players, strikes, step);
        let mut enemies = Vec::clone(&self.enemies);
        let play_chunk = |(chunk_index, chunk): (usize, &mut [Enemy])| {
            let first_number = self.first_number + chunk_index * ENEMIES_PER_TASK;
            let mut blows = Vec::new();
            for (enemy, number) in chunk.iter_mut().zip(first_number..) {
                beat.play(enemy, number, &mut blows);
            }
            blows
        };
        let blows = if enemies.len() > ENEMIES_PER_TASK {
            enemies.par_chunks_mut(ENEMIES_PER_TASK).enumerate().flat_map_iter(play_chunk).collect()
        } else {
            play_chunk((0, &mut enemies))
        };
        self.enemies = Arc::new(enemies);
        blows
    }
}

/// A wave is scattered over the far end of the field, and a larger one reaches further in.
fn spawn(number: usize, wave_size: usize, setup: &RunSetup) -> Enemy {
    // These lengths are shares of the field's half size.
    const EDGE: f32 = 0.95;
    const LEAST_DEPTH: f32 = 0.2;
    const GREATEST_DEPTH: f32 = 1.4;
    const ENEMIES_PER_DEPTH: f32 = 200.0;

    let kind_index = setup.kind_index_of(number);
    let kind = &setup.enemy_kinds[kind_index];
    let depth = (LEAST_DEPTH + wave_size as f32 / ENEMIES_PER_DEPTH).min(GREATEST_DEPTH);
    let along = setup.roll(Roll::SpawnDepth { enemy: number }) * depth - EDGE;
    let across = if kind.is_boss {
        0.0
    } else {
        setup.roll(Roll::SpawnSide { enemy: number }) * (2.0 * EDGE) - EDGE
    };
    let spot = setup.field.keep_safe(vec2(along, across) * setup.field.half_size);
    Enemy {
        stride: Stride::still(spot, Vec2::X),
        health: kind.health,
        kind_index: kind_index as u8,
        beats_since_strike: BEATS_BETWEEN_STRIKES,
        beats_since_death: 0,
    }
}
