//! Meshes that have materials, whether they are levels or characters.
//!
//! A mesh goes to the device once. Hiding a part only leaves its triangles out of the draw calls.

use std::cell::OnceCell;
use std::ops::Range;

use wgpu::{BufferUsages, VertexStepMode};

use super::instances::FigureInstance;
use super::materials::MaterialUploader;
use super::mesh::{GpuMesh, POSITION_LAYOUT};
use super::uploads::Uploads;
use crate::base::shared::Shared;
use crate::formats::gltf::VertexRigging;
use crate::formats::mesh::{Mesh, VertexShading};
use crate::render::Gpu;
use crate::render::gpu::pipeline::{OpaquePass, OpaquePipelines, PipelineSpec, vertex_layout};
use crate::render::gpu::resources::UINT_TEXTURE_BINDING;
use crate::render::gpu::shader::Shader;

const MATERIAL_GROUP: u32 = 2;
const SHADING_LAYOUT: Option<wgpu::VertexBufferLayout> = vertex_layout::<VertexShading>(
    VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![1 => Float32x2, 2 => Snorm8x4, 3 => Unorm8x4],
);
const RIGGING_LAYOUT: Option<wgpu::VertexBufferLayout> = vertex_layout::<VertexRigging>(
    VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![4 => Uint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Uint32x2],
);

/// Which vertex shader places a mesh, and which of its faces are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum ModelKind {
    /// Both sides are drawn, because both hide someone in the inspection.
    Level,
    /// Backs are culled where the material says so, or a toon outline would cover its character.
    Figure,
}

struct UploadedModel {
    mesh: GpuMesh,
    shading: wgpu::Buffer,
    materials: Vec<wgpu::BindGroup>,
}

pub struct ModelPainter {
    gpu: Gpu,
    /// By bind group. Levels have no use for the last, which holds the poses.
    layouts: [wgpu::BindGroupLayout; 4],
    /// By kind, by whether they cut out, and by whether they cull. A scene of capsules builds none.
    pipelines: [[[OnceCell<OpaquePipelines>; 2]; 2]; 2],
    materials: MaterialUploader,
    models: Uploads<Mesh, UploadedModel>,
}

impl ModelPainter {
    pub fn new(gpu: &Gpu, [globals, shadow]: [&wgpu::BindGroupLayout; 2]) -> Self {
        let materials = MaterialUploader::new(gpu);
        let poses = gpu.bind_group_layout("poses", &[UINT_TEXTURE_BINDING; 2]);
        Self {
            gpu: gpu.clone(),
            layouts: [globals.clone(), shadow.clone(), materials.layout.clone(), poses],
            pipelines: Default::default(),
            materials,
            models: Uploads::default(),
        }
    }

    pub fn poses_layout(&self) -> &wgpu::BindGroupLayout {
        &self.layouts[3]
    }

    pub fn upload(&mut self, mesh: &Shared<Mesh>) {
        let Self { gpu, materials, models, .. } = self;
        models.get_or_upload(mesh, || UploadedModel {
            mesh: GpuMesh::new(gpu, "model", &mesh.positions, &mesh.triangles),
            shading: gpu.buffer("shading", &mesh.shading, BufferUsages::VERTEX),
            materials: mesh
                .materials
                .iter()
                .map(|material| materials.upload(gpu, material))
                .collect(),
        });
    }

    /// Draws some runs of an uploaded mesh's triangles, each with its material. For a figure, the
    /// caller has bound the rigging, the instances and the poses.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        (pass_kind, kind): (OpaquePass, ModelKind),
        mesh: &Shared<Mesh>,
        runs: impl Iterator<Item = (usize, Range<u32>)>,
        instances: Range<u32>,
    ) {
        let Some(uploaded) = self.models.get(mesh) else { return };
        uploaded.mesh.bind(pass);
        pass.set_vertex_buffer(1, uploaded.shading.slice(..));
        for (index, triangles) in joined(runs) {
            let material = &mesh.materials[index];
            let culls = kind == ModelKind::Figure && !material.is_two_sided;
            let pipelines = self.pipelines(kind, material.alpha_cutoff > 0.0, culls);
            pass.set_pipeline(&pipelines[pass_kind as usize]);
            pass.set_bind_group(MATERIAL_GROUP, &uploaded.materials[index], &[]);
            pass.draw_indexed(3 * triangles.start..3 * triangles.end, 0, instances.clone());
        }
    }

    fn pipelines(&self, kind: ModelKind, cuts_out: bool, culls_backs: bool) -> &OpaquePipelines {
        let cell = &self.pipelines[kind as usize][usize::from(cuts_out)][usize::from(culls_backs)];
        cell.get_or_init(|| {
            let layouts = self.layouts.each_ref();
            let buffers = [POSITION_LAYOUT, SHADING_LAYOUT, RIGGING_LAYOUT, FigureInstance::LAYOUT];
            let (vertex_entry_point, layouts, vertex_buffers) = match kind {
                ModelKind::Level => ("level_vertex", &layouts[..3], &buffers[..2]),
                ModelKind::Figure => ("figure_vertex", &layouts[..], &buffers[..]),
            };
            let spec = PipelineSpec {
                vertex_entry_point,
                vertex_buffers,
                culls_backs,
                overrides: &[("cuts_out", cuts_out.into())],
                depth_fragment_entry_point: cuts_out.then_some("depth_fragment"),
                ..PipelineSpec::new(Shader::MODELS, layouts)
            };
            spec.build_opaque(&self.gpu)
        })
    }
}

/// Runs that follow each other and have one material become one draw call.
pub fn joined(runs: impl Iterator<Item = (usize, Range<u32>)>) -> Vec<(usize, Range<u32>)> {
    let mut joined: Vec<(usize, Range<u32>)> = Vec::new();
    for (material, run) in runs {
        match joined.last_mut() {
            Some((last_material, last)) if *last_material == material && last.end == run.start => {
                last.end = run.end
            }
            _ => joined.push((material, run)),
        }
    }
    joined
}
