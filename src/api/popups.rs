//! The popup that a hit gives.

use curtaincall_runtime::popups::{self, HitTraits};

use super::Scene;
use crate::popup::{self, Looks, compile};

/// What a hit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HitKind {
    /// Its style follows its size.
    Damage,
    /// A critical hit.
    Critical,
    /// A heal.
    Heal,
}

/// As a number, it is the style in the game's buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PopupStyle {
    /// Below `white_below`.
    White = 0,
    /// From one threshold to the other, both included.
    Yellow = 1,
    /// Above `orange_above`.
    Orange = 2,
    /// A critical hit of any size.
    Critical = 3,
    /// A heal of any size.
    Heal = 4,
}

/// What the player sees of one hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Popup {
    /// The amount as the game packs it, which loses digits above 16,777,216.
    pub value: f32,
    /// Which style it has.
    pub style: PopupStyle,
    /// All that it says, as its tier and the rules have it.
    pub text: String,
    /// The fill, in sRGB.
    pub color: [u8; 3],
}

impl Scene {
    /// The popup of a hit on a target with this much health, by the scene's `[popup]`. There is
    /// none if popups are off, if a rule hides the hit, or if the amount is not a number that the game can pack. Rules
    /// apply as they do to a hit that has no tag, and does not say who dealt it.
    ///
    /// ```
    /// use curtaincall::{HitKind, PopupStyle, Scene};
    ///
    /// let scene = Scene::parse("format = 2\npopup.number = 'wan'")?;
    /// let popup = scene.popup(12_345.0, 30_000.0, HitKind::Damage).unwrap();
    /// assert_eq!((popup.style, popup.text.as_str()), (PopupStyle::Yellow, "1.2万"));
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn popup(&self, amount: f64, max_health: f64, kind: HitKind) -> Option<Popup> {
        let settings = &self.preview().scene.popup;
        let value = amount as f32;
        let compiled = compile(settings, None);
        let target = compiled.0.others;
        if !target.enable || !value.is_finite() {
            return None;
        }
        let kind = match kind {
            HitKind::Damage => popups::HitKind::Damage,
            HitKind::Critical => popups::HitKind::Critical,
            HitKind::Heal => popups::HitKind::Heal,
        };
        let class = compiled.0.class_of(
            HitTraits { is_heal: kind == popups::HitKind::Heal, ..HitTraits::default() },
            &[],
        );
        let looks = Looks::new(settings, compiled, &Default::default(), &[class]);
        let style = target.style(kind, amount, max_health);
        let popup = popup::Popup { value, style, ..popup::Popup::default() };
        if looks.look(&popup).handling.hide {
            return None;
        }
        Some(Popup {
            value,
            style: match style {
                popup::Style::White => PopupStyle::White,
                popup::Style::Yellow => PopupStyle::Yellow,
                popup::Style::Orange => PopupStyle::Orange,
                popup::Style::Critical => PopupStyle::Critical,
                popup::Style::Heal => PopupStyle::Heal,
            },
            text: looks.text(&popup),
            color: looks.look(&popup).appearance.color.0,
        })
    }
}
