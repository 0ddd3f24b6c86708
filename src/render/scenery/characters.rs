//! Torches, and characters that have no model, as instances of one capsule.
//!
//! The capsule's mesh is a unit sphere with its equator doubled. The vertex shader moves the halves
//! to the capsule's two centres, so every radius and height keeps true spherical ends.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3};
use wgpu::VertexStepMode;

use super::instances::{BodyInstance, NO_LIGHT_BAND};
use super::mesh::GpuMesh;
use crate::formats::triangles::Triangles;
use crate::frame::{Character, Material, Scenery};
use crate::render::Gpu;
use crate::render::gpu::pipeline::{OpaquePass, OpaquePipelines, PipelineSpec, vertex_layout};
use crate::render::gpu::shader::Shader;
use crate::render::space::relative_to;
use crate::render::target::Sharpness;
use crate::world::Ground;

/// Only this many characters get the fine capsule. The rest get the coarse capsule.
const MAX_DETAILED_CHARACTERS: usize = 128;
/// With this many, a silhouette is within a quarter of a percent of the radius.
const FINE_SEGMENTS: u32 = 48;
/// For torches, and for the characters in a draft.
const MEDIUM_SEGMENTS: u32 = 16;
const COARSE_SEGMENTS: u32 = 8;

// The shader's materials that follow those of `Material`.
const OUTLINE: u32 = Material::Glowing as u32 + 1;
const MATTE: u32 = OUTLINE + 1;

/// One of the upright capsules that a torch is made of.
struct TorchPart {
    /// From the torch's light down to the foot of this part.
    drop_cm: f32,
    radius_cm: f32,
    height_cm: f32,
    material: Material,
}

/// The flame, its cup and the handle.
const TORCH_PARTS: [TorchPart; 3] = [
    TorchPart { drop_cm: 20.0, radius_cm: 15.0, height_cm: 52.0, material: Material::Flame },
    TorchPart { drop_cm: 34.0, radius_cm: 11.0, height_cm: 22.0, material: Material::Plain },
    TorchPart { drop_cm: 85.0, radius_cm: 4.5, height_cm: 60.0, material: Material::Plain },
];
const TORCH_COLOR: Vec3 = Vec3::splat(0.012);

/// Mirrors `CharacterInstance` in `characters.wgsl`, whose locations are in another order.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CharacterInstance {
    body: BodyInstance,
    material: u32,
}

impl CharacterInstance {
    const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![
            2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32, 6 => Float32,
            10 => Float32, 8 => Float32x3, 9 => Float32x3, 11 => Float32x2, 7 => Uint32,
        ],
    );

    fn new(character: &Character, scenery: &Scenery) -> Self {
        let material = if scenery.matte { MATTE } else { character.look as u32 };
        Self { body: BodyInstance::new(character, scenery), material }
    }

    fn torch_part(part: &TorchPart, light_from_focus: Vec3) -> Self {
        let body = BodyInstance {
            feet_from_focus: light_from_focus - Vec3::Z * part.drop_cm,
            forward: Vec3::X,
            up: Vec3::Z,
            radius_cm: part.radius_cm,
            height_cm: part.height_cm,
            light_band: NO_LIGHT_BAND,
            color: TORCH_COLOR,
            ..BodyInstance::zeroed()
        };
        Self { body, material: part.material as u32 }
    }

    fn outline_copies(self) -> impl Iterator<Item = Self> {
        self.body.outline_copies().map(|body| Self { body, material: OUTLINE })
    }
}

/// A buffer of instances, and which of them each mesh draws.
struct CharacterBatches {
    instances: wgpu::Buffer,
    detailed: Range<u32>,
    torches: Range<u32>,
    coarse: Range<u32>,
}

pub struct CharacterPainter {
    pipelines: OpaquePipelines,
    fine_capsule: GpuMesh,
    medium_capsule: GpuMesh,
    coarse_capsule: GpuMesh,
    /// None when there is nothing to draw.
    batches: Option<CharacterBatches>,
}

impl CharacterPainter {
    pub fn new(gpu: &Gpu, layouts: &[&wgpu::BindGroupLayout]) -> Self {
        let capsules = PipelineSpec {
            vertex_buffers: &[CapsuleVertex::LAYOUT, CharacterInstance::LAYOUT],
            culls_backs: true,
            ..PipelineSpec::new(Shader::CHARACTERS, layouts)
        };

        Self {
            pipelines: capsules.build_opaque(gpu),
            fine_capsule: capsule_mesh(gpu, FINE_SEGMENTS),
            medium_capsule: capsule_mesh(gpu, MEDIUM_SEGMENTS),
            coarse_capsule: capsule_mesh(gpu, COARSE_SEGMENTS),
            batches: None,
        }
    }

    /// Uploads the instances: the detailed characters, the torches, and then the other characters.
    pub fn prepare(&mut self, gpu: &Gpu, scenery: &Scenery) {
        let characters = by_claim_to_detail(scenery);
        let (detailed, coarse) = characters.split_at(characters.len().min(MAX_DETAILED_CHARACTERS));
        let mut instances = Vec::new();
        for character in detailed {
            let instance = CharacterInstance::new(character, scenery);
            instances.push(instance);
            if character.is_outlined && !scenery.matte {
                instances.extend(instance.outline_copies());
            }
        }

        let detailed_end = instances.len() as u32;
        if let Some(Ground::Level { origin, torches, .. }) = scenery.ground {
            for &offset in torches {
                let light = relative_to(scenery.focus, origin + offset);
                instances.extend(
                    TORCH_PARTS.iter().map(|part| CharacterInstance::torch_part(part, light)),
                );
            }
        }
        let torches_end = instances.len() as u32;
        instances.extend(coarse.iter().map(|character| CharacterInstance::new(character, scenery)));

        self.batches = (!instances.is_empty()).then(|| CharacterBatches {
            instances: gpu.buffer("characters", &instances, wgpu::BufferUsages::VERTEX),
            detailed: 0..detailed_end,
            torches: detailed_end..torches_end,
            coarse: torches_end..instances.len() as u32,
        });
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, kind: OpaquePass, sharpness: Sharpness) {
        let Some(batches) = &self.batches else { return };
        pass.set_vertex_buffer(1, batches.instances.slice(..));
        pass.set_pipeline(&self.pipelines[kind as usize]);
        let detailed_capsule = match sharpness {
            Sharpness::Full => &self.fine_capsule,
            Sharpness::Draft => &self.medium_capsule,
        };
        detailed_capsule.draw(pass, batches.detailed.clone());
        self.medium_capsule.draw(pass, batches.torches.clone());
        self.coarse_capsule.draw(pass, batches.coarse.clone());
    }
}

/// Whether the same characters would be drawn in the same way, on the same ground.
pub fn has_same_setting(last: &Scenery, next: &Scenery) -> bool {
    // In a crowd, the camera's place decides which characters are drawn in detail.
    let has_same_detail =
        next.characters.len() <= MAX_DETAILED_CHARACTERS || last.view.pose == next.view.pose;
    has_same_detail
        && last.focus == next.focus
        && last.matte == next.matte
        && last.ground == next.ground
}

/// The nearest to the eye is first.
fn by_claim_to_detail(scenery: &Scenery) -> Vec<&Character> {
    let capsules = scenery.characters.iter().filter(|it| it.body.model.is_none());
    let mut characters: Vec<_> = capsules.collect();
    characters
        .sort_by_cached_key(|character| character.feet.distance(scenery.view.pose.location) as u64);
    characters
}

/// Mirrors `CapsuleVertex` in `characters.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CapsuleVertex {
    normal: Vec3,
    is_upper_half: f32,
}

impl CapsuleVertex {
    const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32],
    );
}

/// Rings of vertices from the bottom pole to the top one. Each half has its own ring at the equator.
fn capsule_mesh(gpu: &Gpu, segments: u32) -> GpuMesh {
    let rings_per_half = segments / 4;
    let mut normals = Vec::new();
    for first_quarter_turn in [-1.0, 0.0] {
        for ring in 0..=rings_per_half {
            let latitude =
                FRAC_PI_2 * (f64::from(ring) / f64::from(rings_per_half) + first_quarter_turn);
            // The last vertex of a ring repeats its first exactly, which closes the seam.
            for segment in (0..segments).chain([0]) {
                let outward = DVec2::from_angle(TAU * f64::from(segment) / f64::from(segments));
                normals.push((outward * latitude.cos()).extend(latitude.sin()));
            }
        }
    }
    let mut sphere = Triangles::default();
    sphere.push_grid(segments + 1, normals);
    let first_upper = sphere.positions.len() / 2;
    let vertices: Vec<_> = (sphere.positions.iter().enumerate())
        .map(|(index, normal)| CapsuleVertex {
            normal: normal.as_vec3(),
            is_upper_half: f32::from(index >= first_upper),
        })
        .collect();
    GpuMesh::new(gpu, "capsule", &vertices, &sphere.indices)
}
