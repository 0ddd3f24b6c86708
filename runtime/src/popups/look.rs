//! A tier's appearance with some rules laid over it.

use glam::Vec3;

use super::values::between;
use super::{
    Appearance, CURVE_SEGMENTS, GlyphAnimation, GlyphId, Handling, MAX_RULES, NO_GLYPH, PopupData,
    RuleSet, Style,
};
use crate::Ticks;

/// About the gap between two digits, which an outline may fill. It is in digit heights.
const DIGIT_GAP: f64 = 0.11;

#[derive(Clone, Debug)]
pub struct Look {
    pub tier: Style,
    pub rules: RuleSet,
    pub handling: Handling,
    pub appearance: Appearance,
    pub animation: Animation,
    /// The first glyph of its font's [`super::ALPHABET`], once [`super::Looks`] has asked for that.
    pub alphabet: GlyphId,
}

impl Look {
    pub fn new(data: &PopupData, tier: Style, rules: RuleSet) -> Self {
        let appearance = data.appearance(tier, rules);
        Self {
            tier,
            rules,
            alphabet: NO_GLYPH,
            handling: data.handling(rules),
            animation: Animation::new(&appearance, data.crowd.stack),
            appearance,
        }
    }

    /// How far the next digit, with its outline, reaches over each one. It is in digit heights.
    pub fn overlap(&self) -> f32 {
        let own_outline =
            if self.appearance.merged_outline { 0.0 } else { self.appearance.outline };
        (own_outline - DIGIT_GAP) as f32 - self.animation.tracking
    }

    /// The places of the rules that it has taken, in order.
    pub fn rule_indices(&self) -> impl Iterator<Item = usize> + use<> {
        let rules = self.rules;
        (0..MAX_RULES).filter(move |index| rules >> index & 1 == 1)
    }
}

/// The numbers that move a popup of one look. The shader and the checks both work from these.
#[derive(Clone, Debug)]
pub struct Animation {
    pub lifetime: Ticks,
    /// How far each of these moves it over its whole life.
    pub rise_cm: f32,
    pub fall_cm: f32,
    pub scatter_cm: f32,
    pub size: f32,
    /// Room between glyphs, which also keeps one's outline off the next one's fill. It is in digit heights.
    pub tracking: f32,
    /// The scale, the opacity and the flash, at even steps through its life.
    pub samples: [Vec3; CURVE_SEGMENTS + 1],
    pub glyphs: Option<Box<GlyphAnimation>>,
    /// The share of its life that a total takes to count up.
    pub count_up: f32,
}

impl Animation {
    fn new(look: &Appearance, is_stacked: bool) -> Self {
        // Stacked popups hold still, so that they stay in their lines.
        let unless_stacked = |distance_cm: f64| if is_stacked { 0.0 } else { distance_cm as f32 };
        let sample = |step: usize| {
            Vec3::new(
                look.scale.0[step],
                look.opacity.0[step].clamp(0.0, 1.0),
                look.flash.0[step].clamp(0.0, 1.0),
            )
        };
        let room_for_outline =
            if look.merged_outline { 0.0 } else { (look.outline - DIGIT_GAP).max(0.0) };
        Self {
            lifetime: Ticks::from_secs(look.lifetime),
            rise_cm: unless_stacked(look.rise),
            fall_cm: unless_stacked(look.gravity * look.lifetime.powi(2) / 2.0),
            scatter_cm: unless_stacked(look.scatter),
            size: look.size as f32,
            tracking: (room_for_outline + look.letter_spacing) as f32,
            samples: std::array::from_fn(sample),
            glyphs: GlyphAnimation::new(&look.glyphs, look.lifetime).map(Box::new),
            count_up: (look.count_up / look.lifetime) as f32,
        }
    }

    /// The scale, the opacity and the flash, at a share of its life below 1.
    #[inline]
    pub fn at(&self, life: f32) -> Vec3 {
        between(&self.samples, life)
    }
}
