//! The ways in which a character is singled out, whether it is a capsule or a model.
//!
//! An outline is a ring of flat copies, shifted on the screen and pushed back along the eye's rays.
//! That needs no normals, so it is as even around a model as around a capsule.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::base::color::Color;

pub const OUTLINE_COLOR: Color = Color::hex(0xffc857);
/// Puts the band of light so far below the feet that none of it shows.
pub const NO_LIGHT_BAND: f32 = -1.0;

/// One for each copy, in shares of half the picture's height.
pub fn outline_shifts() -> impl Iterator<Item = Vec2> {
    const COPIES: u8 = 12;
    const WIDTH: f32 = 0.014;
    (0..COPIES).map(|copy| Vec2::from_angle(TAU * f32::from(copy) / f32::from(COPIES)) * WIDTH)
}
