//! Meshes that have materials, whether they are levels or characters.
//!
//! A mesh goes to the device once. Hiding a part only leaves its triangles out of the draws. A blended material is
//! drawn twice: where it is solid with everything opaque, so that hair sorts itself, and the rest from back to front.

use std::ops::Range;

use glam::DVec3;
use wgpu::{BufferUsages, CompareFunction, Face, VertexStepMode};

use super::instances::BodyInstance;
use super::materials::MaterialUploader;
use super::mesh::{GpuMesh, POSITION_LAYOUT};
use super::passes::{Coat, SceneryPass};
use crate::base::shared::Shared;
use crate::formats::gltf::VertexRigging;
use crate::formats::material::{MapKind, Opacity, SurfaceMaterial};
use crate::formats::mesh::{Mesh, VertexShading};
use crate::render::Gpu;
use crate::render::gpu::pipeline::{DrawMode, LazyPipelines, PipelineSpec, vertex_layout};
use crate::render::gpu::resources::UINT_TEXTURE_BINDING;
use crate::render::gpu::shader::Shader;
use crate::render::gpu::uploads::Uploads;
use crate::render::target::Sharpness;

const MATERIAL_GROUP: u32 = 2;
const POSES_GROUP: u32 = 3;
/// The shader's constant of the same name.
const SOLID_ALPHA: f32 = 0.98;
/// The shader's overrides, by [`MapKind`].
const MAP_OVERRIDES: [&str; MapKind::ALL.len()] =
    ["has_base_map", "has_emission_map", "has_normal_map", "has_finish_map", "has_occlusion_map"];

/// A level has only the first two.
const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout>; 5] = [
    POSITION_LAYOUT,
    vertex_layout::<VertexShading>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![1 => Float32x4, 2 => Snorm16x4, 3 => Unorm8x4],
    ),
    vertex_layout::<VertexRigging>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![4 => Uint16x4, 5 => Float32x4, 6 => Uint32x4],
    ),
    vertex_layout::<[i8; 4]>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![7 => Snorm8x4]),
    BodyInstance::LAYOUT,
];

/// Some triangles of an uploaded mesh that have one material.
pub struct ModelDraw<'a> {
    pub mesh: &'a Shared<Mesh>,
    pub material: usize,
    pub triangles: Range<u32>,
    /// A level has none.
    pub figure: Option<&'a PosedFigure>,
    /// It sorts the draws that are blended.
    pub middle: DVec3,
}

/// What one character adds to its mesh.
pub struct PosedFigure {
    /// The last three of [`VERTEX_LAYOUTS`].
    pub buffers: [wgpu::Buffer; 3],
    pub poses: wgpu::BindGroup,
    pub is_toon: bool,
    /// Places among the instances.
    pub body: Range<u32>,
    pub toon_line: Range<u32>,
    pub outlines: Range<u32>,
}

/// Which of its pixels a draw keeps, by their alpha. The shader has constants of the same names, in the same order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum KeptPixels {
    Whole,
    Seen,
    Solid,
    SeeThrough,
}

/// All that a pipeline is built for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ModelPipeline {
    is_figure: bool,
    coat: Coat,
    kept_pixels: KeptPixels,
    maps: [bool; MapKind::ALL.len()],
    is_unlit: bool,
    culls_backs: bool,
}

struct UploadedModel {
    mesh: GpuMesh,
    shading: wgpu::Buffer,
    materials: Vec<wgpu::BindGroup>,
}

pub struct ModelPainter {
    gpu: Gpu,
    pub poses_layout: wgpu::BindGroupLayout,
    pipelines: LazyPipelines<ModelPipeline>,
    materials: MaterialUploader,
    models: Uploads<Mesh, UploadedModel>,
}

impl ModelDraw<'_> {
    fn material(&self) -> &SurfaceMaterial {
        &self.mesh.materials[self.material]
    }
}

impl ModelPainter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            poses_layout: gpu.bind_group_layout("poses", &[UINT_TEXTURE_BINDING; 3]),
            pipelines: LazyPipelines::default(),
            materials: MaterialUploader::new(gpu),
            models: Uploads::default(),
        }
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

    pub fn draw_opaque(&self, pass: &mut SceneryPass, draws: &[ModelDraw]) {
        for draw in draws {
            let material = draw.material();
            let own = Self::own_coat(pass, draw);
            let seen = if material.opacity == Opacity::Opaque {
                KeptPixels::Whole
            } else {
                KeptPixels::Seen
            };
            let is_blended = material.opacity == Opacity::Blended;
            let instances = draw.figure.map_or(0..1, |figure| figure.body.clone());
            let is_ever_solid = !is_blended || material.base_color.w >= SOLID_ALPHA;
            match own {
                Coat::Lit(_) if !is_ever_solid => {}
                Coat::Lit(_) if is_blended => {
                    self.draw(pass, draw, own, KeptPixels::Solid, instances)
                }
                _ => self.draw(pass, draw, own, seen, instances),
            }
            // A line behind something see-through would show through it.
            if let Some(figure) = draw.figure.filter(|_| pass.draws_lines() && is_ever_solid) {
                let solid = if is_blended { KeptPixels::Solid } else { seen };
                self.draw(pass, draw, Coat::Line(pass.sharpness), solid, figure.toon_line.clone());
                self.draw(pass, draw, Coat::Flat(pass.sharpness), solid, figure.outlines.clone());
            }
        }
    }

    /// All else must have been drawn.
    pub fn draw_see_through(&self, pass: &mut SceneryPass, mut draws: Vec<ModelDraw>) {
        let eye = pass.scenery.view.pose.location;
        draws.retain(|draw| draw.material().opacity == Opacity::Blended);
        draws.sort_by(|a, b| {
            b.middle.distance_squared(eye).total_cmp(&a.middle.distance_squared(eye))
        });
        for draw in &draws {
            let instances = draw.figure.map_or(0..1, |figure| figure.body.clone());
            self.draw(pass, draw, Self::own_coat(pass, draw), KeptPixels::SeeThrough, instances);
        }
    }

    fn own_coat(pass: &SceneryPass, draw: &ModelDraw) -> Coat {
        pass.coat(|lighting| {
            (lighting.is_character, lighting.has_toons) =
                (draw.figure.is_some(), draw.figure.is_some_and(|figure| figure.is_toon))
        })
    }

    fn draw(
        &self,
        pass: &mut SceneryPass,
        draw: &ModelDraw,
        coat: Coat,
        kept_pixels: KeptPixels,
        instances: Range<u32>,
    ) {
        let Some(uploaded) = self.models.get(draw.mesh).filter(|_| !instances.is_empty()) else {
            return;
        };
        let material = draw.material();
        let lighting = if let Coat::Lit(lighting) = coat { Some(lighting) } else { None };
        let is_sampled = |kind| match (kind, lighting) {
            (MapKind::Base, None) => kept_pixels != KeptPixels::Whole,
            (MapKind::Normal | MapKind::Occlusion, Some(lighting)) => {
                lighting.sharpness == Sharpness::Full && !lighting.has_toons
            }
            _ => lighting.is_some(),
        };
        let key = ModelPipeline {
            is_figure: draw.figure.is_some(),
            coat,
            kept_pixels,
            maps: MapKind::ALL.map(|kind| material.map(kind).is_some() && is_sampled(kind)),
            // An exporter bakes a studio's toon shader flat, and our toon puts the shading back.
            is_unlit: material.is_unlit && lighting.is_some_and(|it| !it.has_toons),
            // Both sides of a level are drawn, because both hide someone in the inspection.
            culls_backs: draw.figure.is_some() && !material.is_two_sided,
        };
        let commands = &mut *pass.commands;
        commands.set_pipeline(&self.pipelines.get(key, || self.build(pass.layouts, key)));
        uploaded.mesh.bind(commands);
        commands.set_vertex_buffer(1, uploaded.shading.slice(..));
        commands.set_bind_group(MATERIAL_GROUP, &uploaded.materials[draw.material], &[]);
        if let Some(figure) = draw.figure {
            figure
                .buffers
                .iter()
                .zip(2..)
                .for_each(|(buffer, slot)| commands.set_vertex_buffer(slot, buffer.slice(..)));
            commands.set_bind_group(POSES_GROUP, &figure.poses, &[]);
        }
        commands.draw_indexed(3 * draw.triangles.start..3 * draw.triangles.end, 0, instances);
    }

    fn build(
        &self,
        [globals, surroundings]: &[wgpu::BindGroupLayout; 2],
        key: ModelPipeline,
    ) -> wgpu::RenderPipeline {
        let layouts = [globals, surroundings, &self.materials.layout, &self.poses_layout];
        let (vertex_entry_point, fragment_entry_point, layouts, vertex_buffers) =
            match key.is_figure {
                false => ("level_vertex", "level_fragment", &layouts[..3], &VERTEX_LAYOUTS[..2]),
                true => ("figure_vertex", "figure_fragment", &layouts[..], &VERTEX_LAYOUTS[..]),
            };
        let mut overrides = vec![
            ("kept_pixels", f64::from(key.kept_pixels as u8)),
            ("is_unlit", key.is_unlit.into()),
        ];
        overrides.extend(MAP_OVERRIDES.into_iter().zip(key.maps.map(f64::from)));
        let spec = PipelineSpec {
            vertex_entry_point,
            fragment_entry_point,
            vertex_buffers,
            overrides: &overrides,
            culled: key.culls_backs.then_some(Face::Back),
            depth_fragment_entry_point: (key.kept_pixels != KeptPixels::Whole)
                .then_some("depth_fragment"),
            ..PipelineSpec::new(Shader::MODELS, layouts)
        };
        let mode = match (key.kept_pixels, key.is_unlit) {
            (KeptPixels::SeeThrough, false) => DrawMode::LitBlended,
            (KeptPixels::SeeThrough, true) => DrawMode::LitOverlay(CompareFunction::GreaterEqual),
            _ => key.coat.mode(),
        };
        key.coat.build(&self.gpu, spec, mode)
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
