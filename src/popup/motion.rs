//! The parts of a popup's size and path that are settled at its birth. The vertex shader does the rest.

use super::{Popup, random};
use crate::scene::{PopupSettings, SizeMode, SizeSettings};

/// Digits are this share of `text_scale` tall.
pub const HEIGHT_PER_SCALE: f32 = 0.1;
/// The picture height that sizes in pixels are given for.
pub const REFERENCE_HEIGHT_PX: f64 = 1080.0;
/// The most that its value can enlarge or shrink a popup, as a factor.
pub const MAX_GROWTH: f32 = 2.0;
/// Stands for no limit on a height. It is finite so that shaders can compute with it.
const UNLIMITED_PX: f64 = 1e9;

/// Which way a popup drifts and how hard, from -1 to 1.
pub fn drift(hit_number: u32) -> f32 {
    random(0, hit_number as usize, 0) as f32 * 2.0 - 1.0
}

impl Popup {
    /// The factor by which its value enlarges it. A word keeps the ordinary size.
    pub fn growth(&self, sizing: &SizeSettings) -> f32 {
        if sizing.by_value == 0.0 || self.word.is_some() {
            return 1.0;
        }
        let decades = (self.value.abs().max(1.0) / sizing.ordinary_value as f32).log10();
        (1.0 + sizing.by_value as f32 * decades).clamp(1.0 / MAX_GROWTH, MAX_GROWTH)
    }
}

/// The least and the greatest height of digits at 1080p.
pub fn pixel_limits(sizing: &SizeSettings) -> [f64; 2] {
    [sizing.min_px, if sizing.max_px > 0.0 { sizing.max_px } else { UNLIMITED_PX }]
}

/// The digits' height at 1080p in the middle of the popup's life, where one cm is `px_per_cm`.
pub fn settled_height_px(popup: &Popup, settings: &PopupSettings, px_per_cm: f64) -> f64 {
    let px_per_unit = if settings.size.mode == SizeMode::World { px_per_cm } else { 1.0 };
    let unstyled = popup.text_scale * HEIGHT_PER_SCALE * popup.growth(&settings.size);
    let [min_px, max_px] = pixel_limits(&settings.size);
    let height_px = f64::from(unstyled) * popup.style.text(settings).size * px_per_unit;
    height_px.clamp(min_px, max_px) * settings.motion.scale.value_at(0.5).max(0.0)
}
