//! Where and how one character that has a model is drawn.

use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec2, Vec3};
use wgpu::VertexStepMode;

use super::highlights::{NO_LIGHT_BAND, OUTLINE_COLOR};
use crate::base::color::Color;
use crate::frame::{Character, Scenery};
use crate::render::gpu::pipeline::vertex_layout;
use crate::render::space::relative_to;

// The shader's constants of the same names.
const LIT: u32 = 0;
const OUTLINE: u32 = 1;
const MATTE: u32 = 2;

/// Mirrors `FigureInstance` in `models.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FigureInstance {
    feet_from_focus: Vec3,
    forward: Vec3,
    up: Vec3,
    sizes: Vec3,
    color: Vec3,
    rim_color: Vec3,
    outline_shift: Vec2,
    starts_and_shading: UVec3,
}

impl FigureInstance {
    pub const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![
            8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x3,
            12 => Float32x3, 13 => Float32x3, 14 => Float32x2, 15 => Uint32x3,
        ],
    );

    pub fn new(
        character: &Character,
        scenery: &Scenery,
        [first_joint, first_weight]: [u32; 2],
    ) -> Self {
        let axes = character.rotation.axes();
        let body = &character.body;
        Self {
            feet_from_focus: relative_to(scenery.focus, character.feet),
            forward: axes.forward.as_vec3(),
            up: axes.up.as_vec3(),
            sizes: Vec3::new(
                body.radius as f32,
                body.height.max(1.0) as f32,
                character.flow.unwrap_or(NO_LIGHT_BAND),
            ),
            color: if scenery.matte { Vec3::ONE } else { character.outfit.linear() },
            rim_color: character.highlight.map_or(Vec3::ZERO, Color::linear),
            outline_shift: Vec2::ZERO,
            starts_and_shading: UVec3::new(
                first_joint,
                first_weight,
                if scenery.matte { MATTE } else { LIT },
            ),
        }
    }

    pub fn outline_copy(self, outline_shift: Vec2) -> Self {
        let starts_and_shading = self.starts_and_shading.with_z(OUTLINE);
        Self { color: OUTLINE_COLOR.linear(), outline_shift, starts_and_shading, ..self }
    }
}
