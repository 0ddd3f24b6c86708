//! FBX's meshes as glTF's. FBX gives each corner of a face its own normal, and glTF each vertex.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::{Value, json};
use ufbx::{BlendChannel, Matrix, Mesh, MeshPart, Node, SkinDeformer};

use super::writer::{GltfWriter, vector};

const JOINTS_PER_SET: usize = 4;
/// One more than can be read, so that a mesh with more is still refused.
const MOST_SETS: usize = 17;

#[derive(Default)]
pub struct MeshWriter {
    /// By the mesh and its materials. A level shows the same one many times.
    written: HashMap<(u32, Vec<u32>), usize>,
}

/// Corners that agree in all of this are one vertex. Numbers are kept as their bits, to be compared.
#[derive(PartialEq, Eq, Hash)]
struct Corner {
    vertex: u32,
    normal: [u32; 3],
    uv: [u32; 2],
    color: [u32; 4],
}

impl MeshWriter {
    pub fn add(&mut self, gltf: &mut GltfWriter, node: &Node, mesh: &Mesh) -> usize {
        let materials: Vec<_> = node.materials.iter().map(|it| it.element.typed_id).collect();
        *self.written.entry((mesh.element.typed_id, materials.clone())).or_insert_with(|| {
            let parts = mesh.material_parts.iter().filter(|part| part.num_triangles > 0);
            let primitives: Vec<_> = parts.map(|part| primitive(gltf, mesh, part, materials.get(part.index as usize))).collect();
            let weights: Vec<_> = morph_channels(mesh).map(|channel| channel.weight).collect();
            gltf.add("meshes", json!({ "name": &*node.element.name, "primitives": primitives, "weights": weights }))
        })
    }
}

/// In the order of the glTF mesh's morph targets.
pub fn morph_channels(mesh: &Mesh) -> impl Iterator<Item = &BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

/// Its last joint is the mesh's own node, for the vertices that no joint moves.
pub fn add_skin(gltf: &mut GltfWriter, node: &Node, mesh: &Mesh) -> Option<usize> {
    let columns = |m: &Matrix| {
        [
            m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03,
            m.m13, m.m23, 1.0,
        ]
        .map(|it| it as f32)
    };
    let own = (node.element.typed_id, glam::Mat4::IDENTITY.to_cols_array());
    let clusters = mesh.skin_deformers.first()?.clusters.iter();
    let joints = clusters.map(|it| {
        it.bone_node
            .as_ref()
            .map_or(own, |bone| (bone.element.typed_id, columns(&it.geometry_to_bone)))
    });
    let (joints, inverse_binds): (Vec<_>, Vec<_>) = joints.chain([own]).unzip();
    let inverse_binds = gltf.floats(&inverse_binds);
    Some(gltf.add("skins", json!({ "joints": joints, "inverseBindMatrices": inverse_binds })))
}

fn corner_of(mesh: &Mesh, index: usize) -> Corner {
    let bits = |number: f64| (number as f32).to_bits();
    // ufbx marks a corner that lacks a value by an index that leads nowhere.
    fn at<T: Copy>(values: &[T], indices: &[u32], corner: usize) -> Option<T> {
        values.get(*indices.get(corner)? as usize).copied()
    }
    let normal = at(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, index);
    let uv = at(&mesh.vertex_uv.values, &mesh.vertex_uv.indices, index);
    let color = at(&mesh.vertex_color.values, &mesh.vertex_color.indices, index);
    Corner {
        vertex: mesh.vertex_indices[index],
        normal: normal.map_or([0.0; 3], |it| [it.x, it.y, it.z]).map(bits),
        // FBX counts V from a picture's bottom.
        uv: uv.map_or([0.0; 2], |it| [it.x, 1.0 - it.y]).map(bits),
        color: color.map_or([1.0; 4], |it| [it.x, it.y, it.z, it.w]).map(bits),
    }
}

fn primitive(gltf: &mut GltfWriter, mesh: &Mesh, part: &MeshPart, material: Option<&u32>) -> Value {
    let mut corners = IndexSet::<Corner, foldhash::fast::FixedState>::default();
    let (mut indices, mut of_face) = (Vec::new(), vec![0; 3 * mesh.max_face_triangles]);
    for &face in &part.face_indices {
        let count = mesh.triangulate_face(&mut of_face, mesh.faces[face as usize]) as usize;
        indices.extend(
            of_face[..3 * count]
                .iter()
                .map(|&index| [corners.insert_full(corner_of(mesh, index as usize)).0 as u32]),
        );
    }
    fn column<const WIDTH: usize>(
        corners: impl Iterator<Item = [u32; WIDTH]>,
    ) -> Vec<[f32; WIDTH]> {
        corners.map(|bits| bits.map(f32::from_bits)).collect()
    }
    let vertices: Vec<_> = corners.iter().map(|it| it.vertex).collect();
    let positions: Vec<_> = vertices
        .iter()
        .map(|&it| mesh.vertices.get(it as usize).copied().map_or([0.0; 3], vector))
        .collect();
    let mut attributes = json!({
        "POSITION": gltf.floats(&positions),
        "NORMAL": gltf.floats(&column(corners.iter().map(|it| it.normal))),
        "TEXCOORD_0": gltf.floats(&column(corners.iter().map(|it| it.uv))),
    });
    // Beside a texture, games keep masks in the vertices' colours, which are not meant to be seen.
    let is_textured = mesh
        .materials
        .get(part.index as usize)
        .is_some_and(|it| it.pbr.base_color.texture.is_some());
    if mesh.vertex_color.exists && !is_textured {
        attributes["COLOR_0"] = gltf.floats(&column(corners.iter().map(|it| it.color))).into();
    }
    if let Some(skin) = mesh.skin_deformers.first() {
        add_weights(gltf, &mut attributes, skin, &vertices);
    }
    let targets = morph_targets(gltf, mesh, &vertices);
    json!({ "attributes": attributes, "indices": gltf.whole_numbers(&indices), "material": material, "targets": targets })
}

fn add_weights(
    gltf: &mut GltfWriter,
    attributes: &mut Value,
    skin: &SkinDeformer,
    vertices: &[u32],
) {
    let pull = |vertex: u32, place: usize| {
        let own = skin.vertices.get(vertex as usize).map_or(&[][..], |it| {
            &skin.weights.as_ref()[it.weight_begin as usize..][..it.num_weights as usize]
        });
        match own.get(place) {
            Some(pull) => (pull.cluster_index, pull.weight as f32),
            None => (skin.clusters.len() as u32, f32::from(place == 0)),
        }
    };
    for set in 0..skin.max_weights_per_vertex.div_ceil(JOINTS_PER_SET).clamp(1, MOST_SETS) {
        let pulls = vertices.iter().map(|&vertex| {
            std::array::from_fn::<_, JOINTS_PER_SET, _>(|place| {
                pull(vertex, set * JOINTS_PER_SET + place)
            })
        });
        let (joints, weights): (Vec<_>, Vec<_>) =
            pulls.map(|four| (four.map(|it| it.0), four.map(|it| it.1))).unzip();
        attributes[format!("JOINTS_{set}")] = gltf.whole_numbers(&joints).into();
        attributes[format!("WEIGHTS_{set}")] = gltf.floats(&weights).into();
    }
}

fn morph_targets(gltf: &mut GltfWriter, mesh: &Mesh, vertices: &[u32]) -> Option<Vec<Value>> {
    morph_channels(mesh).next()?;
    let mut copies: HashMap<u32, Vec<u32>> = HashMap::new();
    vertices
        .iter()
        .zip(0..)
        .for_each(|(&vertex, copy)| copies.entry(vertex).or_default().push(copy));
    let target = |channel: &BlendChannel| {
        let moved = channel
            .target_shape
            .iter()
            .flat_map(|shape| shape.offset_vertices.iter().zip(&shape.position_offsets));
        let of_copies = moved.flat_map(|(vertex, &offset)| {
            copies.get(vertex).into_iter().flatten().map(move |&copy| (copy, vector(offset)))
        });
        let (places, offsets): (Vec<_>, Vec<_>) = of_copies.unzip();
        json!({ "POSITION": gltf.sparse_vectors(vertices.len(), &places, &offsets) })
    };
    Some(morph_channels(mesh).map(target).collect())
}
