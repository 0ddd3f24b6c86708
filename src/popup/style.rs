//! The tiers and the rules, as one list of styles.

use super::Style;
use crate::base::language::Text;
use crate::scene::{PopupSettings, TierInScene};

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
