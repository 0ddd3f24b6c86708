//! The settings of enemies and of where hits come from.

use std::path::PathBuf;

use glam::DVec2;

use super::party::{DEFAULT_HEALTH, name_or};
use super::{Detail, PopupOverrides, label, section};
use crate::base::language::{Text, text};

pub const MAX_ENEMY_TYPES: usize = 64;

section! {
    pub struct EnemyType {
        /// Tells enemy types apart.
        id: i64 = 0 => label("Enemy type id").id();
        /// A hit log's `target` may be this name.
        name: String = String::new() => label("Enemy name");
        /// Popups start 1.1 radii above the enemy's centre.
        radius: f64 = 50.0 => label("Enemy radius").size().slider(10.0, 200.0);
        /// The capsule's height.
        height: f64 = 150.0 => label("Enemy height").size().slider(50.0, 500.0);
        /// What hits on this enemy are compared with.
        health: f64 = DEFAULT_HEALTH => label("Health").limits(0.001, 1e30).slider(100.0, 1e7);
        /// How many of them stand in the scene, and how common they are in the fight.
        count: i64 = 1 => label("Count").limits(0.0, 1000.0).slider(0.0, 20.0);
        /// It is not drawn if this is above the match's detail level.
        detail: Detail = Detail::Low => label("Needs detail");
    }
    tables {
        popup: PopupOverrides = PopupOverrides::default();
    }
}

impl EnemyType {
    pub fn title(&self) -> Text {
        name_or(&self.name, text!("Enemy"), self.id)
    }
}

section! {
    pub struct HitSettings {
        /// A hit log to play in place of the stream.
        log: Option<PathBuf> = None => label("Hit log").parts(&["csv", "tsv", "txt"]);
        /// The same seed always gives the same hits.
        seed: i64 = 1 => label("Seed").any_size();
        /// Hits per second, over all enemies.
        rate: f64 = 10.0 => label("Rate").unit("/s").limits(0.0, 1e7).slider(1.0, 1e5);
        /// How long the stream lasts.
        duration: f64 = 30.0 => label("Duration").unit("s").limits(0.1, 3600.0).slider(1.0, 300.0);
        /// The typical hit: half are smaller and half larger.
        amount: f64 = 450.0 => label("Typical hit").limits(0.001, 1e15).slider(10.0, 1e7);
        /// How much hits vary. At 1 they reach from a tenth of the typical hit to ten times it.
        spread: f64 = 0.6 => label("Spread").range(0.0, 3.0);
        /// The share of hits that are critical.
        critical_chance: f64 = 0.12 => label("Critical chance").range(0.0, 1.0);
        /// How many times larger a critical hit is.
        critical_factor: f64 = 2.0 => label("Critical factor").unit("×").limits(0.0, 1e3).slider(1.0, 5.0);
        /// The share of hits that are heals.
        heal_chance: f64 = 0.0 => label("Heal chance").range(0.0, 1.0);
        /// Where the enemies stand, from the formation's origin.
        enemies_at: DVec2 = DVec2::new(-800.0, 0.0) => label("Enemies at").cm().parts(&["Ahead", "Right"]);
    }
}

impl HitSettings {
    pub fn stream_length(&self) -> usize {
        (self.rate * self.duration) as usize
    }
}
