//! Which colour a hit gets.

use crate::color::Color;
use crate::scene::{Basis, PopupColors, PopupSettings};

/// The discriminants are the style numbers that the buffer and `popups --json` carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    White = 0,
    Yellow = 1,
    Orange = 2,
    Critical = 3,
    Heal = 4,
}

impl Style {
    pub const ALL: [Self; 5] =
        [Self::White, Self::Yellow, Self::Orange, Self::Critical, Self::Heal];

    pub fn name(self) -> &'static str {
        ["white", "yellow", "orange", "critical", "heal"][self as usize]
    }

    pub fn color(self, colors: &PopupColors) -> Color {
        [colors.white, colors.yellow, colors.orange, colors.critical, colors.heal][self as usize]
    }
}

/// The settings that every damageable entity carries, in the game's precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntitySettings {
    pub enable: bool,
    pub white_below: f32,
    pub orange_above: f32,
    pub basis: Basis,
    pub text_scale: f32,
    pub cull_distance: f64,
}

impl EntitySettings {
    pub fn new(settings: &PopupSettings) -> Self {
        Self {
            enable: settings.enable,
            white_below: settings.white_below as f32,
            orange_above: settings.orange_above as f32,
            basis: settings.basis,
            text_scale: settings.text_scale as f32,
            cull_distance: settings.cull_distance,
        }
    }

    /// What the thresholds are compared with. It is rounded once, as they were, so that a hit
    /// exactly on a threshold equals it.
    pub fn measure(&self, amount: f64, max_health: f64) -> f32 {
        match self.basis {
            Basis::MaxHealth => (amount / max_health) as f32,
            Basis::Raw => amount as f32,
        }
    }

    /// The style of a hit that is neither critical nor a heal.
    pub fn tier(&self, measure: f32) -> Style {
        if measure < self.white_below {
            Style::White
        } else if measure > self.orange_above {
            Style::Orange
        } else {
            Style::Yellow
        }
    }

    pub fn culls(&self, distance_squared: f64) -> bool {
        self.cull_distance > 0.0 && distance_squared > self.cull_distance * self.cull_distance
    }
}
