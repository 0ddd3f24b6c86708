//! A glTF scene's triangles, posed as the file has them and in Unreal's axes.

use std::path::Path;

use glam::{DMat4, DVec3, Mat4, Vec3};
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;
use gltf::{Document, Node, Primitive, Semantic, buffer};

use super::checks::{check, damaged, open};
use crate::base::language::text;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::formats::triangles::{Triangles, begin, check_triangle_count};

/// glTF is right-handed, in metres, with Y up. Unreal's own exporter swaps Y and Z like this.
pub fn to_unreal(point: DVec3) -> DVec3 {
    DVec3::new(point.x, point.z, point.y) * 100.0
}

fn matrix(columns: [[f32; 4]; 4]) -> DMat4 {
    Mat4::from_cols_array_2d(&columns).as_dmat4()
}

pub fn read(path: &Path, progress: &Progress) -> Result<Triangles> {
    let (document, buffers) = open(path)?;
    let file = File { world_from_node: place_nodes(&document)?, buffers };
    let shown = document.nodes().filter(|node| file.world_from_node[node.index()].is_some());
    let parts: Vec<_> = shown
        .flat_map(|node| {
            node.mesh()
                .into_iter()
                .flat_map(|mesh| mesh.primitives())
                .map(move |part| (node.clone(), part))
        })
        .filter(|(_, part)| triangle_count(part) > 0)
        .collect();
    begin(
        progress,
        parts
            .iter()
            .map(|(_, part)| triangle_count(part))
            .fold(0, u64::saturating_add)
            .min(u64::MAX / 2),
    )?;
    let mut triangles = Triangles::default();
    for (node, part) in &parts {
        file.append(node, part, &mut triangles)?;
        progress.advance(triangle_count(part))?;
    }
    Ok(triangles)
}

/// The transform of each node that is in the file's scene.
fn place_nodes(document: &Document) -> Result<Vec<Option<DMat4>>> {
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let mut waiting: Vec<_> =
        scene.iter().flat_map(gltf::Scene::nodes).map(|node| (node, DMat4::IDENTITY)).collect();
    let mut placed = vec![None; document.nodes().len()];
    while let Some((node, parent)) = waiting.pop() {
        let transform = parent * matrix(node.transform().matrix());
        if placed[node.index()].replace(transform).is_some() {
            return Err(damaged(text!("node {node} has two parents", node = node.index())));
        }
        waiting.extend(node.children().map(|child| (child, transform)));
    }
    Ok(placed)
}

fn triangle_count(part: &Primitive) -> u64 {
    let corners = part
        .indices()
        .or_else(|| part.get(&Semantic::Positions))
        .map_or(0, |list| list.count() as u64);
    match part.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

struct File {
    buffers: Vec<buffer::Data>,
    world_from_node: Vec<Option<DMat4>>,
}

impl File {
    fn append(&self, node: &Node, part: &Primitive, triangles: &mut Triangles) -> Result<()> {
        let transform = self.world_from_node[node.index()].unwrap_or_default();
        let mut points = self.morphed_points(node, part)?;
        match node.skin().filter(|_| part.get(&Semantic::Joints(0)).is_some()) {
            Some(skin) => self.pose(&mut points, &skin, part)?,
            None => points.iter_mut().for_each(|point| *point = transform.transform_point3(*point)),
        }
        // Written so that NaN fails it too.
        if !points.iter().all(|point| point.abs().cmple(DVec3::splat(1e7)).all()) {
            return Err(damaged(text!("a position is not a number, or is outside the world")));
        }

        let corners: Vec<u32> = match part.indices() {
            Some(accessor) => {
                check(&accessor, Dimensions::Scalar, &[U8, U16, U32])?;
                part.reader(self.data()).read_indices().ok_or_else(cut_short)?.into_u32().collect()
            }
            None => (0..points.len() as u32).collect(),
        };
        if corners.iter().any(|&corner| corner as usize >= points.len()) {
            return Err(damaged(text!("a triangle names a vertex that is not there")));
        }
        let first = triangles.positions.len() as u32;
        // Swapping two axes mirrors the mesh, unless its node has mirrored it already.
        let mirrored = transform.determinant() >= 0.0;
        for index in 0..triangle_count(part) as usize {
            let [a, b, c] = match part.mode() {
                Mode::TriangleStrip => [index, index + 1 + index % 2, index + 2 - index % 2],
                Mode::TriangleFan => [0, index + 1, index + 2],
                _ => [3 * index, 3 * index + 1, 3 * index + 2],
            }
            .map(|corner| corners.get(corner).map_or(first, |vertex| first + vertex));
            triangles.indices.push(if mirrored { [a, c, b] } else { [a, b, c] });
        }
        triangles.positions.extend(points.into_iter().map(to_unreal));
        Ok(())
    }

    fn data<'a>(&'a self) -> impl Clone + Fn(gltf::Buffer) -> Option<&'a [u8]> {
        |buffer| self.buffers.get(buffer.index()).map(|data| &data[..])
    }

    fn morphed_points(&self, node: &Node, part: &Primitive) -> Result<Vec<DVec3>> {
        let lists = part.morph_targets().filter_map(|target| target.positions());
        for accessor in lists.chain(part.get(&Semantic::Positions)) {
            check(&accessor, Dimensions::Vec3, &[F32])?;
            check_triangle_count(accessor.count() as u64 / 3)?;
        }
        let reader = part.reader(self.data());
        let widen = |point| Vec3::from_array(point).as_dvec3();
        let mut points: Vec<_> =
            reader.read_positions().ok_or_else(cut_short)?.map(widen).collect();
        let weights = node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default();
        let targets = part.morph_targets().zip(weights).filter(|(_, weight)| **weight != 0.0);
        for (target, &weight) in targets {
            let offsets =
                target.positions().and_then(|list| gltf::accessor::Iter::new(list, self.data()));
            for (point, offset) in points.iter_mut().zip(offsets.into_iter().flatten()) {
                *point += widen(offset) * f64::from(weight);
            }
        }
        Ok(points)
    }

    /// Moves each point by its joints, which is how a rigged character holds its pose.
    fn pose(&self, points: &mut [DVec3], skin: &gltf::Skin, part: &Primitive) -> Result<()> {
        if let Some(accessor) = skin.inverse_bind_matrices() {
            check(&accessor, Dimensions::Mat4, &[F32])?;
        }
        let mut unbinds =
            skin.reader(self.data()).read_inverse_bind_matrices().into_iter().flatten().map(matrix);
        let joints: Vec<_> = skin
            .joints()
            .map(|joint| {
                self.world_from_node[joint.index()].unwrap_or_default()
                    * unbinds.next().unwrap_or_default()
            })
            .collect();

        let reader = part.reader(self.data());
        let mut posed = vec![DVec3::ZERO; points.len()];
        for set in 0.. {
            let Some((indices, weights)) =
                part.get(&Semantic::Joints(set)).zip(part.get(&Semantic::Weights(set)))
            else {
                break;
            };
            check(&indices, Dimensions::Vec4, &[U8, U16])?;
            check(&weights, Dimensions::Vec4, &[U8, U16, F32])?;
            let indices = reader.read_joints(set).ok_or_else(cut_short)?.into_u16();
            let weights = reader.read_weights(set).ok_or_else(cut_short)?.into_f32();
            for ((posed, point), (indices, weights)) in
                posed.iter_mut().zip(&*points).zip(indices.zip(weights))
            {
                for (index, weight) in
                    indices.into_iter().zip(weights).filter(|(_, weight)| *weight != 0.0)
                {
                    let joint = joints
                        .get(usize::from(index))
                        .ok_or_else(|| damaged(text!("a vertex names a missing joint")))?;
                    *posed += joint.transform_point3(*point) * f64::from(weight);
                }
            }
        }
        points.copy_from_slice(&posed);
        Ok(())
    }
}

pub fn cut_short() -> crate::base::problem::Problem {
    damaged(text!("its data is cut short"))
}
