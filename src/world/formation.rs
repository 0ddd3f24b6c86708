//! The scene's members and settings, to and from the runtime's formations.

use curtaincall_runtime::photo::{Middle, Position, arrange, rank_in_slot};
use glam::DVec2;

use super::Body;
use crate::base::rounding::to_decimals;
use crate::scene::{CustomPlace, FormationSettings, FormationShape, Member};

/// The members in the order in which places are handed out, from the middle outward.
pub fn ranked<'a>(
    members: &'a [Member],
    formation: &FormationSettings,
    mvp_uid: Option<i64>,
) -> Vec<&'a Member> {
    let order = Middle::from(formation.order);
    let mut ranked: Vec<_> = members.iter().collect();
    ranked.sort_by_key(|it| order.rank_key(Some(it.uid) == mvp_uid, it.body_type, it.role_id));
    ranked
}

/// The bodies come by rank, and the positions by slot.
pub fn arranged(formation: &FormationSettings, bodies: &[&Body]) -> Vec<Position> {
    arrange(&formation.into(), bodies).into_vec()
}

/// Makes these positions the `custom` shape's places for a party of their size.
pub fn place_by_hand(formation: &mut FormationSettings, positions: &[Position]) {
    let count = positions.len();
    let party_size = count as i64;
    formation.shape = FormationShape::Custom;
    formation.carry_over |= formation.places.is_empty();
    formation.places.retain(|place| place.party_size != party_size);
    for slot in 0..count {
        // Two rows hand the slots out in another order, so each member is found by rank.
        let rank = rank_in_slot(slot, count);
        if let Some(position) = positions.iter().find(|position| position.rank == rank) {
            let at = DVec2::new(position.right, position.back).map(|it| to_decimals(it, 1));
            let place = CustomPlace {
                party_size,
                slot: slot as i64,
                at,
                up: to_decimals(position.up, 1),
                turn: to_decimals(position.turn, 1),
            };
            formation.places.push(place);
        }
    }
    formation.places.sort_by_key(|place| (place.party_size, place.slot));
}
