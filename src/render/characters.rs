//! Characters and torches, as instances of one capsule, or of a body type's own model.
//!
//! The mesh is a unit sphere with its equator doubled. The vertex shader moves the halves to the
//! capsule's two centres, so every radius and height keeps true spherical ends.
//!
//! An outline is a ring of flat copies, shifted on the screen and pushed back along the eye's rays.
//! That needs no normals, so it is as even around a model as around a capsule.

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
use crate::base::color::Color;
use crate::formats::triangles::Triangles;
use crate::frame::{Character, Material, Scenery};
use crate::world::{BodyAppearance, DrawnMesh, Ground};

/// With this many, a silhouette is within a quarter of a percent of the radius.
const FINE_SEGMENTS: u32 = 48;
const COARSE_SEGMENTS: u32 = 8;

/// In a crowd, only this many characters nearest the eye get the fine mesh.
pub const MOST_FINE: usize = 128;
/// The shader's kinds that follow those of [`Material`].
const MODEL: u32 = Material::Glowing as u32 + 1;
const OUTLINE: u32 = MODEL + 1;
const MATTE: u32 = OUTLINE + 1;
const OUTLINE_COPIES: u8 = 12;
/// As a share of half the picture's height.
const OUTLINE_WIDTH: f32 = 0.014;
const OUTLINE_COLOR: Color = Color::hex(0xffc857);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    feet: Vec3,
    radius_height: Vec2,
    forward: Vec3,
    outfit: Vec3,
    highlight: Vec3,
    kind: u32,
    up: Vec3,
    shift: Vec2,
    flow: f32,
}

const INSTANCES: Option<wgpu::VertexBufferLayout> = vertex_layout::<Instance>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Uint32, 7 => Float32x3, 8 => Float32x2, 9 => Float32],
);

impl Instance {
    fn character(character: &Character, world: &Scenery) -> Self {
        let axes = character.rotation.axes();
        let lit = Self {
            feet: relative(character.feet, world.focus),
            radius_height: DVec2::new(character.body.radius, character.body.height).as_vec2(),
            forward: axes.forward.as_vec3(),
            up: axes.up.as_vec3(),
            shift: Vec2::ZERO,
            flow: character.flow.unwrap_or(-1.0),
            outfit: character.outfit.linear(),
            highlight: character.highlight.map_or(Vec3::ZERO, Color::linear),
            kind: if character.body.appearance != BodyAppearance::Capsule {
                MODEL
            } else {
                character.look as u32
            },
        };
        if world.matte { Self { kind: MATTE, outfit: Vec3::ONE, ..lit } } else { lit }
    }

    fn with_outline(self, is_outlined: bool) -> impl Iterator<Item = Self> {
        let copies = (0..OUTLINE_COPIES).filter(move |_| is_outlined).map(move |copy| {
            let turn = std::f32::consts::TAU * f32::from(copy) / f32::from(OUTLINE_COPIES);
            Self {
                kind: OUTLINE,
                outfit: OUTLINE_COLOR.linear(),
                shift: Vec2::from_angle(turn) * OUTLINE_WIDTH,
                ..self
            }
        });
        [self].into_iter().chain(copies)
    }

    fn torch(flame: Vec3) -> [Self; 3] {
        let part = |drop: f32, radius, height, look: Material| Self {
            feet: flame - Vec3::Z * drop,
            radius_height: Vec2::new(radius, height),
            forward: Vec3::X,
            up: Vec3::Z,
            shift: Vec2::ZERO,
            flow: -1.0,
            outfit: Vec3::splat(0.012),
            highlight: Vec3::ZERO,
            kind: look as u32,
        };
        [
            part(20.0, 15.0, 52.0, Material::Flame),
            part(34.0, 11.0, 22.0, Material::Plain),
            part(85.0, 4.5, 60.0, Material::Plain),
        ]
    }
}

pub struct CharacterPainter {
    capsule_pipelines: SolidPipelines,
    model_pipelines: SolidPipelines,
    /// Fine and coarse.
    capsules: [Geometry; 2],
    meshes: MeshCache,
    /// One for each of `models`, then the capsules, with where the fine and the coarse ones end.
    instances: Option<(wgpu::Buffer, [u32; 2])>,
    models: Vec<Arc<DrawnMesh>>,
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
            capsules: [FINE_SEGMENTS, COARSE_SEGMENTS].map(|segments| capsule(gpu, segments)),
            meshes: MeshCache::default(),
            instances: None,
            models: Vec::new(),
        }
    }

    pub fn prepare(&mut self, gpu: &Gpu, world: &Scenery) {
        let mut characters: Vec<_> = world.characters.iter().collect();
        let distance = |one: &Character| one.feet.distance(world.view.pose.location) as u64;
        characters.sort_by_cached_key(|one| {
            (one.body.appearance == BodyAppearance::Capsule, distance(one))
        });
        let coarse = characters.split_off(characters.len().min(MOST_FINE));
        let mut instances = Vec::new();
        self.models.clear();
        for one in characters {
            instances.extend(
                Instance::character(one, world).with_outline(one.is_outlined && !world.matte),
            );
            if let BodyAppearance::Mesh(mesh) = &one.body.appearance {
                self.meshes.upload(gpu, mesh);
                self.models.resize(instances.len(), mesh.clone());
            }
        }

        if let Some(Ground::Level { origin, torches, .. }) = world.ground {
            instances.extend(
                torches.iter().flat_map(|&at| Instance::torch(relative(origin + at, world.focus))),
            );
        }
        let fine_end = instances.len() as u32;
        instances.extend(coarse.iter().map(|one| Instance::character(one, world)));
        let buffer = || gpu.buffer("characters", &instances, wgpu::BufferUsages::VERTEX);
        self.instances = (fine_end > 0).then(|| (buffer(), [fine_end, instances.len() as u32]));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, phase: Phase) {
        let Some((instances, [fine_end, coarse_end])) = &self.instances else { return };
        pass.set_vertex_buffer(1, instances.slice(..));
        self.capsule_pipelines.set(pass, phase);
        self.capsules[0].draw(pass, self.models.len() as u32..*fine_end);
        self.capsules[1].draw(pass, *fine_end..*coarse_end);
        self.model_pipelines.set(pass, phase);
        for (geometry, instance) in
            self.models.iter().filter_map(|mesh| self.meshes.get(mesh)).zip(0..)
        {
            geometry.draw(pass, instance..instance + 1);
        }
    }
}

fn capsule(gpu: &Gpu, segments: u32) -> Geometry {
    let rings_per_half = segments / 4;
    let rings =
        [0, 1].into_iter().flat_map(|half| (0..=rings_per_half).map(move |ring| (half, ring)));
    let normals = rings.flat_map(|(half, ring)| {
        let latitude =
            FRAC_PI_2 * (f64::from(ring) / f64::from(rings_per_half) + f64::from(half - 1));
        (0..=segments).map(move |segment| {
            let around =
                DVec2::from_angle(TAU * f64::from(segment % segments) / f64::from(segments));
            (around * latitude.cos()).extend(latitude.sin())
        })
    });
    let mut sphere = Triangles::default();
    sphere.push_grid(segments + 1, normals);
    let upper_from = sphere.positions.len() / 2;
    let vertex = |(index, normal): (usize, &DVec3)| {
        normal.as_vec3().extend(f32::from(index >= upper_from)).to_array()
    };
    let vertices: Vec<_> = sphere.positions.iter().enumerate().map(vertex).collect();
    Geometry::new(gpu, "capsule", &vertices, &sphere.indices)
}
