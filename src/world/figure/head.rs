//! Measures a figure's head, so that its face can follow it.

use glam::{DVec3, Vec3};

use super::{ClipTime, Figure};
use crate::world::Bounds;

/// A ball around a head.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    pub centre: DVec3,
    pub radius: f64,
}

impl Figure {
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
        let joint = || Bounds::at(self.body_from_nodes(at)[node].w_axis.truncate());
        let bounds =
            around(&|it| it == node).or_else(|| around(&|it| is_below[it])).unwrap_or_else(joint);
        Head { centre: bounds.centre(), radius: bounds.extent().max_element() }
    }
}
