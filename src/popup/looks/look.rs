//! A tier's style with some rules laid over it.

use glam::Vec3;

use super::RuleSet;
use crate::base::color::Color;
use crate::base::time::Ticks;
use crate::formats::unreal::Curve;
use crate::popup::Style;
use crate::scene::{Changes, LetteringSettings, MotionSettings, PopupSettings, TextStyle};

/// A popup follows its curves in this many straight pieces.
pub const CURVE_SEGMENTS: usize = 64;
/// About the gap between two digits, which an outline may fill. It is in digit heights.
const DIGIT_GAP: f64 = 0.11;

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub tier: Style,
    pub rules: RuleSet,
    pub color: Color,
    pub style: TextStyle,
    pub motion: MotionSettings,
    pub font: LetteringSettings,
}

impl Look {
    pub fn new(settings: &PopupSettings, tier: Style, rules: RuleSet) -> Self {
        let of_tier = tier.text(settings);
        let mut look = Self {
            tier,
            rules,
            color: tier.color(settings),
            style: of_tier.clone(),
            motion: settings.motion.clone(),
            font: settings.font.clone(),
        };
        look.change(&of_tier.motion, &of_tier.font);
        for rule in look.rule_indices().map(|index| &settings.rules[index]) {
            if let Some(color) = rule.color {
                look.color = color;
                look.style.gradient_to = None;
            }
            let size = std::mem::replace(&mut look.style.size, 1.0);
            rule.style.apply_to(&mut look.style);
            look.style.size *= size;
            look.change(&rule.motion, &rule.font);
        }
        look
    }

    fn change(&mut self, motion: &Changes<MotionSettings>, font: &Changes<LetteringSettings>) {
        motion.apply_to(&mut self.motion);
        // An inherited file or sheet would win over the font that is chosen here.
        if font.has("family") || font.has("file") {
            self.font.file = None;
            self.font.sheet = None;
        }
        font.apply_to(&mut self.font);
    }

    /// The places of the rules that it has taken, in order.
    pub fn rule_indices(&self) -> impl Iterator<Item = usize> + use<> {
        let rules = self.rules;
        (0..RuleSet::BITS as usize).filter(move |index| rules >> index & 1 == 1)
    }

    /// Stops it as it is in the middle of its life, and at the ordinary size.
    pub fn hold_still(&mut self) {
        let constant = |value| Curve::through(&[(0.0, value)]);
        self.style.flash = constant(self.style.flash.value_at(0.5));
        self.style.size = 1.0;
        let (scale, opacity) = (constant(1.0), constant(1.0));
        self.motion =
            MotionSettings { rise: 0.0, scatter: 0.0, scale, opacity, ..MotionSettings::default() };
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
}

impl Animation {
    pub fn new(Look { style, motion, .. }: &Look, is_stacked: bool) -> Self {
        // Stacked popups hold still, so that they stay in their lines.
        let unless_stacked = |distance_cm: f64| if is_stacked { 0.0 } else { distance_cm as f32 };
        let sample = |index: usize| {
            let life = index as f64 / CURVE_SEGMENTS as f64;
            let share = |curve: &Curve| curve.value_at(life).clamp(0.0, 1.0) as f32;
            let scale = motion.scale.value_at(life) as f32;
            Vec3::new(scale, share(&motion.opacity), share(&style.flash))
        };
        Self {
            lifetime: Ticks::from_secs(motion.lifetime),
            rise_cm: unless_stacked(motion.rise),
            fall_cm: unless_stacked(motion.gravity * motion.lifetime.powi(2) / 2.0),
            scatter_cm: unless_stacked(motion.scatter),
            size: style.size as f32,
            tracking: ((style.outline - DIGIT_GAP).max(0.0) + style.letter_spacing) as f32,
            samples: std::array::from_fn(sample),
        }
    }

    /// The scale, the opacity and the flash, at a share of its life below 1.
    pub fn at(&self, life: f32) -> Vec3 {
        let along = life * CURVE_SEGMENTS as f32;
        let index = (along as usize).min(CURVE_SEGMENTS - 1);
        self.samples[index].lerp(self.samples[index + 1], along - index as f32)
    }
}
