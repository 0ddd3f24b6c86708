//! A look as one row of a texture. There may be too many of them for a block of uniforms.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};

use crate::popups::{CURVE_SEGMENTS, Look, Rgb};

// The shader's constants of the same names.
const FROM_FIELD: f32 = 0.0;
const FROM_PAINT: f32 = 1.0;
const FROM_PAINTS_SHAPE: f32 = 2.0;

/// Each paragraph of fields is one texel. Colours are linear, and widths are in digit heights.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LookRow {
    top_color: Vec3,
    size: f32,

    bottom_color: Vec3,
    outline_width: f32,

    outline_color: Vec3,
    /// Of the fill and the outline together.
    opacity: f32,

    lifetime_ticks: f32,
    rise_cm: f32,
    fall_cm: f32,
    scatter_cm: f32,

    shadow_offset: Vec2,
    tracking: f32,
    /// What a painted glyph's pixels are made of.
    painted_source: f32,

    shadow_color: Vec3,
    shadow_opacity: f32,

    glow_color: Vec3,
    glow_opacity: f32,

    flash_color: Vec3,
    glow_width: f32,

    /// Which way the text runs.
    tilt: Vec2,
    /// How far right a point goes for each unit of its height.
    slant: f32,
    shake: f32,

    /// The scale, the opacity and the flash, each with a word of padding.
    curve_samples: [[f32; 4]; CURVE_SEGMENTS + 1],
}

impl LookRow {
    /// `graded` is done to each colour, in linear light.
    pub fn new(
        Look { appearance: style, animation, .. }: &Look,
        graded: impl Fn(Vec3) -> Vec3,
    ) -> Self {
        let on_screen = |color: Rgb| graded(color.linear());
        Self {
            top_color: on_screen(style.color),
            size: animation.size,
            bottom_color: on_screen(style.foot_color()),
            outline_width: style.outline as f32,
            outline_color: on_screen(style.outline_color),
            opacity: 1.0,
            lifetime_ticks: animation.lifetime.0 as f32,
            rise_cm: animation.rise_cm,
            fall_cm: animation.fall_cm,
            scatter_cm: animation.scatter_cm,
            // The setting has y down, and the shader has y up.
            shadow_offset: DVec2::from(style.shadow_offset).as_vec2() * Vec2::new(1.0, -1.0),
            tracking: animation.tracking,
            painted_source: FROM_PAINT,
            shadow_color: on_screen(style.shadow_color),
            shadow_opacity: style.shadow as f32,
            glow_color: on_screen(style.glow_color.unwrap_or(style.foot_color())),
            glow_opacity: style.glow as f32,
            flash_color: on_screen(style.flash_color),
            glow_width: style.glow_width as f32,
            tilt: Vec2::from_angle(style.tilt.to_radians() as f32),
            slant: style.slant.to_radians().tan() as f32,
            shake: style.shake as f32,
            curve_samples: animation.samples.map(|sample| sample.extend(0.0).to_array()),
        }
    }

    /// Only what lies behind the fill, for measuring contrast.
    pub fn behind_fill(self) -> Self {
        Self {
            opacity: if self.outline_width > 0.0 { 1.0 } else { 0.0 },
            painted_source: FROM_FIELD,
            ..self.filled_with(self.outline_color)
        }
    }

    /// The fill in white, and nothing else.
    pub fn fill_mask(self) -> Self {
        Self {
            outline_color: Vec3::ZERO,
            shadow_opacity: 0.0,
            glow_opacity: 0.0,
            painted_source: FROM_PAINTS_SHAPE,
            ..self.filled_with(Vec3::ONE)
        }
    }

    fn filled_with(self, color: Vec3) -> Self {
        Self { top_color: color, bottom_color: color, flash_color: color, ..self }
    }

    pub fn has_effects(&self) -> bool {
        let flashes = self.curve_samples.iter().map(|&[_, _, flash, _]| flash);
        let amounts = [self.shadow_opacity, self.glow_opacity, self.tilt.y, self.slant, self.shake];
        flashes.chain(amounts).any(|amount| amount != 0.0)
    }
}

/// What any of some looks draws under its text. Each takes a line of quads in every popup.
#[derive(Clone, Copy, Debug, Default)]
pub struct Underlays {
    pub has_shadows: bool,
    pub has_glows: bool,
}

impl Underlays {
    pub fn of(rows: &[LookRow]) -> Self {
        Self {
            has_shadows: rows.iter().any(|row| row.shadow_opacity > 0.0),
            has_glows: rows.iter().any(|row| row.glow_opacity > 0.0),
        }
    }
}
