//! A glTF file's tree of nodes, and where a clip puts each of them.

use std::collections::HashSet;
use std::ops::Range;

use glam::{DMat4, DQuat, DVec3, DVec4, Mat4, Quat, Vec3};
use gltf::json::Node;
use gltf::json::animation::Property;
use serde_json::Value;

use super::animation::Track;
use super::file::{GltfFile, damaged};
use crate::base::language::text;
use crate::base::problem::Result;

/// glTF is right-handed, in metres, with Y up. Unreal's own exporter swaps Y and Z like this.
pub const UNREAL_FROM_GLTF: DMat4 = DMat4::from_cols(
    DVec4::new(100.0, 0.0, 0.0, 0.0),
    DVec4::new(0.0, 0.0, 100.0, 0.0),
    DVec4::new(0.0, 100.0, 0.0, 0.0),
    DVec4::W,
);

#[derive(Clone, Copy)]
pub struct NodeTransform {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

pub struct HierarchyNode {
    /// A node that has none is named after its mesh, or else by its number.
    pub name: String,
    pub parent: Option<usize>,
    /// What a VRM file says that it is, such as `leftUpperArm`.
    pub body_part: Option<String>,
    /// It is false too for one that the file hides.
    pub is_in_scene: bool,
    /// Its morph targets' places among [`NodePose::weights`].
    pub weights: Range<usize>,
    /// A matrix can shear, which the parts of a transform cannot hold.
    parent_from_node: DMat4,
    pub at_rest: NodeTransform,
}

pub struct Hierarchy {
    pub nodes: Vec<HierarchyNode>,
    /// Every node, each after its parent.
    pub order: Vec<usize>,
    weights_at_rest: Vec<f32>,
}

/// In glTF's axes and units.
pub struct NodePose {
    pub file_from_node: Vec<DMat4>,
    pub weights: Vec<f32>,
}

impl Hierarchy {
    pub(super) fn read(file: &GltfFile) -> Result<Self> {
        let root = &file.root;
        let mut hierarchy =
            Self { nodes: Vec::new(), order: Vec::new(), weights_at_rest: Vec::new() };
        for node in &root.nodes {
            hierarchy.add_node(node, file)?;
        }
        let Self { nodes, order, .. } = &mut hierarchy;
        let tangled =
            |node: usize| damaged(text!("node {node} has two parents, or is its own", node));
        for (parent, node) in root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                file.get(child)?;
                if nodes[child.value()].parent.replace(parent).is_some() {
                    return Err(tangled(child.value()));
                }
            }
        }

        let chosen = root.scene.and_then(|scene| root.get(scene));
        let scene = chosen.into_iter().chain(&root.scenes).find(|scene| !scene.nodes.is_empty());
        for &node in scene.iter().flat_map(|scene| &scene.nodes) {
            file.get(node)?;
            nodes[node.value()].is_in_scene = true;
        }
        let mut pending: Vec<_> =
            (0..nodes.len()).filter(|&it| nodes[it].parent.is_none()).collect();
        while let Some(index) = pending.pop() {
            let inherits = nodes[index].parent.map_or(scene.is_none(), |it| nodes[it].is_in_scene);
            nodes[index].is_in_scene |= inherits;
            order.push(index);
            pending.extend(root.nodes[index].children.iter().flatten().map(|child| child.value()));
        }
        if order.len() < nodes.len() {
            let reached: HashSet<_> = order.iter().collect();
            return Err(tangled((0..).find(|index| !reached.contains(index)).unwrap_or(0)));
        }
        let is_hidden = hierarchy.with_descendants(|node| {
            file.node_extensions
                .get(node)
                .is_some_and(|it| it["KHR_node_visibility"]["visible"] == false)
        });
        hierarchy
            .nodes
            .iter_mut()
            .zip(is_hidden)
            .for_each(|(node, is_hidden)| node.is_in_scene &= !is_hidden);
        hierarchy.name_body_parts(&file.extensions);
        Ok(hierarchy)
    }

    /// The first version of VRM has a list of them, and the second a table.
    fn name_body_parts(&mut self, extensions: &Value) {
        let listed = extensions["VRM"]["humanoid"]["humanBones"].as_array().into_iter().flatten();
        let tabled =
            extensions["VRMC_vrm"]["humanoid"]["humanBones"].as_object().into_iter().flatten();
        for (part, bone) in listed
            .map(|it| (it["bone"].as_str(), it))
            .chain(tabled.map(|(part, it)| (Some(&**part), it)))
        {
            if let Some(node) =
                bone["node"].as_u64().and_then(|node| self.nodes.get_mut(node as usize))
            {
                node.body_part = part.map(String::from);
            }
        }
    }

    fn add_node(&mut self, node: &Node, file: &GltfFile) -> Result<()> {
        let mesh = node.mesh.map(|mesh| file.get(mesh)).transpose()?;
        let primitives = mesh.iter().flat_map(|mesh| &mesh.primitives);
        let target_count =
            primitives.map(|it| it.targets.as_ref().map_or(0, Vec::len)).max().unwrap_or(0);
        let weights = self.weights_at_rest.len()..self.weights_at_rest.len() + target_count;
        let given = node.weights.as_ref().or(mesh.and_then(|mesh| mesh.weights.as_ref()));
        self.weights_at_rest.extend(given.into_iter().flatten());
        self.weights_at_rest.resize(weights.end, 0.0);

        let matrix = node.matrix.map(|matrix| Mat4::from_cols_array(&matrix).as_dmat4());
        let at_rest = match matrix.filter(|matrix| matrix.determinant() != 0.0) {
            Some(matrix) => {
                let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
                NodeTransform { translation, rotation, scale }
            }
            None => NodeTransform {
                translation: node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
                rotation: node
                    .rotation
                    .map_or(Quat::IDENTITY, |it| Quat::from_array(it.0))
                    .as_dquat(),
                scale: node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            },
        };
        let names = [&node.name].into_iter().chain(mesh.map(|mesh| &mesh.name)).flatten();
        let name = names.map(|name| name.trim()).find(|name| !name.is_empty());
        self.nodes.push(HierarchyNode {
            name: name.map_or_else(|| format!("Node_{}", self.nodes.len()), String::from),
            parent: None,
            body_part: None,
            is_in_scene: false,
            weights,
            parent_from_node: matrix.unwrap_or(at_rest.matrix()),
            at_rest,
        });
        Ok(())
    }

    /// With no tracks, it is the file's own pose.
    pub fn pose(&self, tracks: &[Track], secs: f64) -> NodePose {
        let mut weights = self.weights_at_rest.clone();
        let mut animated = vec![None; self.nodes.len()];
        for track in tracks {
            let node = &self.nodes[track.node];
            let value = track.value_at(secs);
            if track.property == Property::MorphTargetWeights {
                weights[node.weights.clone()]
                    .iter_mut()
                    .zip(value)
                    .for_each(|(it, new)| *it = new as f32);
                continue;
            }
            let transform: &mut NodeTransform = animated[track.node].get_or_insert(node.at_rest);
            match track.property {
                Property::Translation => transform.translation = DVec3::from_slice(&value),
                Property::Rotation => transform.rotation = DQuat::from_slice(&value),
                _ => transform.scale = DVec3::from_slice(&value),
            }
        }
        let mut file_from_node = vec![DMat4::IDENTITY; self.nodes.len()];
        for &index in &self.order {
            let node = &self.nodes[index];
            let local = animated[index].map_or(node.parent_from_node, NodeTransform::matrix);
            file_from_node[index] =
                node.parent.map_or(local, |parent| file_from_node[parent] * local);
        }
        NodePose { file_from_node, weights }
    }

    /// For each node, whether it or any node above it is chosen.
    pub fn with_descendants(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut flags = vec![false; self.nodes.len()];
        for &index in &self.order {
            flags[index] =
                self.nodes[index].parent.is_some_and(|parent| flags[parent]) || is_chosen(index);
        }
        flags
    }

    /// The node, then its parent, and so on up to the root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&child| self.nodes[child].parent)
    }
}

impl NodeTransform {
    fn matrix(self) -> DMat4 {
        let rotation = DQuat::from_vec4(DVec4::from(self.rotation).normalize_or(DVec4::W));
        DMat4::from_scale_rotation_translation(self.scale, rotation, self.translation)
    }
}
