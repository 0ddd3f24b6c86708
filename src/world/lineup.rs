//! Who stands where. Nothing here allocates, because a sweep lines up millions of parties.

use glam::DVec3;
use smallvec::SmallVec;

use super::{Body, Ground};
use crate::base::rotation::{Axes, Rotation};
use crate::scene::{Formation, MAX_MEMBERS, Member};

/// A body in its place.
#[derive(Clone, Copy, Debug)]
pub struct PlacedBody<'a> {
    pub rank: usize,
    pub body: &'a Body,
    pub feet: DVec3,
    /// Whether the ground ray hit anything.
    pub grounded: bool,
}

/// In slot order.
pub type PlacedBodies<'a> = SmallVec<[PlacedBody<'a>; MAX_MEMBERS]>;

/// Members from the middle of the row outward.
pub fn ranked(members: &[Member]) -> Vec<&Member> {
    let mut ranked: Vec<_> = members.iter().collect();
    ranked.sort_by_key(|member| (member.body_type, member.role_id));
    ranked
}

/// Even ranks fill the slots from the middle upward, and odd ranks the ones below it.
pub fn rank_in_slot(slot: usize, party_size: usize) -> usize {
    let middle = party_size / 2;
    if slot >= middle { 2 * (slot - middle) } else { 2 * (middle - slot) - 1 }
}

/// A formation on its ground, ready to line up any party.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub formation: Formation,
    pub axes: Axes,
    pub ground: Ground,
}

impl Row {
    pub fn new(formation: &Formation, ground: Ground) -> Self {
        Self {
            axes: Rotation::new(0.0, formation.yaw).axes(),
            formation: formation.clone(),
            ground,
        }
    }

    pub fn line_up<'a>(&self, ranked: &[&'a Body]) -> PlacedBodies<'a> {
        let count = ranked.len();
        let body_in = |slot| ranked[rank_in_slot(slot, count)];
        let step_to = |slot| body_in(slot - 1).radius + body_in(slot).radius + self.formation.space;
        let mut along = -(1..count).map(step_to).sum::<f64>() / 2.0;
        let mut figures = PlacedBodies::new();
        for slot in 0..count {
            let body = body_in(slot);
            if slot > 0 {
                along += step_to(slot);
            }
            let back = if slot == 0 || slot == count - 1 { body.radius } else { 0.0 };
            let spot = self.formation.origin + self.axes.right * along - self.axes.forward * back;
            let (feet, grounded) = self.stand(spot);
            figures.push(PlacedBody { rank: rank_in_slot(slot, count), body, feet, grounded });
        }
        figures
    }

    /// The two ends of the ground ray through a spot.
    pub fn ground_ray(&self, spot: DVec3) -> [DVec3; 2] {
        let start = spot.with_z(self.formation.origin.z + self.formation.trace_up);
        [start, start - DVec3::Z * self.formation.trace_down]
    }

    /// Where feet go at a spot, and whether its ray hit the ground.
    pub fn stand(&self, spot: DVec3) -> (DVec3, bool) {
        let [start, _] = self.ground_ray(spot);
        let drop = self.ground.cast(start, DVec3::NEG_Z, self.formation.trace_down);
        let z = drop.map_or(self.formation.origin.z, |drop| start.z - drop);
        (spot.with_z(z + self.formation.z_offset), drop.is_some())
    }
}
