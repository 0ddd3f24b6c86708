//! Characters and torches, as instances of one capsule, or of a body type's own model.
//!
//! The mesh is a unit sphere with its equator doubled. The vertex shader moves the halves to the
//! capsule's two centres, so every radius and height keeps true spherical ends.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2, Vec3};
use wgpu::VertexStepMode;

use super::Gpu;
use super::ground::{MeshCache, POSITIONS};
use super::pipeline::{Phase, Pipeline, Shader, SolidPipelines, vertex_layout};
use super::resources::Geometry;
use super::space::relative;
use crate::color::Color;
use crate::frame::{Character, World};
use crate::stage::{Ground, Mesh, Triangles};

/// With this many, a silhouette is within a quarter of a percent of the radius.
const SEGMENTS: u32 = 48;
const RINGS_PER_HALF: u32 = 12;

/// The shader's constants of the same names.
#[derive(Clone, Copy)]
enum Kind {
    Ally,
    Enemy,
    Flame,
    Iron,
    Model,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    feet: Vec3,
    radius_height: Vec2,
    forward: Vec2,
    outfit: Vec3,
    highlight: Vec3,
    kind: u32,
}

const INSTANCES: Option<wgpu::VertexBufferLayout> = vertex_layout::<Instance>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![1 => Float32x3, 2 => Float32x2, 3 => Float32x2, 4 => Float32x3, 5 => Float32x3, 6 => Uint32],
);

impl Instance {
    fn character(character: &Character, focus: DVec3) -> Self {
        Self {
            feet: relative(character.feet, focus),
            radius_height: DVec2::new(character.body.radius, character.body.height).as_vec2(),
            forward: DVec2::from_angle(character.yaw.to_radians()).as_vec2(),
            outfit: character.outfit.linear(),
            highlight: character.highlight.map_or(Vec3::ZERO, Color::linear),
            kind: match (&character.body.model, character.hostile) {
                (Some(_), _) => Kind::Model,
                (None, true) => Kind::Enemy,
                (None, false) => Kind::Ally,
            } as u32,
        }
    }

    fn torch(flame: Vec3) -> [Self; 3] {
        let part = |drop: f32, radius, height, kind: Kind| Self {
            feet: flame - Vec3::Z * drop,
            radius_height: Vec2::new(radius, height),
            forward: Vec2::X,
            outfit: Vec3::splat(0.012),
            highlight: Vec3::ZERO,
            kind: kind as u32,
        };
        [
            part(20.0, 15.0, 52.0, Kind::Flame),
            part(34.0, 11.0, 22.0, Kind::Iron),
            part(85.0, 4.5, 60.0, Kind::Iron),
        ]
    }
}

pub struct CharacterPainter {
    capsule_pipelines: SolidPipelines,
    model_pipelines: SolidPipelines,
    capsule: Geometry,
    meshes: MeshCache,
    /// One for each of `models`, and then the capsules.
    instances: Option<(wgpu::Buffer, u32)>,
    models: Vec<Arc<Mesh>>,
}

impl CharacterPainter {
    pub fn new(gpu: &Gpu, layouts: &[&wgpu::BindGroupLayout]) -> Self {
        let sphere = wgpu::vertex_attr_array![0 => Float32x4];
        let capsules = Pipeline {
            buffers: &[vertex_layout::<[f32; 4]>(VertexStepMode::Vertex, &sphere), INSTANCES],
            ..Pipeline::new(Shader::CHARACTERS, layouts)
        };
        let models = Pipeline {
            entry_points: ["model_vertex", "fragment"],
            buffers: &[POSITIONS, INSTANCES],
            ..capsules
        };
        Self {
            capsule_pipelines: capsules.build_solid(gpu),
            model_pipelines: models.build_solid(gpu),
            capsule: capsule(gpu),
            meshes: MeshCache::default(),
            instances: None,
            models: Vec::new(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, world: &World) {
        let mut characters: Vec<_> = world.characters.iter().collect();
        characters.sort_by_key(|character| character.body.model.is_none());
        self.models = characters
            .iter()
            .filter_map(|one| Some(one.body.model.as_ref()?.mesh.clone()))
            .collect();
        self.models.iter().for_each(|mesh| self.meshes.upload(gpu, mesh));

        let mut instances: Vec<_> =
            characters.iter().map(|one| Instance::character(one, world.focus)).collect();
        if let Some(Ground::Level { origin, torches, .. }) = world.ground {
            instances.extend(
                torches.iter().flat_map(|&at| Instance::torch(relative(origin + at, world.focus))),
            );
        }
        self.instances = (!instances.is_empty()).then(|| {
            (
                gpu.buffer("characters", &instances, wgpu::BufferUsages::VERTEX),
                instances.len() as u32,
            )
        });
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, phase: Phase) {
        let Some((instances, count)) = &self.instances else { return };
        pass.set_vertex_buffer(1, instances.slice(..));
        self.capsule_pipelines.set(pass, phase);
        self.capsule.draw(pass, self.models.len() as u32..*count);
        self.model_pipelines.set(pass, phase);
        for (geometry, instance) in
            self.models.iter().filter_map(|mesh| self.meshes.get(mesh)).zip(0..)
        {
            geometry.draw(pass, instance..instance + 1);
        }
    }
}

fn capsule(gpu: &Gpu) -> Geometry {
    let rings =
        [0, 1].into_iter().flat_map(|half| (0..=RINGS_PER_HALF).map(move |ring| (half, ring)));
    let normals = rings.flat_map(|(half, ring)| {
        let latitude =
            FRAC_PI_2 * (f64::from(ring) / f64::from(RINGS_PER_HALF) + f64::from(half - 1));
        (0..=SEGMENTS).map(move |segment| {
            let around =
                DVec2::from_angle(TAU * f64::from(segment % SEGMENTS) / f64::from(SEGMENTS));
            (around * latitude.cos()).extend(latitude.sin())
        })
    });
    let mut sphere = Triangles::default();
    sphere.push_grid(SEGMENTS + 1, normals);
    let upper_from = sphere.positions.len() / 2;
    let vertex = |(index, normal): (usize, &DVec3)| {
        normal.as_vec3().extend(f32::from(index >= upper_from)).to_array()
    };
    let vertices: Vec<_> = sphere.positions.iter().enumerate().map(vertex).collect();
    Geometry::new(gpu, "capsule", &vertices, &sphere.indices)
}
