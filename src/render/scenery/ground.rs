//! The ground, shaded as stone: a level's mesh, or an endless plane.
//!
//! Vertices are bare positions. The shader takes each face's normal from screen derivatives and its
//! pattern from the position, so any mesh draws without normals or texture coordinates.
//!
//! A level is culled on the CPU, one cluster of triangles at a time. The plane is a large grid that
//! stays under the eye, so its edge never comes near.

use glam::{DVec3, Mat4, Vec4};

use super::mesh::{GpuMesh, POSITION_LAYOUT};
use super::models::{ModelKind, ModelPainter, joined};
use super::uploads::Uploads;
use crate::formats::mesh::Mesh;
use crate::formats::triangles::Triangles;
use crate::frame::Scenery;
use crate::render::Gpu;
use crate::render::gpu::pipeline::{DrawMode, OpaquePass, OpaquePipelines, PipelineSpec};
use crate::render::gpu::shader::Shader;
use crate::world::{Bounds, Cluster, Ground};

pub struct GroundPainter {
    pipelines: OpaquePipelines,
    /// A software rasteriser shades hidden faces too, and half of them are backs.
    lit_fronts_pipeline: wgpu::RenderPipeline,
    plane: GpuMesh,
    bare_levels: Uploads<Mesh, GpuMesh>,
}

impl GroundPainter {
    pub fn new(gpu: &Gpu, layouts: &[&wgpu::BindGroupLayout]) -> Self {
        let spec = PipelineSpec {
            vertex_buffers: &[POSITION_LAYOUT],
            ..PipelineSpec::new(Shader::GROUND, layouts)
        };
        Self {
            pipelines: spec.build_opaque(gpu),
            lit_fronts_pipeline: PipelineSpec { culls_backs: true, ..spec }
                .build(gpu, DrawMode::LitOpaque),
            plane: plane_mesh(gpu),
            bare_levels: Uploads::default(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, models: &mut ModelPainter, scenery: &Scenery) {
        let Some(Ground::Level { level, .. }) = &scenery.ground else { return };
        let mesh = &level.mesh;
        if level.has_materials() {
            models.upload(mesh);
        } else {
            self.bare_levels.get_or_upload(mesh, || {
                GpuMesh::new(gpu, "level", &mesh.positions, &mesh.triangles)
            });
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        kind: OpaquePass,
        models: &ModelPainter,
        scenery: &Scenery,
        clip_from_ground: Mat4,
    ) {
        let Some(ground) = &scenery.ground else { return };
        let eye = scenery.view.pose.location;
        pass.set_pipeline(&self.pipelines[kind as usize]);
        let Ground::Level { level, .. } = ground else { return self.plane.draw(pass, 0..1) };
        let is_drawn = |cluster: &&Cluster| {
            (cluster.casts_shadows || kind == OpaquePass::Lit)
                && !is_off_screen(&cluster.bounds, clip_from_ground)
        };
        let runs =
            level.clusters.iter().filter(is_drawn).map(|it| (it.material, it.triangles.clone()));
        let Some(bare) = self.bare_levels.get(&level.mesh) else {
            return models.draw(pass, (kind, ModelKind::Level), &level.mesh, runs, 0..1);
        };
        // What we built ourselves shows no back, except to an eye inside it. A file may be wound either way.
        if kind == OpaquePass::Lit && level.file.is_none() && !ground.buries(eye) {
            pass.set_pipeline(&self.lit_fronts_pipeline);
        }
        bare.bind(pass);
        for (_, triangles) in joined(runs) {
            pass.draw_indexed(3 * triangles.start..3 * triangles.end, 0, 0..1);
        }
    }
}

/// Whether all of a box's corners are beyond the same side of the picture.
fn is_off_screen(bounds: &Bounds, clip_from_ground: Mat4) -> bool {
    // This has one bit for each side: right, left, top and bottom.
    let mut sides_beyond = 0b1111;
    for corner in bounds.corners() {
        let clip = clip_from_ground * corner.as_vec3().extend(1.0);
        let outward = Vec4::new(clip.x, -clip.x, clip.y, -clip.y);
        sides_beyond &= outward.cmpgt(Vec4::splat(clip.w)).bitmask();
    }
    sides_beyond != 0
}

/// A grid that reaches 16 km each way. Its cells grow away from the middle, because one huge quad
/// would interpolate too coarsely near the eye.
fn plane_mesh(gpu: &Gpu) -> GpuMesh {
    const CELLS_PER_SIDE: i32 = 7;
    const UNIT_CM: f64 = 100.0;
    const GROWTH: f64 = 4.0;
    let grid_lines: Vec<_> = (-CELLS_PER_SIDE..=CELLS_PER_SIDE)
        .map(|line| f64::from(line.signum()) * UNIT_CM * GROWTH.powi(line.abs()))
        .collect();
    let points =
        grid_lines.iter().flat_map(|&y| grid_lines.iter().map(move |&x| DVec3::new(x, y, 0.0)));
    let mut grid = Triangles::default();
    grid.push_grid(grid_lines.len() as u32, points);
    let positions: Vec<_> = grid.positions.iter().map(|position| position.as_vec3()).collect();
    GpuMesh::new(gpu, "plane", &positions, &grid.indices)
}
