//! Which colour a hit gets.

use crate::base::color::Color;
use crate::base::language::Text;
use crate::scene::{Basis, PopupOverrides, PopupSettings, TextStyle};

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

    /// In a scene file.
    pub fn key(self) -> &'static str {
        ["white", "yellow", "orange", "critical", "heal"][self as usize]
    }

    /// For people.
    pub fn name(self) -> Text {
        Text::declared(self.key())
    }

    pub fn color(self, settings: &PopupSettings) -> Color {
        let colors = &settings.colors;
        [colors.white, colors.yellow, colors.orange, colors.critical, colors.heal][self as usize]
    }

    pub fn text(self, settings: &PopupSettings) -> &TextStyle {
        let styles = &settings.style;
        [&styles.white, &styles.yellow, &styles.orange, &styles.critical, &styles.heal]
            [self as usize]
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
    pub fn new(settings: &PopupSettings, own: &PopupOverrides) -> Self {
        let white_below = own.white_below.unwrap_or(settings.white_below);
        let orange_above = own.orange_above.unwrap_or(settings.orange_above);
        Self {
            enable: own.enable.unwrap_or(settings.enable),
            // An entity's own threshold wins over a shared one that it has passed.
            white_below: white_below.min(own.orange_above.unwrap_or(f64::MAX)) as f32,
            orange_above: orange_above.max(own.white_below.unwrap_or(0.0)) as f32,
            basis: settings.basis,
            text_scale: own.text_scale.unwrap_or(settings.text_scale) as f32,
            cull_distance: own.cull_distance.unwrap_or(settings.cull_distance),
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
