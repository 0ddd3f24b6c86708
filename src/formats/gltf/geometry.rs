//! A glTF scene's triangles, posed as the file has them and in Unreal's axes.

use std::path::Path;

use glam::{DMat4, DVec3, Mat4, Vec3};
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::{Dimensions, Iter};
use gltf::mesh::Mode;
use gltf::{Document, Node, Primitive, Semantic, Skin};

use super::file::{GltfFile, check_accessor, cut_short, damaged};
use super::unreal_from_gltf;
use crate::base::language::text;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::formats::triangles::{Triangles, begin_reading, check_triangle_count};

const MAX_COORDINATE_METRES: f64 = 1e7;

pub fn read(path: &Path, progress: &Progress) -> Result<Triangles> {
    let file = GltfFile::open(path)?;
    let scene = PosedScene { file: &file, world_from_node: place_nodes(&file.document)? };
    let primitives = scene.primitives();
    // A damaged file can claim any counts, and the progress bar doubles their sum.
    let counts = primitives.iter().map(|(_, primitive)| triangle_count(primitive));
    begin_reading(counts.fold(0, u64::saturating_add).min(u64::MAX / 2), progress)?;

    let mut triangles = Triangles::default();
    for (node, primitive) in &primitives {
        scene.append(node, primitive, &mut triangles)?;
        progress.advance(triangle_count(primitive))?;
    }
    Ok(triangles)
}

/// The world transform of each node, or `None` for a node that is not in the file's scene.
fn place_nodes(document: &Document) -> Result<Vec<Option<DMat4>>> {
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let roots = scene.iter().flat_map(gltf::Scene::nodes);
    let mut pending: Vec<_> = roots.map(|root| (root, DMat4::IDENTITY)).collect();
    let mut placed = vec![None; document.nodes().len()];
    while let Some((node, world_from_parent)) = pending.pop() {
        if placed[node.index()].is_some() {
            return Err(damaged(text!("node {node} has two parents", node = node.index())));
        }
        let world_from_node = world_from_parent * to_dmat4(node.transform().matrix());
        placed[node.index()] = Some(world_from_node);
        pending.extend(node.children().map(|child| (child, world_from_node)));
    }
    Ok(placed)
}

struct PosedScene<'a> {
    file: &'a GltfFile,
    /// By the node's index.
    world_from_node: Vec<Option<DMat4>>,
}

impl<'a> PosedScene<'a> {
    /// Each primitive that has triangles, with the node that shows it.
    fn primitives(&self) -> Vec<(Node<'a>, Primitive<'a>)> {
        let mut primitives = Vec::new();
        for node in self.file.document.nodes() {
            if self.world_from_node[node.index()].is_some()
                && let Some(mesh) = node.mesh()
            {
                let solid = mesh.primitives().filter(|primitive| triangle_count(primitive) > 0);
                primitives.extend(solid.map(|primitive| (node.clone(), primitive)));
            }
        }
        primitives
    }

    /// The identity for a node outside the scene, which a joint may be.
    fn world_from(&self, node: &Node) -> DMat4 {
        self.world_from_node[node.index()].unwrap_or(DMat4::IDENTITY)
    }

    fn append(&self, node: &Node, primitive: &Primitive, triangles: &mut Triangles) -> Result<()> {
        let positions = self.world_positions(node, primitive)?;
        let indices = self.vertex_indices(primitive, positions.len())?;
        let first_vertex = triangles.positions.len() as u32;
        // Swapping two axes for Unreal turns the faces inside out, unless the node mirrors them too.
        let flips_winding = self.world_from(node).determinant() >= 0.0;
        for triangle in 0..triangle_count(primitive) as usize {
            let [a, b, c] = corners_of(triangle, primitive.mode())
                .map(|corner| first_vertex + indices.get(corner).unwrap_or(&0));
            triangles.indices.push(if flips_winding { [a, c, b] } else { [a, b, c] });
        }
        triangles.positions.extend(positions.into_iter().map(unreal_from_gltf));
        Ok(())
    }

    fn vertex_indices(&self, primitive: &Primitive, vertex_count: usize) -> Result<Vec<u32>> {
        let Some(accessor) = primitive.indices() else {
            return Ok((0..vertex_count as u32).collect());
        };
        check_accessor(&accessor, Dimensions::Scalar, &[U8, U16, U32])?;
        let reader = primitive.reader(self.file.buffer_data());
        let indices: Vec<_> = reader.read_indices().ok_or_else(cut_short)?.into_u32().collect();
        if indices.iter().any(|&index| index as usize >= vertex_count) {
            return Err(damaged(text!("a triangle names a vertex that is not there")));
        }
        Ok(indices)
    }

    /// In glTF's axes and units. A skinned mesh follows its joints, and ignores its own node.
    fn world_positions(&self, node: &Node, primitive: &Primitive) -> Result<Vec<DVec3>> {
        let mut positions = self.morphed_positions(node, primitive)?;
        if let Some(skin) = node.skin()
            && primitive.get(&Semantic::Joints(0)).is_some()
        {
            positions = self.skinned_positions(&positions, &skin, primitive)?;
        } else {
            let world_from_node = self.world_from(node);
            for position in &mut positions {
                *position = world_from_node.transform_point3(*position);
            }
        }
        // NaN fails this comparison too.
        let limit = DVec3::splat(MAX_COORDINATE_METRES);
        if !positions.iter().all(|position| position.abs().cmple(limit).all()) {
            return Err(damaged(text!("a position is not a number, or is outside the world")));
        }
        Ok(positions)
    }

    /// In the mesh's own space, with the default weights of its morph targets applied.
    fn morphed_positions(&self, node: &Node, primitive: &Primitive) -> Result<Vec<DVec3>> {
        let morph_accessors = primitive.morph_targets().filter_map(|target| target.positions());
        for accessor in morph_accessors.chain(primitive.get(&Semantic::Positions)) {
            check_accessor(&accessor, Dimensions::Vec3, &[F32])?;
            check_triangle_count(accessor.count() as u64 / 3)?;
        }
        let reader = primitive.reader(self.file.buffer_data());
        let mut positions: Vec<_> =
            reader.read_positions().ok_or_else(cut_short)?.map(to_dvec3).collect();
        let weights = node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default();
        for (target, &weight) in primitive.morph_targets().zip(weights) {
            if weight != 0.0
                && let Some(accessor) = target.positions()
                && let Some(offsets) = Iter::new(accessor, self.file.buffer_data())
            {
                for (position, offset) in positions.iter_mut().zip(offsets) {
                    *position += to_dvec3(offset) * f64::from(weight);
                }
            }
        }
        Ok(positions)
    }

    /// Linear blend skinning, which is how a rigged character holds its pose.
    fn skinned_positions(
        &self,
        bind_positions: &[DVec3],
        skin: &Skin,
        primitive: &Primitive,
    ) -> Result<Vec<DVec3>> {
        let joint_matrices = self.joint_matrices(skin)?;
        let reader = primitive.reader(self.file.buffer_data());
        let mut skinned = vec![DVec3::ZERO; bind_positions.len()];
        // Each set gives every vertex four more joints.
        for set in 0.. {
            let Some(joints) = primitive.get(&Semantic::Joints(set)) else { break };
            let Some(weights) = primitive.get(&Semantic::Weights(set)) else { break };
            check_accessor(&joints, Dimensions::Vec4, &[U8, U16])?;
            check_accessor(&weights, Dimensions::Vec4, &[U8, U16, F32])?;
            let joints = reader.read_joints(set).ok_or_else(cut_short)?.into_u16();
            let weights = reader.read_weights(set).ok_or_else(cut_short)?.into_f32();
            for (vertex, (joints, weights)) in (0..skinned.len()).zip(joints.zip(weights)) {
                for (joint, weight) in joints.into_iter().zip(weights) {
                    if weight == 0.0 {
                        continue;
                    }
                    let world_from_bind = joint_matrices
                        .get(usize::from(joint))
                        .ok_or_else(|| damaged(text!("a vertex names a missing joint")))?;
                    skinned[vertex] += world_from_bind.transform_point3(bind_positions[vertex])
                        * f64::from(weight);
                }
            }
        }
        Ok(skinned)
    }

    /// For each joint, the transform from the mesh's bind pose into the world.
    fn joint_matrices(&self, skin: &Skin) -> Result<Vec<DMat4>> {
        if let Some(accessor) = skin.inverse_bind_matrices() {
            check_accessor(&accessor, Dimensions::Mat4, &[F32])?;
        }
        let reader = skin.reader(self.file.buffer_data());
        let mut inverse_binds = reader.read_inverse_bind_matrices().into_iter().flatten();
        let mut matrices = Vec::new();
        for joint in skin.joints() {
            let joint_from_bind = inverse_binds.next().map_or(DMat4::IDENTITY, to_dmat4);
            matrices.push(self.world_from(&joint) * joint_from_bind);
        }
        Ok(matrices)
    }
}

/// Points and lines have none.
fn triangle_count(primitive: &Primitive) -> u64 {
    let corners = primitive.indices().or_else(|| primitive.get(&Semantic::Positions));
    let corner_count = corners.map_or(0, |accessor| accessor.count() as u64);
    match primitive.mode() {
        Mode::Triangles => corner_count / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corner_count.saturating_sub(2),
        _ => 0,
    }
}

/// Where a triangle's corners are among its primitive's vertex indices.
fn corners_of(triangle: usize, mode: Mode) -> [usize; 3] {
    match mode {
        Mode::TriangleStrip if triangle.is_multiple_of(2) => [triangle, triangle + 1, triangle + 2],
        Mode::TriangleStrip => [triangle, triangle + 2, triangle + 1],
        Mode::TriangleFan => [0, triangle + 1, triangle + 2],
        _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
    }
}

fn to_dvec3(xyz: [f32; 3]) -> DVec3 {
    Vec3::from_array(xyz).as_dvec3()
}

fn to_dmat4(columns: [[f32; 4]; 4]) -> DMat4 {
    Mat4::from_cols_array_2d(&columns).as_dmat4()
}
