//! How a character's vertices follow its joints and its morph targets. `models.wgsl` does the same
//! for drawing, from the same data.
//!
//! A mesh that is only attached to a node, such as a sword, is treated as skinned to that node.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, Mat4, Vec3};
use gltf::json::mesh::Semantic;
use gltf::json::{Index, Skin};

use super::file::{GltfFile, damaged};
use super::placement::PlacedPrimitive;
use super::{Hierarchy, NodePose};
use crate::base::language::{grouped, text};
use crate::base::problem::{Problem, Result};

/// In one skin.
const MAX_JOINTS: usize = 1024;
const JOINTS_PER_SET: usize = 4;
const MAX_SETS: usize = 16;
const MAX_MORPH_OFFSETS: usize = 4_000_000;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct VertexRigging {
    /// The strongest, in that order. With those of its further pulls, the weights add up to 1.
    pub joints: [u16; JOINTS_PER_SET],
    pub weights: [f32; JOINTS_PER_SET],
    /// The start and the end of its run of [`Rig::further_pulls`].
    pub further_pulls: [u32; 2],
    /// The same for [`Rig::morph_offsets`].
    pub morph_offsets: [u32; 2],
}

/// One joint's share in moving one vertex. It fills a texel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct JointPull {
    joint: u32,
    weight: f32,
    padding: [u32; 2],
}

/// How far one morph target moves one vertex.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MorphOffset {
    pub offset: Vec3,
    /// An index into [`Skinning::weights`].
    pub weight: u32,
}

pub struct Joint {
    pub node: usize,
    node_from_mesh: DMat4,
}

#[derive(Default)]
pub struct Rig {
    pub joints: Vec<Joint>,
    pub vertices: Vec<VertexRigging>,
    pub further_pulls: Vec<JointPull>,
    pub morph_offsets: Vec<MorphOffset>,
    /// By each skin's index, its first place among the joints.
    first_joints: HashMap<usize, usize>,
}

/// All that moves a rig's vertices at one moment.
pub struct Skinning {
    pub joints: Vec<Mat4>,
    pub weights: Vec<f32>,
}

impl Rig {
    pub fn skinning(&self, pose: NodePose, result_from_file: DMat4) -> Skinning {
        let matrix = |joint: &Joint| {
            result_from_file * pose.file_from_node[joint.node] * joint.node_from_mesh
        };
        Skinning {
            joints: self.joints.iter().map(|it| matrix(it).as_mat4()).collect(),
            weights: pose.weights,
        }
    }

    /// Where a vertex is, given its position in the mesh.
    pub fn posed(&self, skinning: &Skinning, vertex: usize, mut position: Vec3) -> Vec3 {
        let VertexRigging {
            joints,
            weights,
            further_pulls: [first, last],
            morph_offsets: [start, end],
        } = self.vertices[vertex];
        for morph in &self.morph_offsets[start as usize..end as usize] {
            position += morph.offset * skinning.weights[morph.weight as usize];
        }
        let pulled =
            |joint: usize, weight: f32| skinning.joints[joint].transform_point3(position) * weight;
        let strongest = joints.into_iter().zip(weights).take_while(|&(_, weight)| weight > 0.0);
        let further = self.further_pulls[first as usize..last as usize].iter();
        further
            .fold(strongest.map(|(joint, weight)| pulled(joint.into(), weight)).sum(), |sum, it| {
                sum + pulled(it.joint as usize, it.weight)
            })
    }

    /// Adds the vertices of one primitive.
    pub(super) fn add(
        &mut self,
        placed: &PlacedPrimitive,
        file: &GltfFile,
        hierarchy: &Hierarchy,
    ) -> Result<()> {
        let count = placed.vertex_count as usize;
        let first = self.vertices.len();
        match placed.skin(file) {
            Some(skin) => self.add_skinned(placed, skin, file)?,
            None => {
                let mut rigid = VertexRigging::zeroed();
                rigid.joints[0] = self.add_joint(placed.node, placed.node_from_mesh)?;
                rigid.weights[0] = 1.0;
                self.vertices.resize(first + count, rigid);
            }
        }

        let mut by_vertex = Vec::new();
        let targets = placed.primitive.targets.iter().flatten();
        for (target, weight) in targets.zip(hierarchy.nodes[placed.node].weights.clone()) {
            let Some(accessor) = target.positions else { continue };
            for (offset, vertex) in file.vectors(accessor)?.zip(0..count) {
                if offset != Vec3::ZERO {
                    by_vertex.push((vertex, MorphOffset { offset, weight: weight as u32 }));
                }
            }
            if self.morph_offsets.len() + by_vertex.len() > MAX_MORPH_OFFSETS {
                return Err(Problem::new(text!(
                    "its morph targets move more than {limit} vertices in all; export it with fewer",
                    limit = grouped(MAX_MORPH_OFFSETS as u64)
                )));
            }
        }
        by_vertex.sort_by_key(|&(vertex, _)| vertex);
        for run in by_vertex.chunk_by(|(a, _), (b, _)| a == b) {
            let start = self.morph_offsets.len() as u32;
            self.morph_offsets.extend(run.iter().map(|&(_, offset)| offset));
            self.vertices[first + run[0].0].morph_offsets =
                [start, self.morph_offsets.len() as u32];
        }
        Ok(())
    }

    fn add_skinned(
        &mut self,
        placed: &PlacedPrimitive,
        skin: Index<Skin>,
        file: &GltfFile,
    ) -> Result<()> {
        let first_joint = self.add_skin(skin, file)?;
        let joint_count = file.get(skin)?.joints.len();
        let missing = || damaged(text!("a vertex names a missing joint"));
        let mut sets = Vec::new();
        while let Some(joints) = placed.attribute(Semantic::Joints(sets.len() as u32))
            && let Some(weights) = placed.attribute(Semantic::Weights(sets.len() as u32))
        {
            if sets.len() == MAX_SETS {
                let advice = text!(
                    "has over {limit} joints on a vertex; export it with fewer",
                    limit = MAX_SETS * JOINTS_PER_SET
                );
                return Err(Problem::new(advice));
            }
            let joints = file.whole_numbers(joints, JOINTS_PER_SET)?;
            sets.push((joints, file.floats(weights, JOINTS_PER_SET)?));
        }
        let mut pulls = Vec::new();
        for vertex in 0..placed.vertex_count as usize {
            pulls.clear();
            let own = vertex * JOINTS_PER_SET..(vertex + 1) * JOINTS_PER_SET;
            for (joints, weights) in &sets {
                let (joints, weights) =
                    joints.get(own.clone()).zip(weights.get(own.clone())).ok_or_else(missing)?;
                pulls.extend(joints.iter().zip(weights).filter(|(_, weight)| **weight > 0.0));
            }
            pulls.sort_by(|(_, a), (_, b)| b.total_cmp(a));
            let total: f32 = pulls.iter().map(|(_, weight)| *weight).sum();
            let mut rigging = VertexRigging {
                further_pulls: [self.further_pulls.len() as u32; 2],
                ..Zeroable::zeroed()
            };
            for (place, &(&joint, weight)) in pulls.iter().enumerate() {
                let joint = Some(joint as usize)
                    .filter(|&joint| joint < joint_count)
                    .ok_or_else(missing)?;
                let (joint, weight) = ((first_joint + joint) as u16, weight / total);
                if place < JOINTS_PER_SET {
                    (rigging.joints[place], rigging.weights[place]) = (joint, weight);
                } else {
                    self.further_pulls.push(JointPull {
                        joint: joint.into(),
                        weight,
                        padding: [0; _],
                    });
                    rigging.further_pulls[1] += 1;
                }
            }
            self.vertices.push(rigging);
        }
        Ok(())
    }

    /// Returns the place of its first joint.
    fn add_skin(&mut self, index: Index<Skin>, file: &GltfFile) -> Result<usize> {
        if let Some(&first) = self.first_joints.get(&index.value()) {
            return Ok(first);
        }
        let skin = file.get(index)?;
        if skin.joints.len() > MAX_JOINTS {
            return Err(too_many_joints(skin.joints.len(), MAX_JOINTS));
        }
        let first = self.joints.len();
        let inverse_binds = skin
            .inverse_bind_matrices
            .map(|it| file.floats(it, 16))
            .transpose()?
            .unwrap_or_default();
        let mut inverse_binds = inverse_binds.as_chunks().0.iter().map(Mat4::from_cols_array);
        for &node in &skin.joints {
            file.get(node)?;
            self.add_joint(node.value(), inverse_binds.next().unwrap_or_default().as_dmat4())?;
        }
        self.first_joints.insert(index.value(), first);
        Ok(first)
    }

    fn add_joint(&mut self, node: usize, node_from_mesh: DMat4) -> Result<u16> {
        /// The skins and the attached meshes together, which keeps a crowd's joints in one texture.
        const MAX_IN_ALL: usize = 16 * MAX_JOINTS;
        if self.joints.len() == MAX_IN_ALL {
            return Err(too_many_joints(MAX_IN_ALL + 1, MAX_IN_ALL));
        }
        self.joints.push(Joint { node, node_from_mesh });
        Ok(self.joints.len() as u16 - 1)
    }
}

fn too_many_joints(count: usize, limit: usize) -> Problem {
    Problem::new(text!(
        "has {count} joints, and the limit is {limit}; export only those that move the mesh",
        count,
        limit
    ))
}
