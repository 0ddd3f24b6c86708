//! Gathers every primitive of a glTF scene into one mesh.

use glam::{DMat3, DMat4, Vec2, Vec3};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;

use super::file::{GltfFile, damaged};
use super::material::{self, UvSource, UvSources};
use super::placement::{PlacedPrimitive, place_primitives};
use super::{Hierarchy, NodePose, Rig, UNREAL_FROM_GLTF};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::formats::mesh::{Mesh, MeshPart, VertexShading, sort_in_space};

const MAX_COORDINATE_CM: f32 = 1e9;

/// What a glTF file is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelUse {
    /// Its positions are in cm and in Unreal's axes, posed as the file has them. It has no rig and no clips.
    Level,
    /// Its positions are as the file has them, and only its rig makes sense of them.
    Character,
    /// It has only its nodes and its clips.
    Clips,
}

pub struct MeshReader<'a> {
    file: &'a GltfFile,
    hierarchy: &'a Hierarchy,
    at_rest: NodePose,
    /// By material. It is empty for a bare shape.
    uv_sources: Vec<UvSources>,
    positions: Vec<Vec3>,
    shading: Vec<VertexShading>,
    triangles: Vec<[u32; 3]>,
    parts: Vec<MeshPart>,
    rig: Rig,
    /// The first trouble with what only colours the mesh.
    shading_trouble: Option<Problem>,
}

impl<'a> MeshReader<'a> {
    pub fn read(
        file: &'a GltfFile,
        hierarchy: &'a Hierarchy,
        model_use: ModelUse,
        warnings: &mut Vec<Problem>,
        progress: &Progress,
    ) -> Result<(Mesh, Rig)> {
        let mut primitives = if model_use == ModelUse::Clips {
            Vec::new()
        } else {
            place_primitives(file, hierarchy)?
        };
        // Parts with one material then follow each other, and can be drawn together.
        primitives.sort_by_key(|placed| placed.primitive.material.map(|material| material.value()));
        let triangle_count: u64 = primitives.iter().map(|it| it.triangle_count).sum();
        let vertex_count: u64 = primitives.iter().map(|it| it.vertex_count).sum();
        progress.begin(triangle_count);

        let has_color = |it: &PlacedPrimitive| {
            it.primitive.material.is_some() || it.attribute(Semantic::Colors(0)).is_some()
        };
        let is_bare = model_use != ModelUse::Character && !primitives.iter().any(has_color);
        let (materials, uv_sources) =
            if is_bare { Default::default() } else { material::read_all(file, warnings) };
        let mut reader = Self {
            file,
            hierarchy,
            at_rest: hierarchy.pose(&[], 0.0),
            uv_sources,
            positions: Vec::with_capacity(vertex_count as usize),
            shading: Vec::with_capacity(if is_bare { 0 } else { vertex_count as usize }),
            triangles: Vec::with_capacity(triangle_count as usize),
            parts: Vec::new(),
            rig: Rig::default(),
            shading_trouble: None,
        };
        for placed in &primitives {
            reader.append(placed, model_use)?;
            progress.advance(placed.triangle_count)?;
        }
        let Self { positions, shading, triangles, parts, rig, shading_trouble, .. } = reader;
        warnings.extend(shading_trouble);
        let (positions, triangles) = (Shared::new(positions), Shared::new(triangles));
        Ok((Mesh { positions, shading, triangles, parts, materials }, rig))
    }

    fn append(&mut self, placed: &PlacedPrimitive, model_use: ModelUse) -> Result<()> {
        let first_vertex = self.positions.len();
        let accessor = placed.attribute(Semantic::Positions).expect("it has triangles");
        self.positions.extend(self.file.vectors(accessor)?);
        let material = self.material_of(placed);
        if let Some(uv_sources) = self.uv_sources.get(material) {
            self.shading.resize(self.positions.len(), VertexShading::PLAIN);
            let shaded =
                read_shading(placed, uv_sources, &mut self.shading[first_vertex..], self.file);
            self.shading_trouble = self.shading_trouble.take().or(shaded.err());
        }
        if model_use == ModelUse::Level {
            self.pose_for_good(placed, first_vertex)?;
        } else {
            self.rig.add(placed, self.file, self.hierarchy)?;
        }
        // NaN fails this comparison too.
        if !self.positions[first_vertex..]
            .iter()
            .all(|it| it.abs().cmple(Vec3::splat(MAX_COORDINATE_CM)).all())
        {
            return Err(damaged(text!("a position is not a number, or is outside the world")));
        }

        let first_triangle = self.triangles.len();
        self.append_triangles(placed, first_vertex)?;
        sort_in_space(&mut self.triangles[first_triangle..], &self.positions);
        let triangles = first_triangle as u32..self.triangles.len() as u32;
        self.parts.push(MeshPart { node: placed.node, material, triangles });
        Ok(())
    }

    /// The file's materials are followed by one for no material, and one for vertex colours alone.
    fn material_of(&self, placed: &PlacedPrimitive) -> usize {
        let listed = self.file.root.materials.len();
        let own = placed
            .primitive
            .material
            .map(|material| material.value())
            .filter(|&index| index < listed);
        let index =
            own.unwrap_or(listed + usize::from(placed.attribute(Semantic::Colors(0)).is_some()));
        if self.uv_sources.is_empty() { 0 } else { index }
    }

    /// Moves the vertices from `first` on to where the file's own pose has them, in Unreal's axes.
    fn pose_for_good(&mut self, placed: &PlacedPrimitive, first: usize) -> Result<()> {
        let level_from_mesh = UNREAL_FROM_GLTF * self.file_from_mesh(placed);
        let positions = &mut self.positions[first..];
        let shading = self.shading.get_mut(first..).unwrap_or_default();
        if placed.skin(self.file).is_some() || placed.primitive.targets.is_some() {
            let mut rig = Rig::default();
            rig.add(placed, self.file, self.hierarchy)?;
            let skinning = rig.skinning(self.hierarchy.pose(&[], 0.0), UNREAL_FROM_GLTF);
            for (vertex, position) in positions.iter_mut().enumerate() {
                *position = rig.posed(&skinning, vertex, *position);
            }
            // Its normals no longer fit, so its faces are left flat.
            shading.iter_mut().for_each(|vertex| vertex.set_normal(Vec3::ZERO));
            return Ok(());
        }
        for position in positions {
            *position = level_from_mesh.transform_point3(position.as_dvec3()).as_vec3();
        }
        let for_normals = DMat3::from_mat4(level_from_mesh).inverse().transpose().as_mat3();
        shading.iter_mut().for_each(|vertex| vertex.set_normal(for_normals * vertex.normal()));
        Ok(())
    }

    fn file_from_mesh(&self, placed: &PlacedPrimitive) -> DMat4 {
        self.at_rest.file_from_node[placed.node] * placed.node_from_mesh
    }

    fn append_triangles(&mut self, placed: &PlacedPrimitive, first_vertex: usize) -> Result<()> {
        let vertex_count = placed.vertex_count as u32;
        let indices = match placed.primitive.indices {
            Some(accessor) => self.file.whole_numbers(accessor, 1)?,
            None => (0..vertex_count).collect(),
        };
        if indices.iter().any(|&index| index >= vertex_count) {
            return Err(damaged(text!("a triangle names a vertex that is not there")));
        }
        // Swapping two axes for Unreal turns the faces inside out, unless the node mirrors them too.
        let flips_winding = self.file_from_mesh(placed).determinant() >= 0.0;
        for index in 0..placed.triangle_count as usize {
            let corners = match placed.primitive.mode {
                Valid(Mode::TriangleStrip) if index.is_multiple_of(2) => {
                    [index, index + 1, index + 2]
                }
                Valid(Mode::TriangleStrip) => [index, index + 2, index + 1],
                Valid(Mode::TriangleFan) => [0, index + 1, index + 2],
                _ => [3 * index, 3 * index + 1, 3 * index + 2],
            };
            let [a, b, c] = corners.map(|corner| first_vertex as u32 + indices[corner]);
            self.triangles.push(if flips_winding { [a, c, b] } else { [a, b, c] });
        }
        Ok(())
    }
}

fn read_shading(
    placed: &PlacedPrimitive,
    uv_sources: &[UvSource],
    shading: &mut [VertexShading],
    file: &GltfFile,
) -> Result<()> {
    if let Some(accessor) = placed.attribute(Semantic::Normals) {
        for (vertex, normal) in shading.iter_mut().zip(file.vectors(accessor)?) {
            vertex.set_normal(normal);
        }
    }
    for (place, source) in uv_sources.iter().enumerate() {
        let Some(accessor) = placed.attribute(Semantic::TexCoords(source.set)) else { continue };
        for (vertex, &uv) in shading.iter_mut().zip(file.floats(accessor, 2)?.as_chunks().0) {
            vertex.uvs[place] = source.transform(Vec2::from_array(uv));
        }
    }
    if let Some(accessor) = placed.attribute(Semantic::Colors(0)) {
        let width = file.width_of(accessor)?.clamp(3, 4);
        for (vertex, color) in shading.iter_mut().zip(file.floats(accessor, width)?.chunks(width)) {
            for (level, share) in vertex.color.iter_mut().zip(color) {
                *level = (share * f32::from(u8::MAX)).round() as u8;
            }
        }
    }
    Ok(())
}
