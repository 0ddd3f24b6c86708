//! Torches, and characters that have no model, as instances of one capsule.
//!
//! The capsule's mesh is a unit sphere with its equator doubled. The vertex shader moves the halves
//! to the capsule's two centres, so every radius and height keeps true spherical ends.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec3};
use wgpu::VertexStepMode;

use super::instances::{BodyInstance, NO_LIGHT_BAND, appended};
use super::mesh::GpuMesh;
use super::passes::{Coat, SceneryPass};
use crate::formats::triangles::Triangles;
use crate::frame::{Character, Material, Scenery};
use crate::render::Gpu;
use crate::render::gpu::pipeline::{LazyPipelines, PipelineSpec, vertex_layout};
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

impl TorchPart {
    fn instance(&self, light_from_focus: Vec3) -> BodyInstance {
        BodyInstance {
            feet_from_focus: light_from_focus - Vec3::Z * self.drop_cm,
            forward: Vec3::X,
            up: Vec3::Z,
            radius_cm: self.radius_cm,
            height_cm: self.height_cm,
            light_band: NO_LIGHT_BAND,
            color: TORCH_COLOR,
            toon_softness: 1.0,
            indices: UVec2::splat(self.material as u32),
            ..BodyInstance::zeroed()
        }
    }
}

/// A buffer of instances, and which of them each draw takes.
struct CharacterBatches {
    instances: wgpu::Buffer,
    detailed: Range<u32>,
    outlines: Range<u32>,
    toon_lines: Range<u32>,
    torches: Range<u32>,
    coarse: Range<u32>,
    has_toons: bool,
}

pub struct CharacterPainter {
    pipelines: LazyPipelines<Coat>,
    fine_capsule: GpuMesh,
    medium_capsule: GpuMesh,
    coarse_capsule: GpuMesh,
    /// None when there is nothing to draw.
    batches: Option<CharacterBatches>,
}

impl CharacterPainter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipelines: LazyPipelines::default(),
            fine_capsule: capsule_mesh(gpu, FINE_SEGMENTS),
            medium_capsule: capsule_mesh(gpu, MEDIUM_SEGMENTS),
            coarse_capsule: capsule_mesh(gpu, COARSE_SEGMENTS),
            batches: None,
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scenery: &Scenery) {
        let characters = by_claim_to_detail(scenery);
        let (detailed, coarse) = characters.split_at(characters.len().min(MAX_DETAILED_CHARACTERS));
        let instance = |character: &&Character| {
            BodyInstance::new(character, scenery, UVec2::splat(character.look as u32))
        };
        let flames = match &scenery.ground {
            Some(Ground::Level { origin, torches, .. }) => {
                torches.iter().map(|&it| relative_to(scenery.focus, origin + it)).collect()
            }
            _ => Vec::new(),
        };
        let mut all = Vec::new();
        let [outlines, toon_lines, detailed, torches, coarse] = [
            appended(&mut all, detailed.iter().flat_map(|it| instance(it).outline_copies(it))),
            appended(&mut all, detailed.iter().filter_map(|it| instance(it).line_copy(it))),
            appended(&mut all, detailed.iter().map(instance)),
            appended(
                &mut all,
                flames
                    .into_iter()
                    .flat_map(|flame| TORCH_PARTS.iter().map(move |part| part.instance(flame))),
            ),
            appended(&mut all, coarse.iter().map(instance)),
        ];
        self.batches = (!all.is_empty()).then(|| CharacterBatches {
            instances: gpu.buffer("characters", &all, wgpu::BufferUsages::VERTEX),
            has_toons: characters.iter().any(|it| it.toon.is_some()),
            detailed,
            outlines,
            toon_lines,
            torches,
            coarse,
        });
    }

    pub fn draw(&self, pass: &mut SceneryPass) {
        let Some(batches) = &self.batches else { return };
        pass.commands.set_vertex_buffer(1, batches.instances.slice(..));
        let detailed = match pass.sharpness {
            Sharpness::Full => &self.fine_capsule,
            Sharpness::Draft => &self.medium_capsule,
        };
        let own = pass.coat(|lighting| {
            (lighting.is_character, lighting.has_toons) = (true, batches.has_toons)
        });
        let draws = [
            (own, detailed, &batches.detailed),
            (own, &self.medium_capsule, &batches.torches),
            (own, &self.coarse_capsule, &batches.coarse),
        ];
        let lines = [
            (Coat::Line(pass.sharpness), detailed, &batches.toon_lines),
            (Coat::Flat(pass.sharpness), detailed, &batches.outlines),
        ];
        let lines = &lines[..if pass.draws_lines() { lines.len() } else { 0 }];
        for &(coat, mesh, instances) in
            draws.iter().chain(lines).filter(|(.., instances)| !instances.is_empty())
        {
            let pipeline = self.pipelines.get(coat, || {
                let layouts = pass.layouts.each_ref();
                let spec = PipelineSpec {
                    vertex_buffers: &[CapsuleVertex::LAYOUT, BodyInstance::LAYOUT],
                    culled: Some(wgpu::Face::Back),
                    ..PipelineSpec::new(Shader::CHARACTERS, &layouts)
                };
                coat.build(pass.gpu, spec, coat.mode())
            });
            pass.commands.set_pipeline(&pipeline);
            mesh.draw(pass.commands, instances.clone());
        }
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
