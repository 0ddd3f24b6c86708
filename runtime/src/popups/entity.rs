//! The styles of popups, and the settings of a target that decide which one a hit gets.

use serde::{Deserialize, Serialize};

use super::PackedPopup;

/// How far above its target's centre a popup starts, in the target's radii.
const LIFT_IN_RADII: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitKind {
    Damage,
    Critical,
    Heal,
}

/// The discriminants are the style numbers that the game's buffer carries.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    White = 0,
    Yellow = 1,
    Orange = 2,
    Critical = 3,
    Heal = 4,
}

impl Style {
    pub const ALL: [Self; 5] =
        [Self::White, Self::Yellow, Self::Orange, Self::Critical, Self::Heal];

    /// Its name in a file.
    pub fn key(self) -> &'static str {
        ["white", "yellow", "orange", "critical", "heal"][self as usize]
    }
}

/// What the thresholds are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    MaxHealth,
    Raw,
}

/// The settings that every damageable entity carries, in the game's precision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntitySettings {
    pub enable: bool,
    pub white_below: f32,
    pub orange_above: f32,
    pub basis: Basis,
    pub text_scale: f32,
    pub cull_distance: f64,
    pub merge_window: f64,
    pub cap: u8,
    /// It is added to each look's start offset, in cm.
    pub offset: [f32; 2],
    /// It stands in for each look's start area.
    pub area: Option<[f32; 2]>,
}

impl EntitySettings {
    /// The number that the thresholds are compared with. Like them it is rounded to `f32` just once,
    /// so that a hit exactly on a threshold equals it.
    #[inline]
    pub fn measure(&self, amount: f64, max_health: f64) -> f32 {
        match self.basis {
            Basis::MaxHealth => (amount / max_health) as f32,
            Basis::Raw => amount as f32,
        }
    }

    #[inline]
    pub fn style(&self, kind: HitKind, amount: f64, max_health: f64) -> Style {
        match kind {
            HitKind::Damage => self.tier(self.measure(amount, max_health)),
            HitKind::Critical => Style::Critical,
            HitKind::Heal => Style::Heal,
        }
    }

    /// The style of a hit that is neither critical nor a heal.
    #[inline]
    pub fn tier(&self, measure: f32) -> Style {
        match measure {
            _ if measure < self.white_below => Style::White,
            _ if measure > self.orange_above => Style::Orange,
            _ => Style::Yellow,
        }
    }

    /// What the game's buffer keeps of a hit on a target of this radius.
    #[inline]
    pub fn pack(&self, amount: f64, style: Style, radius: f64) -> PackedPopup {
        [amount as f32, f32::from(style as u8), self.text_scale, (LIFT_IN_RADII * radius) as f32]
    }

    /// Whether a popup is too far from the camera to show. A cull distance of 0 culls nothing.
    #[inline]
    pub fn culls(&self, distance_squared: f64) -> bool {
        self.cull_distance > 0.0 && distance_squared > self.cull_distance * self.cull_distance
    }
}
