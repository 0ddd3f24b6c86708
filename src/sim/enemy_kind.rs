//! The kinds of enemy that a match has.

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
