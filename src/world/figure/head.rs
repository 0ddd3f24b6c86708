//! Finds a figure's head, so that its face can follow it.

use glam::{DMat4, DVec3, Vec3};

use super::{ClipTime, Figure};
use crate::world::Bounds;

/// A ball around a head.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    pub centre: DVec3,
    pub radius: f64,
}

impl Figure {
    /// The highest joint whose name ends in the word head, as `head`, `Bip001 Head` and `mixamorig:Head` do.
    pub(super) fn head_node(&self) -> Option<usize> {
        let hierarchy = &self.file.hierarchy;
        let is_head = |&node: &usize| {
            let name = hierarchy.nodes[node].name.to_lowercase();
            let mut words = name.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
            let is_side = |word: &&str| ["x", "m", "c", "jnt", "joint", "bone"].contains(word);
            words
                .rfind(|word| !is_side(word))
                .is_some_and(|word| ["head", "头", "頭"].contains(&word))
        };
        // A skinned mesh may be called Head too, but nothing hangs from it.
        let moving = self.file.rig.joints.iter().flat_map(|joint| hierarchy.lineage(joint.node));
        let is_skin_joint = |node: usize| self.file.mesh.parts.iter().all(|part| part.node != node);
        moving
            .filter(is_head)
            .min_by_key(|&node| (!is_skin_joint(node), hierarchy.lineage(node).count()))
    }

    pub(super) fn body_from_node(&self, node: usize, at: ClipTime) -> DMat4 {
        self.body_from_file * self.node_pose(at).file_from_node[node]
    }

    /// The joint itself is in the neck, so the head is measured by the vertices that follow it.
    /// Hair and hats that have joints of their own are left out, unless there is nothing else.
    pub(super) fn head(
        &self,
        node: usize,
        at: ClipTime,
        vertices: &[u32],
        positions: &[Vec3],
    ) -> Head {
        let rig = &self.file.rig;
        let is_below = self.file.hierarchy.with_descendants(|it| it == node);
        let around = |follows: &dyn Fn(usize) -> bool| {
            let leader =
                |vertex: u32| rig.joints[usize::from(rig.vertices[vertex as usize].joints[0])].node;
            let own = vertices.iter().filter(|&&vertex| follows(leader(vertex)));
            own.map(|&vertex| Bounds::at(positions[vertex as usize].as_dvec3()))
                .reduce(Bounds::union)
        };
        let joint = || Bounds::at(self.body_from_node(node, at).w_axis.truncate());
        let bounds =
            around(&|it| it == node).or_else(|| around(&|it| is_below[it])).unwrap_or_else(joint);
        Head { centre: bounds.centre(), radius: bounds.extent().max_element() }
    }
}
