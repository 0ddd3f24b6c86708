//! The fight's random numbers.
//!
//! A roll is a hash of the seed and of what is being decided. There is no generator whose state
//! moves on, so rolls can be made in any order and on any thread.

use super::RunSetup;
use crate::popup::random;
use crate::scene::MAX_MEMBERS;

/// A beat's number is shifted this far, which leaves room below it for every enemy's number.
const ENEMY_NUMBER_BITS: u32 = 20;

/// Something that chance decides. `enemy` counts through all the enemies of the match.
#[derive(Clone, Copy)]
pub enum Roll {
    KindOfEnemy { enemy: usize },
    SpawnDepth { enemy: usize },
    SpawnSide { enemy: usize },
    CastDelay { beat: usize, who: usize },
    HealAmount { beat: usize, who: usize },
    EnemyStrikes { beat: usize, enemy: usize },
    EnemyDamage { beat: usize, enemy: usize },
    Critical { beat: usize, enemy: usize, source: u8 },
    MemberDamage { beat: usize, enemy: usize, source: u8 },
}

impl RunSetup {
    /// A number from 0 to 1.
    #[inline]
    pub(super) fn roll(&self, roll: Roll) -> f32 {
        let of_member = |beat: usize, who: usize| beat * MAX_MEMBERS + who;
        let of_enemy = |beat: usize, enemy: usize| (beat << ENEMY_NUMBER_BITS) | enemy;
        // Each kind of roll has channels of its own. Renumbering one changes every saved fight.
        let (number, channel) = match roll {
            Roll::KindOfEnemy { enemy } => (enemy, 0),
            Roll::CastDelay { beat, who } => (of_member(beat, who), 1),
            Roll::HealAmount { beat, who } => (of_member(beat, who), 2),
            Roll::SpawnDepth { enemy } => (enemy, 3),
            Roll::SpawnSide { enemy } => (enemy, 4),
            Roll::EnemyStrikes { beat, enemy } => (of_enemy(beat, enemy), 8),
            Roll::EnemyDamage { beat, enemy } => (of_enemy(beat, enemy), 9),
            Roll::Critical { beat, enemy, source } => (of_enemy(beat, enemy), 16 + source),
            Roll::MemberDamage { beat, enemy, source } => (of_enemy(beat, enemy), 24 + source),
        };
        random(self.settings.game.seed, number, channel) as f32
    }
}
