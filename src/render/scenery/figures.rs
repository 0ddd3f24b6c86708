//! Characters that have a model, skinned on the device.
//!
//! A frame's work on the processor is only the joints' matrices, which go into one texture for
//! everyone. A texture holds any number of joints, where OpenGL's uniforms may hold only 340.

use std::collections::HashMap;

use glam::{DVec3, UVec2, Vec3, Vec4};
use wgpu::BufferUsages;

use super::instances::{BodyInstance, appended};
use super::models::{ModelDraw, ModelPainter, PosedFigure, joined};
use crate::base::shared::Shared;
use crate::formats::gltf::{ModelFile, Skinning};
use crate::formats::mesh::Mesh;
use crate::frame::Scenery;
use crate::render::Gpu;
use crate::render::gpu::uploads::Uploads;
use crate::world::{Figure, Model};

struct UploadedRig {
    /// The rigging, and the ways outward.
    vertices: [wgpu::Buffer; 2],
    further_pulls: wgpu::TextureView,
    morph_offsets: wgpu::TextureView,
}

#[derive(Default)]
pub struct FigurePainter {
    rigs: Uploads<ModelFile, UploadedRig>,
    /// Each with the middle of its body.
    figures: Vec<(Shared<Figure>, DVec3, PosedFigure)>,
}

impl FigurePainter {
    pub fn prepare(&mut self, gpu: &Gpu, models: &mut ModelPainter, scenery: &Scenery) {
        let (mut poses, mut all, mut listed) = (Vec::new(), Vec::new(), Vec::new());
        for character in &scenery.characters {
            let Some(Model { figure, .. }) = &character.body.model else { continue };
            let body = BodyInstance::new(
                character,
                scenery,
                add_pose(&mut poses, figure.skinning(character.pose)),
            );
            let copies = [
                appended(&mut all, [body]),
                appended(&mut all, body.line_copy(character)),
                appended(&mut all, body.outline_copies(character)),
            ];
            listed.push((character, figure, copies));
        }
        self.figures.clear();
        if listed.is_empty() {
            return;
        }
        let (poses, instances) =
            (gpu.list_texture("poses", &poses), gpu.buffer("figures", &all, BufferUsages::VERTEX));
        for (character, figure, [body, toon_line, outlines]) in listed {
            let file = &figure.file;
            models.upload(&file.mesh);
            let UploadedRig { vertices: [rigging, outward], further_pulls, morph_offsets } =
                self.rigs.get_or_upload(file, || UploadedRig {
                    vertices: [
                        gpu.buffer("rigging", &file.rig.vertices, BufferUsages::VERTEX),
                        gpu.buffer("outward", &ways_outward(&file.mesh), BufferUsages::VERTEX),
                    ],
                    further_pulls: gpu.list_texture("further pulls", &file.rig.further_pulls),
                    morph_offsets: gpu.list_texture("morph offsets", &file.rig.morph_offsets),
                });
            let posed = PosedFigure {
                buffers: [rigging.clone(), outward.clone(), instances.clone()],
                poses: gpu
                    .bind_group(&models.poses_layout, &[&poses, further_pulls, morph_offsets]),
                is_toon: character.toon.is_some(),
                body,
                toon_line,
                outlines,
            };
            self.figures.push((figure.clone(), character.body.centre(character.feet), posed));
        }
    }

    pub fn draws(&self) -> impl Iterator<Item = ModelDraw<'_>> {
        self.figures.iter().flat_map(|(figure, middle, posed)| {
            let runs =
                joined(figure.parts.iter().map(|part| (part.material, part.triangles.clone())));
            runs.into_iter().map(|(material, triangles)| ModelDraw {
                mesh: &figure.file.mesh,
                material,
                triangles,
                figure: Some(posed),
                middle: *middle,
            })
        })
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

/// For each vertex, the mean normal of all the faces that meet at its place.
fn ways_outward(mesh: &Mesh) -> Vec<[i8; 4]> {
    let key = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
    let mut sums = HashMap::<_, Vec3, foldhash::fast::FixedState>::default();
    for triangle in mesh.triangles.iter() {
        let corners @ [a, b, c] = triangle.map(|corner| mesh.positions[corner as usize]);
        let face = (c - a).cross(b - a).normalize_or_zero();
        // A mirrored part is wound the other way, which its own normals show.
        let face =
            if face.dot(mesh.shading[triangle[0] as usize].normal()) < 0.0 { -face } else { face };
        corners.into_iter().for_each(|corner| *sums.entry(key(corner)).or_default() += face);
    }
    let packed = |way: Vec3| {
        (way.normalize_or_zero() * f32::from(i8::MAX)).extend(0.0).to_array().map(|it| it as i8)
    };
    mesh.positions
        .iter()
        .map(|&it| packed(sums.get(&key(it)).copied().unwrap_or_default()))
        .collect()
}
