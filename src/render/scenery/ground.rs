//! The ground, shaded as stone: a level's mesh, or an endless plane.
//!
//! Vertices are bare positions. The shader takes each face's normal from screen derivatives and its
//! pattern from the position, so any mesh draws without normals or texture coordinates.
//!
//! A level is culled on the CPU, one cluster of triangles at a time. The plane is a large grid that
//! stays under the eye, so its edge never comes near.

use glam::{DVec3, Mat4, Vec4};

use super::mesh::{GpuMesh, POSITION_LAYOUT};
use super::models::{ModelDraw, ModelPainter, joined};
use super::passes::{Coat, SceneryPass};
use crate::formats::material::Opacity;
use crate::formats::mesh::Mesh;
use crate::formats::triangles::Triangles;
use crate::frame::Scenery;
use crate::render::Gpu;
use crate::render::gpu::pipeline::{LazyPipelines, PipelineSpec};
use crate::render::gpu::shader::Shader;
use crate::render::gpu::uploads::Uploads;
use crate::world::{Bounds, Cluster, Ground, Level};

pub struct GroundPainter {
    /// By their coat, and by whether they cull the backs of faces.
    pipelines: LazyPipelines<(Coat, bool)>,
    plane: GpuMesh,
    bare_levels: Uploads<Mesh, GpuMesh>,
}

impl GroundPainter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipelines: LazyPipelines::default(),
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

    /// Draws any ground but a level with materials.
    pub fn draw_stone(&self, pass: &mut SceneryPass) {
        match &pass.scenery.ground {
            None => {}
            Some(Ground::Plane { .. }) => {
                self.set_pipeline(pass, false);
                self.plane.draw(pass.commands, 0..1);
            }
            Some(ground @ Ground::Level { level, .. }) => {
                let Some(bare) = self.bare_levels.get(&level.mesh) else { return };
                // A software rasteriser shades hidden faces too, and half of them are backs. What we built
                // ourselves shows none, except to an eye inside it, but a file may be wound either way.
                let eye = pass.scenery.view.pose.location;
                self.set_pipeline(
                    pass,
                    pass.lighting.is_some() && level.file.is_none() && !ground.buries(eye),
                );
                bare.bind(pass.commands);
                for (_, triangles) in
                    joined(clusters_in(level, pass).map(|it| (0, it.triangles.clone())))
                {
                    pass.commands.draw_indexed(3 * triangles.start..3 * triangles.end, 0, 0..1);
                }
            }
        }
    }

    fn set_pipeline(&self, pass: &mut SceneryPass, culls_backs: bool) {
        let coat = pass.coat(|lighting| lighting.is_glossy = false);
        let pipeline = self.pipelines.get((coat, culls_backs), || {
            let layouts = pass.layouts.each_ref();
            let culled = culls_backs.then_some(wgpu::Face::Back);
            coat.build(
                pass.gpu,
                PipelineSpec {
                    vertex_buffers: &[POSITION_LAYOUT],
                    culled,
                    ..PipelineSpec::new(Shader::GROUND, &layouts)
                },
                coat.mode(),
            )
        });
        pass.commands.set_pipeline(&pipeline);
    }
}

/// What a pass sees of a level with materials.
pub fn level_draws<'a>(pass: &SceneryPass<'a, '_>) -> Vec<ModelDraw<'a>> {
    let Some(Ground::Level { level, origin, .. }) = &pass.scenery.ground else { return Vec::new() };
    let mut draws: Vec<ModelDraw> = Vec::new();
    for Cluster { triangles, material, bounds, .. } in
        clusters_in(level, pass).filter(|_| level.has_materials())
    {
        // Blended clusters stay apart, to be sorted.
        let can_join = level.mesh.materials[*material].opacity != Opacity::Blended;
        match draws.last_mut().filter(|last| {
            can_join && last.material == *material && last.triangles.end == triangles.start
        }) {
            Some(last) => last.triangles.end = triangles.end,
            None => draws.push(ModelDraw {
                mesh: &level.mesh,
                material: *material,
                triangles: triangles.clone(),
                figure: None,
                middle: origin + bounds.centre(),
            }),
        }
    }
    draws
}

fn clusters_in<'a>(
    level: &'a Level,
    pass: &SceneryPass,
) -> impl Iterator<Item = &'a Cluster> + use<'a> {
    let (is_lit, clip_from_ground) = (pass.lighting.is_some(), pass.clip_from_ground);
    level.clusters.iter().filter(move |it| {
        (it.casts_shadows || is_lit) && !is_off_screen(&it.bounds, clip_from_ground)
    })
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
