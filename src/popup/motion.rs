//! How a popup moves over its life. The vertex shader follows this from samples of it.

use super::random;
use crate::time::Ticks;

pub const LIFETIME: Ticks = Ticks(1_000_000);
/// How far a popup climbs and how far to either side it may drift, in cm.
pub const RISE: f32 = 110.0;
pub const SCATTER: f32 = 70.0;
/// Digits are this share of `text_scale` tall, in cm.
pub const HEIGHT_PER_SCALE: f32 = 0.1;

/// Which way a popup drifts and how hard, from -1 to 1.
pub fn drift(hit_number: u32) -> f32 {
    random(0, hit_number as usize, 0) as f32 * 2.0 - 1.0
}

/// A popup lands large and settles. `life` runs from 0 to 1.
pub fn scale_at(life: f32) -> f32 {
    1.0 + 0.5 * (1.0 - life / 0.15).max(0.0).powi(2)
}

pub fn opacity_at(life: f32) -> f32 {
    ((1.0 - life) / 0.3).min(1.0)
}
