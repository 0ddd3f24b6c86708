//! Lists each primitive of a glTF scene wherever a node shows it.

use glam::{DMat4, Mat4, Quat, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Skin};

use super::file::GltfFile;
use super::hierarchy::Hierarchy;
use crate::base::problem::Result;
use crate::formats::triangles::check_triangle_count;

/// A primitive that has triangles, where one node shows it.
pub struct PlacedPrimitive<'a> {
    pub node: usize,
    pub primitive: &'a Primitive,
    /// It is the identity unless the node has several instances.
    pub node_from_mesh: DMat4,
    pub vertex_count: u64,
    pub triangle_count: u64,
}

impl PlacedPrimitive<'_> {
    pub fn attribute(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Valid(semantic)).copied()
    }

    pub fn skin(&self, file: &GltfFile) -> Option<Index<Skin>> {
        file.root.nodes[self.node].skin.filter(|_| self.attribute(Semantic::Joints(0)).is_some())
    }
}

/// How many vertices and triangles it has. Points and lines have no triangles.
fn counts_of(primitive: &Primitive, file: &GltfFile) -> Result<(u64, u64)> {
    let count = |accessor: Index<Accessor>| file.get(accessor).map(|it| it.count.0);
    let positions = primitive.attributes.get(&Valid(Semantic::Positions));
    let vertices = positions.copied().map_or(Ok(0), count)?;
    let corners = primitive.indices.map_or(Ok(vertices), count)?;
    let triangles = match primitive.mode {
        _ if vertices == 0 => 0,
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    };
    Ok((vertices, triangles))
}

/// It refuses a scene as soon as that passes the limit, before any of it is read.
pub fn place_primitives<'a>(
    file: &'a GltfFile,
    hierarchy: &Hierarchy,
) -> Result<Vec<PlacedPrimitive<'a>>> {
    let mut all = Vec::new();
    let mut cost = 0_u64;
    for (node, json) in file.root.nodes.iter().enumerate() {
        let Some(mesh) = json.mesh.filter(|_| hierarchy.nodes[node].is_in_scene) else { continue };
        for node_from_mesh in instances_of(node, file)? {
            for primitive in &file.get(mesh)?.primitives {
                let (vertex_count, triangle_count) = counts_of(primitive, file)?;
                if triangle_count > 0 {
                    // Vertices that no triangle uses take memory too.
                    cost = cost.saturating_add(triangle_count.max(vertex_count / 3));
                    check_triangle_count(cost)?;
                    all.push(PlacedPrimitive {
                        node,
                        primitive,
                        node_from_mesh,
                        vertex_count,
                        triangle_count,
                    });
                }
            }
        }
    }
    Ok(all)
}

/// A node shows its mesh once, unless it lists instances, as Unreal's foliage does.
fn instances_of(node: usize, file: &GltfFile) -> Result<impl Iterator<Item = DMat4>> {
    let attributes = &file.node_extensions[node]["EXT_mesh_gpu_instancing"]["attributes"];
    let read = |name: &str, width| match attributes[name].as_u64() {
        Some(accessor) => file.floats(Index::new(accessor as u32), width),
        None => Ok(Vec::new()),
    };
    let (translations, rotations, scales) =
        (read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?);
    let count = (translations.len() / 3).max(rotations.len() / 4).max(scales.len() / 3).max(1);
    Ok((0..count).map(move |index| {
        let vector =
            |numbers: &[f32]| numbers.as_chunks().0.get(index).copied().map(Vec3::from_array);
        let rotation = rotations.as_chunks().0.get(index).copied().map(Quat::from_array);
        let scale = vector(&scales).unwrap_or(Vec3::ONE);
        let translation = vector(&translations).unwrap_or_default();
        Mat4::from_scale_rotation_translation(scale, rotation.unwrap_or_default(), translation)
            .as_dmat4()
    }))
}
