//! Where a scene keeps each style of popup.

use super::Style;
use crate::base::color::{Color, difference};
use crate::base::language::{Text, text};
use crate::base::user_text::printable;
use crate::scene::{PopupColors, PopupSettings, TextStyle};

/// What a scene's settings say of a tier.
pub trait TierInScene {
    /// Its name as people read it, which the artist may have changed. It is not called by a colour that it has lost.
    fn name(self, settings: &PopupSettings) -> Text;
    /// Only the tiers of ordinary hits have one.
    fn name_by_size(self) -> Option<Text>;
    fn color(self, settings: &PopupSettings) -> Color;
    fn text(self, settings: &PopupSettings) -> &TextStyle;
    /// Its fill and the rest of its style, to change.
    fn parts_mut(self, settings: &mut PopupSettings) -> (&mut Color, &mut TextStyle);
}

impl TierInScene for Style {
    fn name(self, settings: &PopupSettings) -> Text {
        /// In CIEDE2000. Pale gold is still yellow at this difference, and white is not.
        const ANOTHER_COLOR: f32 = 16.0;
        let has_lost_its_color = |tier: Self| {
            difference(
                tier.color(settings).linear(),
                color_in(&PopupColors::default(), tier).linear(),
            ) > ANOTHER_COLOR
        };
        // The three make one scale, so they are renamed together.
        let is_recolored = || {
            Self::ALL.into_iter().filter(|it| it.name_by_size().is_some()).any(has_lost_its_color)
        };
        match self.text(settings).name.trim() {
            "" => {
                self.name_by_size().filter(|_| is_recolored()).unwrap_or(Text::declared(self.key()))
            }
            own => printable(own).into(),
        }
    }

    fn name_by_size(self) -> Option<Text> {
        match self {
            Self::White => Some(text!("light hit")),
            Self::Yellow => Some(text!("medium hit")),
            Self::Orange => Some(text!("heavy hit")),
            Self::Critical | Self::Heal => None,
        }
    }

    fn color(self, settings: &PopupSettings) -> Color {
        color_in(&settings.colors, self)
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

fn color_in(colors: &PopupColors, tier: Style) -> Color {
    [colors.white, colors.yellow, colors.orange, colors.critical, colors.heal][tier as usize]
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
