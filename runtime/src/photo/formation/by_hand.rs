//! The places that were made by hand, for their own size of party and carried over to the others.

use glam::DVec4;

use super::{Formation, HandPlace, MAX_MEMBERS, PerMember, Position};

/// A slot that has no place stays where it is. Returns whether the places were another size's.
pub fn move_to_places(positions: &mut [Position], formation: &Formation) -> bool {
    let of_size = |size| formation.places.iter().filter(move |place| place.party_size == size);
    let count = positions.len();
    for place in of_size(count) {
        if let Some(position) = positions.get_mut(place.slot) {
            move_to(position, as_vector(place));
        }
    }
    if !formation.carry_over || of_size(count).next().is_some() {
        return false;
    }
    let whole_sizes = (2..=MAX_MEMBERS).rev().filter(|&size| of_size(size).count() == size);
    let Some(nearest) = whole_sizes.min_by_key(|size| size.abs_diff(count)) else { return false };
    let mut line: PerMember<_> = of_size(nearest).map(as_vector).collect();
    line.sort_by(|a, b| a.x.total_cmp(&b.x));

    // The places make a line from left to right. The party stands along it a place apart, from its
    // middle outward, and carries on straight past its ends.
    for (slot, position) in positions.iter_mut().enumerate() {
        let along = slot as f64 + (nearest as f64 - count as f64) / 2.0;
        let before = (along.max(0.0) as usize).min(nearest - 2);
        move_to(position, line[before].lerp(line[before + 1], along - before as f64));
    }
    true
}

fn as_vector(place: &HandPlace) -> DVec4 {
    DVec4::new(place.at[0], place.at[1], place.up, place.turn)
}

fn move_to(position: &mut Position, place: DVec4) {
    let [right, back, up, turn] = place.to_array();
    *position = Position {
        rank: position.rank,
        right,
        back,
        up: up.max(0.0),
        turn: turn.clamp(-90.0, 90.0),
    };
}
