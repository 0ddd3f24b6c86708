//! Where and how one character is drawn, whether it is a capsule or a model.

use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec2, Vec3};
use wgpu::VertexStepMode;

use super::highlights::{NO_LIGHT_BAND, OUTLINE_COLOR, outline_shifts};
use crate::base::color::Color;
use crate::frame::{Character, Scenery};
use crate::render::gpu::pipeline::vertex_layout;
use crate::render::space::relative_to;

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

    pub fn outline_copies(self) -> impl Iterator<Item = Self> {
        let color = OUTLINE_COLOR.linear();
        outline_shifts().map(move |outline_shift| Self { color, outline_shift, ..self })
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
