//! Where and how one character is drawn, whether it is a capsule or a model.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec2, Vec3};
use wgpu::VertexStepMode;

use crate::base::color::Color;
use crate::frame::{Character, Scenery};
use crate::render::gpu::pipeline::vertex_layout;
use crate::render::space::relative_to;

const OUTLINE_COLOR: Color = Color::hex(0xffc857);
/// Puts the band of light so far below the feet that none of it shows.
pub const NO_LIGHT_BAND: f32 = -1.0;

/// What the two kinds of instance share. `characters.wgsl` explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct BodyInstance {
    pub feet_from_focus: Vec3,
    pub forward: Vec3,
    pub up: Vec3,
    pub radius_cm: f32,
    pub height_cm: f32,
    pub light_band: f32,
    pub color: Vec3,
    pub rim_color: Vec3,
    pub outline_shift: Vec2,
}

impl BodyInstance {
    pub fn new(character: &Character, scenery: &Scenery) -> Self {
        let axes = character.rotation.axes();
        Self {
            feet_from_focus: relative_to(scenery.focus, character.feet),
            forward: axes.forward.as_vec3(),
            up: axes.up.as_vec3(),
            radius_cm: character.body.radius as f32,
            height_cm: character.body.height as f32,
            light_band: character.flow.unwrap_or(NO_LIGHT_BAND),
            color: if scenery.matte { Vec3::ONE } else { character.outfit.linear() },
            rim_color: character.highlight.map_or(Vec3::ZERO, Color::linear),
            outline_shift: Vec2::ZERO,
        }
    }

    /// An outline is a ring of flat copies, shifted on the screen and pushed back along the eye's rays.
    /// That needs no normals, so it is as even around a model as around a capsule.
    pub fn outline_copies(self) -> impl Iterator<Item = Self> {
        const COPIES: u8 = 12;
        /// As a share of half the picture's height.
        const WIDTH: f32 = 0.014;
        let color = OUTLINE_COLOR.linear();
        let shift = |copy| Vec2::from_angle(TAU * f32::from(copy) / f32::from(COPIES)) * WIDTH;
        (0..COPIES).map(move |copy| Self { color, outline_shift: shift(copy), ..self })
    }
}

/// Mirrors `FigureInstance` in `models.wgsl`, which reads the body's three sizes as one vector.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FigureInstance {
    pub body: BodyInstance,
    pub starts_and_shading: UVec3,
}

impl FigureInstance {
    pub const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![
            8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x3,
            12 => Float32x3, 13 => Float32x3, 14 => Float32x2, 15 => Uint32x3,
        ],
    );
}
