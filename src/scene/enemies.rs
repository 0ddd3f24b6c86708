//! The settings of enemies.

use super::party::DEFAULT_HEALTH;
use super::{Detail, PopupOverrides, label, section};
use crate::base::language::{Text, text};
use crate::base::user_text::name_or;

pub const MAX_ENEMY_TYPES: usize = 64;

section! {
    pub struct EnemyType {
        /// Tells enemy types apart.
        id: i64 = 0 => label("Enemy type id").id();
        /// A hit log's `target` may be this name.
        name: String = String::new() => label("Enemy name");
        /// Popups start 1.1 radii above the enemy's centre.
        radius: f64 = 50.0 => label("Enemy radius").size().slider(10.0, 200.0).preview_only();
        /// The capsule's height.
        height: f64 = 150.0 => label("Enemy height").size().slider(50.0, 500.0).preview_only();
        /// What hits on this enemy are compared with.
        health: f64 = DEFAULT_HEALTH => label("Health").limits(0.001, 1e30).slider(100.0, 1e7).preview_only();
        /// How many of them stand in the scene, and how common they are in the fight.
        count: i64 = 1 => label("Count").limits(0.0, 1000.0).slider(0.0, 20.0).preview_only();
        /// It is not drawn if this is above the match's detail level.
        detail: Detail = Detail::Low => label("Needs detail").preview_only();
    }
    tables {
        popup: PopupOverrides => text!("Popups");
    }
}

impl EnemyType {
    pub fn title(&self) -> Text {
        name_or(&self.name, text!("Enemy"), self.id)
    }
}
