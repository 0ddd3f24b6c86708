//! Where a scene keeps each style of popup.

use super::Style;
use crate::base::color::Color;
use crate::base::language::Text;
use crate::base::user_text::printable;
use crate::scene::{PopupSettings, TextStyle};

/// What a scene's settings say of a tier.
pub trait TierInScene {
    /// Its name as people read it, which the artist may have changed.
    fn name(self, settings: &PopupSettings) -> Text;
    fn color(self, settings: &PopupSettings) -> Color;
    fn text(self, settings: &PopupSettings) -> &TextStyle;
    /// Its fill and the rest of its style, to change.
    fn parts_mut(self, settings: &mut PopupSettings) -> (&mut Color, &mut TextStyle);
}

impl TierInScene for Style {
    fn name(self, settings: &PopupSettings) -> Text {
        match self.text(settings).name.trim() {
            "" => Text::declared(self.key()),
            own => printable(own).into(),
        }
    }

    fn color(self, settings: &PopupSettings) -> Color {
        let colors = &settings.colors;
        [colors.white, colors.yellow, colors.orange, colors.critical, colors.heal][self as usize]
    }

    fn text(self, settings: &PopupSettings) -> &TextStyle {
        let styles = &settings.style;
        [&styles.white, &styles.yellow, &styles.orange, &styles.critical, &styles.heal]
            [self as usize]
    }

    fn parts_mut(self, settings: &mut PopupSettings) -> (&mut Color, &mut TextStyle) {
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
