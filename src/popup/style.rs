//! The styles of popups, and the settings that decide which one a hit gets.

use glam::Vec2;

use crate::base::color::Color;
use crate::base::language::Text;
use crate::base::user_text::printable;
use crate::scene::{PopupOverrides, PopupSettings, TextStyle, TierBasis};

/// The discriminants are the style numbers that the buffer and `popups --json` carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// Its name in a scene file.
    pub fn key(self) -> &'static str {
        ["white", "yellow", "orange", "critical", "heal"][self as usize]
    }

    /// Its name as people read it, which the artist may have changed.
    pub fn name(self, settings: &PopupSettings) -> Text {
        match self.text(settings).name.trim() {
            "" => Text::declared(self.key()),
            own => printable(own).into(),
        }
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

    /// Its fill and the rest of its style, to change.
    pub fn parts_mut(self, settings: &mut PopupSettings) -> (&mut Color, &mut TextStyle) {
        let PopupSettings { colors, style, .. } = settings;
        match self {
            Self::White => (&mut colors.white, &mut style.white),
            Self::Yellow => (&mut colors.yellow, &mut style.yellow),
            Self::Orange => (&mut colors.orange, &mut style.orange),
            Self::Critical => (&mut colors.critical, &mut style.critical),
            Self::Heal => (&mut colors.heal, &mut style.heal),
        }
    }
}

/// A style that the artist edits as one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedStyle {
    Tier(Style),
    /// A place among the rules.
    Rule(usize),
}

impl NamedStyle {
    /// The tiers come first.
    pub fn all(settings: &PopupSettings) -> Vec<Self> {
        Style::ALL
            .map(Self::Tier)
            .into_iter()
            .chain((0..settings.rules.len()).map(Self::Rule))
            .collect()
    }

    pub fn name(self, settings: &PopupSettings) -> Text {
        match self {
            Self::Tier(tier) => tier.name(settings),
            Self::Rule(index) => settings.rules[index].title(index),
        }
    }
}

/// The settings that every damageable entity carries, in the game's precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntitySettings {
    pub enable: bool,
    pub white_below: f32,
    pub orange_above: f32,
    pub basis: TierBasis,
    pub text_scale: f32,
    pub cull_distance: f64,
    /// It is added to each look's start offset, in cm.
    pub start_offset: Vec2,
    /// It stands in for each look's start area.
    pub start_area: Option<Vec2>,
}

impl EntitySettings {
    pub fn new(settings: &PopupSettings, overrides: &PopupOverrides) -> Self {
        let white_below = overrides.white_below.unwrap_or(settings.white_below);
        let orange_above = overrides.orange_above.unwrap_or(settings.orange_above);
        Self {
            enable: overrides.enable.unwrap_or(settings.enable),
            // Where an entity's own threshold crosses a shared one, the shared one gives way.
            white_below: white_below.min(overrides.orange_above.unwrap_or(f64::MAX)) as f32,
            orange_above: orange_above.max(overrides.white_below.unwrap_or(0.0)) as f32,
            basis: settings.basis,
            text_scale: overrides.text_scale.unwrap_or(settings.text_scale) as f32,
            cull_distance: overrides.cull_distance.unwrap_or(settings.cull_distance),
            start_offset: overrides.offset.unwrap_or_default().as_vec2(),
            start_area: overrides.area.map(|area| area.as_vec2()),
        }
    }

    /// The number that the thresholds are compared with. Like them it is rounded to `f32` just once,
    /// so that a hit exactly on a threshold equals it.
    pub fn measure(&self, amount: f64, max_health: f64) -> f32 {
        match self.basis {
            TierBasis::MaxHealth => (amount / max_health) as f32,
            TierBasis::Raw => amount as f32,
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

    /// Whether a popup is too far from the camera to show. A cull distance of 0 culls nothing.
    pub fn culls(&self, distance_squared: f64) -> bool {
        self.cull_distance > 0.0 && distance_squared > self.cull_distance * self.cull_distance
    }
}
