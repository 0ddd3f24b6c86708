//! Who stands where, as seen from above. A formation knows nothing of the ground or the camera.
//!
//! Nothing here allocates for a party, because a sweep arranges millions of them.

use smallvec::SmallVec;

use crate::scene::{FormationSettings, MAX_MEMBERS, Member};

/// One value for each member of a party, kept on the stack.
pub type PerMember<T> = SmallVec<[T; MAX_MEMBERS]>;

/// Where a formation puts one member, in cm from its base point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// Whose it is: their place in the [`ranked`] party.
    pub rank: usize,
    pub right: f64,
    pub back: f64,
    /// How far they turn from the way that the formation faces, in degrees.
    pub turn: f64,
}

/// The members in the order in which the game hands out places, from the middle outward.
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

/// Gives a position to each of a party's radii. They come by rank, and the positions by slot.
///
/// This is the game's one formation: a row around the base point, whose two ends step back.
pub fn arrange(formation: &FormationSettings, radii: &[f64]) -> PerMember<Position> {
    let count = radii.len();
    let radius_in = |slot| radii[rank_in_slot(slot, count)];
    let step_to = |slot| radius_in(slot - 1) + radius_in(slot) + formation.space;

    let mut right = -(1..count).map(step_to).sum::<f64>() / 2.0;
    let mut positions = PerMember::new();
    for slot in 0..count {
        if slot > 0 {
            right += step_to(slot);
        }
        let is_at_an_end = slot == 0 || slot == count - 1;
        let back = if is_at_an_end { radius_in(slot) } else { 0.0 };
        positions.push(Position { rank: rank_in_slot(slot, count), right, back, turn: 0.0 });
    }
    positions
}
