//! Which enemies a match has, and in which waves they come.
//!
//! An enemy's *number* counts from 0 through all waves. The boss, if there is one, has the last.

use std::ops::Range;

use super::{Enemy, Roll, RunSetup};
use crate::base::language::Text;
use crate::scene::{EnemyType, Scene};
use crate::world::Body;

/// The boss is this many times as large as the type that it is made from.
const BOSS_SCALE: f64 = 1.4;

/// An enemy type as it fights, or the boss.
#[derive(Clone, Debug, PartialEq)]
pub struct EnemyKind {
    /// Its place among the scene's enemy types.
    pub type_index: usize,
    pub name: Text,
    pub body: Body,
    pub health: f32,
    pub is_boss: bool,
    /// False if it asks for more detail than the scene has. It fights all the same.
    pub is_drawn: bool,
}

impl EnemyKind {
    /// One for each of the scene's enemy types, and then the boss, made from the toughest.
    pub(super) fn all(scene: &Scene) -> Vec<Self> {
        let fallback = [EnemyType { id: 1, ..EnemyType::default() }];
        let types = if scene.enemy_types.is_empty() { &fallback[..] } else { &scene.enemy_types };
        let kind = |(type_index, enemy_type): (usize, &EnemyType)| Self {
            type_index,
            name: enemy_type.title(),
            body: Body::capsule(enemy_type.radius, enemy_type.height),
            health: enemy_type.health as f32,
            is_boss: false,
            is_drawn: enemy_type.detail <= scene.game.detail,
        };
        let mut kinds: Vec<_> = types.iter().enumerate().map(kind).collect();
        if let Some(toughest) = kinds.iter().max_by(|a, b| a.health.total_cmp(&b.health)) {
            let body = &toughest.body;
            kinds.push(Self {
                body: Body::capsule(body.radius * BOSS_SCALE, body.height * BOSS_SCALE),
                health: (toughest.health * scene.fight.boss_health as f32).max(1.0),
                is_boss: true,
                ..toughest.clone()
            });
        }
        kinds
    }
}

impl RunSetup {
    pub fn enemy_count(&self) -> usize {
        self.settings.game.enemies as usize
    }

    pub fn kind_of(&self, enemy: &Enemy) -> &EnemyKind {
        &self.enemy_kinds[usize::from(enemy.kind_index)]
    }

    fn has_boss(&self) -> bool {
        self.settings.fight.boss_health > 0.0 && self.enemy_count() > 0
    }

    /// The numbers of the enemies in a wave, counted from 1. The boss has a last wave to itself.
    pub(super) fn enemies_in_wave(&self, wave: usize) -> Option<Range<usize>> {
        let ordinary = self.enemy_count() - usize::from(self.has_boss());
        let ordinary_waves = (self.settings.fight.waves as usize).min(ordinary);
        if (1..=ordinary_waves).contains(&wave) {
            return Some(ordinary * (wave - 1) / ordinary_waves..ordinary * wave / ordinary_waves);
        }
        (wave == ordinary_waves + 1 && self.has_boss()).then_some(ordinary..ordinary + 1)
    }

    /// Which of the enemy kinds a numbered enemy is. Each type is as common as its `count` says.
    pub(super) fn kind_index_of(&self, enemy: usize) -> usize {
        if self.has_boss() && enemy + 1 == self.enemy_count() {
            return self.enemy_kinds.len() - 1;
        }
        let weights = &self.settings.enemy_weights;
        let total: i64 = weights.iter().sum();
        let mut ticket = (self.roll(Roll::KindOfEnemy { enemy }) * total as f32) as i64;
        for (index, &weight) in weights.iter().enumerate() {
            if ticket < weight {
                return index;
            }
            ticket -= weight;
        }
        0
    }
}
