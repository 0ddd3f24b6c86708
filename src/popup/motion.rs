//! The parts of a popup's size and path that are settled at its birth. The vertex shader does the rest.

use super::{Popup, random};
use crate::scene::{PopupSettings, SizeMode, Sizing};

/// Digits are this share of `text_scale` tall.
pub const HEIGHT_PER_SCALE: f32 = 0.1;
/// The picture height that sizes in pixels are given for.
pub const REFERENCE_HEIGHT_PX: f64 = 1080.0;
pub const MAX_GROWTH: f32 = 2.0;

/// Which way a popup drifts and how hard, from -1 to 1.
pub fn drift(hit_number: u32) -> f32 {
    random(0, hit_number as usize, 0) as f32 * 2.0 - 1.0
}

/// How much a popup's value enlarges it.
pub fn growth(value: f32, sizing: &Sizing) -> f32 {
    if sizing.by_value == 0.0 {
        return 1.0;
    }
    let tenfolds = (value.abs().max(1.0) / sizing.ordinary_value as f32).log10();
    (1.0 + sizing.by_value as f32 * tenfolds).clamp(1.0 / MAX_GROWTH, MAX_GROWTH)
}

pub fn pixel_limits(sizing: &Sizing) -> [f64; 2] {
    [sizing.min_px, if sizing.max_px > 0.0 { sizing.max_px } else { 1e9 }]
}

/// The digits' height at 1080p in the middle of the popup's life, where one cm is `px_per_cm`.
pub fn settled_height_px(popup: &Popup, settings: &PopupSettings, px_per_cm: f64) -> f64 {
    let per_unit = if settings.size.mode == SizeMode::World { px_per_cm } else { 1.0 };
    let own = popup.text_scale * HEIGHT_PER_SCALE * growth(popup.value, &settings.size);
    let [min, max] = pixel_limits(&settings.size);
    let height = (f64::from(own) * popup.style.text(settings).size * per_unit).clamp(min, max);
    height * settings.motion.scale.value_at(0.5).max(0.0)
}
