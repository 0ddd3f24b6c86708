//! Where a scene keeps each tier, and what people call it.

use curtaincall_runtime::popups::Style;

use super::{PopupColors, PopupSettings, Section, Setting, TextStyle, TierBasis};
use crate::base::color::{Color, difference};
use crate::base::language::{Text, text};
use crate::base::user_text::printable;

/// What a scene's settings say of a tier.
pub trait TierInScene {
    /// Its name as people read it, which the artist may have changed. It is not called by a colour that it has lost.
    fn name(self, settings: &PopupSettings) -> Text;
    /// The same, to start a heading or a label with.
    fn title(self, settings: &PopupSettings) -> Text;
    /// Only the tiers of ordinary hits have one.
    fn name_by_size(self) -> Option<Text>;
    fn color(self, settings: &PopupSettings) -> Color;
    fn text(self, settings: &PopupSettings) -> &TextStyle;
    /// Its fill and the rest of its style, to change.
    fn parts_mut(self, settings: &mut PopupSettings) -> (&mut Color, &mut TextStyle);
}

impl TierInScene for Style {
    fn name(self, settings: &PopupSettings) -> Text {
        match self.text(settings).name.trim() {
            "" => {
                let by_size = self.name_by_size().filter(|_| settings.are_tiers_recolored());
                by_size.unwrap_or(Text::declared(self.key()))
            }
            own => printable(own).into(),
        }
    }

    fn title(self, settings: &PopupSettings) -> Text {
        let by_size = [text!("Light hit"), text!("Medium hit"), text!("Heavy hit")];
        match by_size.get(self as usize) {
            _ if !self.text(settings).name.trim().is_empty() => self.name(settings),
            Some(by_size) if settings.are_tiers_recolored() => by_size.clone(),
            _ => Text::declared(settings.colors.settings()[self as usize].label),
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

impl PopupSettings {
    /// The three tiers of ordinary hits make one scale, so they are renamed together.
    fn are_tiers_recolored(&self) -> bool {
        /// In CIEDE2000. Pale gold is still yellow at this difference, and white is not.
        const ANOTHER_COLOR: f32 = 16.0;
        [Style::White, Style::Yellow, Style::Orange].into_iter().any(|tier| {
            let [own, usual] = [&self.colors, &PopupColors::default()].map(|it| color_in(it, tier));
            difference(own.linear(), usual.linear()) > ANOTHER_COLOR
        })
    }

    /// What to call the setting or the table with this key, if it is named after a tier.
    pub fn title_by_tier(&self, key: &str) -> Option<Text> {
        match key {
            "white_below" => Some(text!("{tier} below", tier = Style::White.title(self))),
            "orange_above" => Some(text!("{tier} above", tier = Style::Orange.title(self))),
            _ => Style::ALL.into_iter().find(|tier| tier.key() == key).map(|it| it.title(self)),
        }
    }

    /// Any setting as people are shown it. A threshold is a raw amount or a share of health.
    pub fn as_shown(&self, setting: Setting) -> Setting {
        match (setting.key, self.basis) {
            ("white_below" | "orange_above", TierBasis::Raw) => setting.slider(1.0, 1e7),
            ("white_below" | "orange_above", TierBasis::MaxHealth) => setting.percent(),
            _ => setting,
        }
    }
}
