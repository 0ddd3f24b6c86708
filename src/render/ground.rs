//! The ground: the very triangles that rays hit, shaded as stone.
//!
//! Vertices are bare positions. The shader takes each face's normal from screen derivatives and its
//! pattern from the position, so any mesh draws without normals or texture coordinates.

use std::sync::{Arc, Weak};

use glam::{DVec2, DVec3, Mat4, Vec3, Vec4};

use super::Gpu;
use super::pipeline::{Phase, Pipeline, Shader, SolidPipelines, vertex_layout};
use super::resources::Geometry;
use crate::formats::triangles::Triangles;
use crate::world::{Bounds, Cluster, DrawnMesh, Ground};

/// Meshes on the device, each kept for as long as its original lives.
#[derive(Default)]
pub struct MeshCache(Vec<(Weak<DrawnMesh>, Geometry)>);

impl MeshCache {
    pub fn upload(&mut self, gpu: &Gpu, mesh: &Arc<DrawnMesh>) {
        self.0.retain(|(original, _)| original.strong_count() > 0);
        if self.get(mesh).is_none() {
            self.0.push((
                Arc::downgrade(mesh),
                Geometry::new(gpu, "mesh", &mesh.positions, &mesh.indices),
            ));
        }
    }

    pub fn get(&self, mesh: &Arc<DrawnMesh>) -> Option<&Geometry> {
        let found = self.0.iter().find(|(original, _)| original.as_ptr() == Arc::as_ptr(mesh));
        found.map(|(_, geometry)| geometry)
    }
}

pub const POSITIONS: Option<wgpu::VertexBufferLayout> =
    vertex_layout::<Vec3>(wgpu::VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3]);

pub struct GroundPainter {
    pipelines: SolidPipelines,
    plane: Geometry,
    meshes: MeshCache,
}

impl GroundPainter {
    pub fn new(gpu: &Gpu, layouts: &[&wgpu::BindGroupLayout]) -> Self {
        let pipeline = Pipeline { buffers: &[POSITIONS], ..Pipeline::new(Shader::GROUND, layouts) };
        Self {
            pipelines: pipeline.build_solid(gpu),
            plane: plane(gpu),
            meshes: MeshCache::default(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, ground: &Ground) {
        if let Ground::Level { level, .. } = ground {
            let mesh = &level.appearance;
            self.meshes.upload(gpu, mesh);
        }
    }

    /// A level's clusters are drawn only if `clip_from_level` may show them.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        phase: Phase,
        ground: &Ground,
        clip_from_level: Mat4,
    ) {
        self.pipelines.set(pass, phase);
        let Ground::Level { level, .. } = ground else { return self.plane.draw(pass, 0..1) };
        let mesh = &level.appearance;
        let Some(geometry) = self.meshes.get(mesh) else { return };
        geometry.bind(pass);
        for Cluster { triangles, .. } in
            mesh.clusters.iter().filter(|cluster| may_show(&cluster.bounds, clip_from_level))
        {
            pass.draw_indexed(3 * triangles.start..3 * triangles.end, 0, 0..1);
        }
    }
}

/// False if the box is wholly beyond one side of the picture.
fn may_show(bounds: &Bounds, clip_from_level: Mat4) -> bool {
    let sides_passed = |corner: DVec3| {
        let clip = clip_from_level * corner.as_vec3().extend(1.0);
        Vec4::new(clip.x, -clip.x, clip.y, -clip.y).cmpgt(Vec4::splat(clip.w)).bitmask()
    };
    bounds.corners().map(sides_passed).into_iter().fold(u32::MAX, |all, sides| all & sides) == 0
}

/// Where the ground's mesh stands and how it is tilted. A plane follows the eye, so it has no edge.
pub fn placement(ground: &Ground, eye: DVec3) -> (DVec3, DVec2) {
    match *ground {
        Ground::Plane { z, slope } => (eye.with_z(z + slope.dot(eye.truncate())), slope),
        Ground::Level { origin, .. } => (origin, DVec2::ZERO),
    }
}

/// Cells grow away from the middle: one huge quad would interpolate too coarsely near the eye.
fn plane(gpu: &Gpu) -> Geometry {
    let stops: Vec<_> =
        (-7..=7).map(|i: i32| f64::from(i.signum()) * 100.0 * 4f64.powi(i.abs())).collect();
    let mut sheet = Triangles::default();
    let points = stops.iter().flat_map(|&y| stops.iter().map(move |&x| DVec3::new(x, y, 0.0)));
    sheet.push_grid(stops.len() as u32, points);
    let positions: Vec<_> = sheet.positions.iter().map(|position| position.as_vec3()).collect();
    Geometry::new(gpu, "plane", &positions, &sheet.indices)
}
