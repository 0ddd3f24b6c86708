//! Every look as one row of a texture. There may be too many of them for a block of uniforms.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::base::color::Color;
use crate::base::shared::Shared;
use crate::base::tone_curve::filmic;
use crate::frame::{Ink, PopupLayer};
use crate::popup::{Animation, CURVE_SEGMENTS, Look, Looks};
use crate::render::Gpu;

// The shader's constants of the same names.
const FROM_FIELD: f32 = 0.0;
const FROM_PAINT: f32 = 1.0;
const FROM_PAINTS_SHAPE: f32 = 2.0;

/// Each paragraph of fields is one texel. Colours are linear, and widths are in digit heights.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LookRow {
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
    fn new(
        Look { color, style, motion, .. }: &Look,
        animation: &Animation,
        inputs: &LookTableInputs,
    ) -> Self {
        let on_screen = |color: Color| {
            inputs.exposure.map_or(color.linear(), |gain| filmic(color.linear() * gain))
        };
        let bottom_color = style.gradient_to.unwrap_or(*color);
        let whole = Self {
            top_color: on_screen(*color),
            size: animation.size,
            bottom_color: on_screen(bottom_color),
            outline_width: style.outline as f32,
            outline_color: on_screen(style.outline_color),
            opacity: 1.0,
            lifetime_ticks: animation.lifetime.0 as f32,
            rise_cm: animation.rise_cm,
            fall_cm: animation.fall_cm,
            scatter_cm: animation.scatter_cm,
            // The setting has y down, and the shader has y up.
            shadow_offset: style.shadow_offset.as_vec2() * Vec2::new(1.0, -1.0),
            tracking: animation.tracking,
            painted_source: FROM_PAINT,
            shadow_color: on_screen(style.shadow_color),
            shadow_opacity: style.shadow as f32,
            glow_color: on_screen(style.glow_color.unwrap_or(bottom_color)),
            glow_opacity: style.glow as f32,
            flash_color: on_screen(style.flash_color),
            glow_width: style.glow_width as f32,
            tilt: Vec2::from_angle(style.tilt.to_radians() as f32),
            slant: style.slant.to_radians().tan() as f32,
            shake: motion.shake as f32,
            curve_samples: animation.samples.map(|sample| sample.extend(0.0).to_array()),
        };
        match inputs.ink {
            Ink::Whole => whole,
            Ink::BehindFill => Self {
                opacity: if style.outline > 0.0 { 1.0 } else { 0.0 },
                painted_source: FROM_FIELD,
                ..whole.filled_with(whole.outline_color)
            },
            Ink::FillMask => Self {
                outline_color: Vec3::ZERO,
                shadow_opacity: 0.0,
                glow_opacity: 0.0,
                painted_source: FROM_PAINTS_SHAPE,
                ..whole.filled_with(Vec3::ONE)
            },
        }
    }

    fn filled_with(self, color: Vec3) -> Self {
        Self { top_color: color, bottom_color: color, flash_color: color, ..self }
    }

    fn has_effects(&self) -> bool {
        let flashes = self.curve_samples.iter().map(|&[_, _, flash, _]| flash);
        let amounts = [self.shadow_opacity, self.glow_opacity, self.tilt.y, self.slant, self.shake];
        flashes.chain(amounts).any(|amount| amount != 0.0)
    }
}

#[derive(Clone, PartialEq)]
pub struct LookTableInputs {
    looks: Shared<Looks>,
    /// What colours are multiplied by before the tone curve, if that is on.
    exposure: Option<f32>,
    ink: Ink,
}

impl LookTableInputs {
    pub fn new(&PopupLayer { looks, display, ink, .. }: &PopupLayer) -> Self {
        Self {
            looks: looks.clone(),
            exposure: display.tone_curve.then(|| display.exposure.exp2() as f32),
            ink,
        }
    }
}

#[derive(Clone)]
pub struct LookTable {
    pub texture: wgpu::TextureView,
    pub has_shadows: bool,
    pub has_glows: bool,
    pub has_effects: bool,
}

impl LookTable {
    pub fn new(gpu: &Gpu, inputs: &LookTableInputs) -> Self {
        let looks = inputs.looks.all.iter().zip(&inputs.looks.animations);
        let rows: Vec<_> =
            looks.map(|(look, animation)| LookRow::new(look, animation, inputs)).collect();
        Self {
            texture: gpu.table_texture("popup looks", &rows),
            has_shadows: rows.iter().any(|row| row.shadow_opacity > 0.0),
            has_glows: rows.iter().any(|row| row.glow_opacity > 0.0),
            has_effects: rows.iter().any(LookRow::has_effects),
        }
    }
}
