//! Which enemies a match has, and in which waves they come.
//!
//! An enemy's *number* counts from 0 through all waves. The boss, if there is one, has the last.

use std::ops::Range;

use super::{Enemy, EnemyKind, Roll, RunSetup};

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
