//! The terms that every formation is laid out in.

use smallvec::SmallVec;

pub const MAX_MEMBERS: usize = 8;

/// One value for each member of a party, kept on the stack.
pub type PerMember<T> = SmallVec<[T; MAX_MEMBERS]>;

/// Where a formation puts one member, in cm from its base point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// Whose it is: their place in the party, once that is ranked.
    pub rank: usize,
    pub right: f64,
    pub back: f64,
    /// The height of the riser that they stand on.
    pub up: f64,
    /// How far they turn from the way that the formation faces, in degrees.
    pub turn: f64,
}

/// Even ranks fill the slots from the middle upward, and odd ranks the ones below it.
#[inline]
pub fn rank_in_slot(slot: usize, party_size: usize) -> usize {
    let middle = party_size / 2;
    if slot >= middle { 2 * (slot - middle) } else { 2 * (middle - slot) - 1 }
}
