//! Characters that have a model, skinned on the device.
//!
//! A frame's work on the processor is only the joints' matrices, which go into one texture for
//! everyone. A texture holds any number of joints, where OpenGL's uniforms may hold only 340.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec2, Vec3, Vec4};
use wgpu::{BindingResource, BufferUsages, VertexStepMode};

use super::highlights::{NO_LIGHT_BAND, OUTLINE_COLOR, outline_shifts};
use super::models::{ModelKind, ModelPainter};
use super::uploads::Uploads;
use crate::base::color::Color;
use crate::base::shared::Shared;
use crate::formats::gltf::{ModelFile, Skinning, VertexRigging};
use crate::frame::{Character, Scenery};
use crate::render::Gpu;
use crate::render::gpu::pipeline::{OpaquePass, vertex_layout};
use crate::render::space::relative_to;
use crate::world::{BodyAppearance, Figure};

const POSES_GROUP: u32 = 3;
// The shader's constants of the same names.
const LIT: u32 = 0;
const OUTLINE: u32 = 1;
const MATTE: u32 = 2;

pub const RIGGING_LAYOUT: Option<wgpu::VertexBufferLayout> = vertex_layout::<VertexRigging>(
    VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![4 => Uint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Uint32x2],
);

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

    fn new(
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

    fn outline_copy(self, outline_shift: Vec2) -> Self {
        let starts_and_shading = self.starts_and_shading.with_z(OUTLINE);
        Self { color: OUTLINE_COLOR.linear(), outline_shift, starts_and_shading, ..self }
    }
}

struct UploadedRig {
    rigging: wgpu::Buffer,
    morph_offsets: wgpu::TextureView,
}

struct FigureDraw {
    figure: Shared<Figure>,
    rigging: wgpu::Buffer,
    poses: wgpu::BindGroup,
    instances: Range<u32>,
}

#[derive(Default)]
pub struct FigurePainter {
    rigs: Uploads<ModelFile, UploadedRig>,
    /// There is none when there is nothing to draw.
    instances: Option<wgpu::Buffer>,
    draws: Vec<FigureDraw>,
}

impl FigurePainter {
    pub fn prepare(&mut self, gpu: &Gpu, models: &mut ModelPainter, scenery: &Scenery) {
        let mut poses = Vec::new();
        let mut instances = Vec::new();
        let mut figures = Vec::new();
        for character in &scenery.characters {
            let BodyAppearance::Figure(figure) = &character.body.appearance else { continue };
            let first = instances.len() as u32;
            let instance = FigureInstance::new(
                character,
                scenery,
                add_pose(&mut poses, figure.skinning(character.pose)),
            );
            instances.push(instance);
            if character.is_outlined && !scenery.matte {
                instances.extend(outline_shifts().map(|shift| instance.outline_copy(shift)));
            }
            figures.push((figure, first..instances.len() as u32));
        }
        self.draws.clear();
        self.instances = (!instances.is_empty())
            .then(|| gpu.buffer("figures", &instances, BufferUsages::VERTEX));
        if figures.is_empty() {
            return;
        }
        let poses = gpu.list_texture("poses", &poses);
        for (figure, instances) in figures {
            let file = &figure.file;
            models.upload(&file.mesh);
            let UploadedRig { rigging, morph_offsets } =
                self.rigs.get_or_upload(file, || UploadedRig {
                    rigging: gpu.buffer("rigging", &file.rig.vertices, BufferUsages::VERTEX),
                    morph_offsets: gpu.list_texture("morph offsets", &file.rig.morph_offsets),
                });
            let poses = gpu.bind_group(
                models.poses_layout(),
                [&poses, morph_offsets].map(BindingResource::TextureView),
            );
            self.draws.push(FigureDraw {
                figure: figure.clone(),
                rigging: rigging.clone(),
                poses,
                instances,
            });
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, kind: OpaquePass, models: &ModelPainter) {
        let Some(buffer) = &self.instances else { return };
        pass.set_vertex_buffer(3, buffer.slice(..));
        for FigureDraw { figure, rigging, poses, instances } in &self.draws {
            pass.set_vertex_buffer(2, rigging.slice(..));
            pass.set_bind_group(POSES_GROUP, poses, &[]);
            let runs = figure.parts.iter().map(|part| (part.material, part.triangles.clone()));
            // An outline casts no shadow, and hides no popup.
            let end = if kind == OpaquePass::Lit { instances.end } else { instances.start + 1 };
            models.draw(
                pass,
                (kind, ModelKind::Figure),
                &figure.file.mesh,
                runs,
                instances.start..end,
            );
        }
    }
}

/// Returns where its joints start, and where its weights do.
fn add_pose(poses: &mut Vec<Vec4>, Skinning { joints, weights }: Skinning) -> [u32; 2] {
    let first_joint = poses.len() as u32;
    poses.extend(joints.iter().flat_map(|joint| [0, 1, 2].map(|row| joint.row(row))));
    let first_weight = poses.len() as u32;
    poses.extend(weights.into_iter().map(Vec4::splat));
    [first_joint, first_weight]
}
