//! Where and how one character is drawn, whether it is a capsule or a model.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use wgpu::VertexStepMode;

use crate::base::color::Color;
use crate::frame::{Character, Scenery};
use crate::render::gpu::pipeline::vertex_layout;
use crate::render::space::relative_to;

const OUTLINE_COLOR: Color = Color::hex(0xffc857);
/// Puts the band of light so far below the feet that none of it shows.
pub const NO_LIGHT_BAND: f32 = -1.0;

/// Mirrors `BodyInstance` in `bodies.wgsl`, which explains the fields and reads them four at a time.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct BodyInstance {
    pub feet_from_focus: Vec3,
    pub radius_cm: f32,
    pub forward: Vec3,
    pub height_cm: f32,
    pub up: Vec3,
    pub light_band: f32,
    pub color: Vec3,
    pub toon_rim: f32,
    pub highlight: Vec3,
    pub toon_softness: f32,
    pub toon_shade: Vec3,
    pub toon_steps: f32,
    pub outline_shift: Vec2,
    pub line_px: f32,
    pub indices: UVec2,
}

impl BodyInstance {
    pub const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![
            8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
            12 => Float32x4, 13 => Float32x4, 14 => Float32x3, 15 => Uint32x2,
        ],
    );

    pub fn new(character: &Character, scenery: &Scenery, indices: UVec2) -> Self {
        /// A step with no softness at all would be jagged.
        const LEAST_SOFTNESS: f32 = 0.02;
        let (axes, toon) = (character.rotation.axes(), character.toon.as_ref());
        Self {
            feet_from_focus: relative_to(scenery.focus, character.feet),
            radius_cm: character.body.radius as f32,
            forward: axes.forward.as_vec3(),
            height_cm: (character.body.height as f32).max(f32::MIN_POSITIVE),
            up: axes.up.as_vec3(),
            light_band: character.flow.unwrap_or(NO_LIGHT_BAND),
            color: if scenery.matte { Vec3::ONE } else { character.outfit.linear() },
            toon_rim: toon.map_or(0.0, |toon| toon.rim as f32),
            highlight: character.highlight.map_or(Vec3::ZERO, Color::linear),
            toon_softness: toon.map_or(0.0, |toon| toon.softness as f32).max(LEAST_SOFTNESS),
            toon_shade: toon.map_or(Vec3::ONE, |toon| toon.shade_color.linear()),
            toon_steps: toon.map_or(0.0, |toon| toon.steps as f32),
            outline_shift: Vec2::ZERO,
            line_px: 0.0,
            indices,
        }
    }

    /// The outline that singles a character out is a ring of flat copies, shifted on the screen and pushed
    /// back along the eye's rays. So it goes round the silhouette only, and never inside it.
    pub fn outline_copies(self, character: &Character) -> impl Iterator<Item = Self> + use<> {
        const COPIES: u8 = 12;
        /// As a share of half the picture's height.
        const WIDTH: f32 = 0.014;
        let color = OUTLINE_COLOR.linear();
        let shift = |copy| Vec2::from_angle(TAU * f32::from(copy) / f32::from(COPIES)) * WIDTH;
        (0..if character.is_outlined { COPIES } else { 0 }).map(move |copy| Self {
            color,
            outline_shift: shift(copy),
            ..self
        })
    }

    /// The copy whose back is a toon's line, if it has one.
    pub fn line_copy(self, character: &Character) -> Option<Self> {
        let toon = character.toon.as_ref().filter(|toon| toon.outline > 0.0)?;
        Some(Self { color: toon.outline_color.linear(), line_px: toon.outline as f32, ..self })
    }
}

/// Adds some instances to a list, and returns their places in it.
pub fn appended(
    all: &mut Vec<BodyInstance>,
    more: impl IntoIterator<Item = BodyInstance>,
) -> std::ops::Range<u32> {
    let start = all.len() as u32;
    all.extend(more);
    start..all.len() as u32
}
