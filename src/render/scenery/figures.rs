//! Characters that have a model, skinned on the device.
//!
//! A frame's work on the processor is only the joints' matrices, which go into one texture for
//! everyone. A texture holds any number of joints, where OpenGL's uniforms may hold only 340.

use std::ops::Range;

use glam::{UVec2, Vec4};
use wgpu::BufferUsages;

use super::instances::{BodyInstance, FigureInstance};
use super::models::{ModelKind, ModelPainter};
use super::uploads::Uploads;
use crate::base::shared::Shared;
use crate::formats::gltf::{ModelFile, Skinning};
use crate::frame::Scenery;
use crate::render::Gpu;
use crate::render::gpu::pipeline::OpaquePass;
use crate::world::{Figure, Model};

const POSES_GROUP: u32 = 3;

// The shader's constants of the same names.
const LIT: u32 = 0;
const OUTLINE: u32 = 1;
const MATTE: u32 = 2;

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
            let Some(Model { figure, .. }) = &character.body.model else { continue };
            let first = instances.len() as u32;
            let starts = add_pose(&mut poses, figure.skinning(character.pose));
            let shaded =
                |body, shading| FigureInstance { body, starts_and_shading: starts.extend(shading) };
            let mut body = BodyInstance::new(character, scenery);
            body.height_cm = body.height_cm.max(1.0);
            instances.push(shaded(body, if scenery.matte { MATTE } else { LIT }));
            if character.is_outlined && !scenery.matte {
                instances.extend(body.outline_copies().map(|copy| shaded(copy, OUTLINE)));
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
            let poses = gpu.bind_group(models.poses_layout(), &[&poses, morph_offsets]);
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
fn add_pose(poses: &mut Vec<Vec4>, Skinning { joints, weights }: Skinning) -> UVec2 {
    let first_joint = poses.len() as u32;
    poses.extend(joints.iter().flat_map(|joint| [0, 1, 2].map(|row| joint.row(row))));
    let first_weight = poses.len() as u32;
    poses.extend(weights.into_iter().map(Vec4::splat));
    UVec2::new(first_joint, first_weight)
}
