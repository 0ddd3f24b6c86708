//! Who stands where, as seen from above. A formation knows nothing of the ground or the camera.
//!
//! Nothing here allocates for a party, because a sweep arranges millions of them.

mod shapes;
mod slots;

use glam::DVec2;
pub use slots::{PerMember, Position, rank_in_slot};

use crate::scene::{CustomPlace, FormationOrder, FormationSettings, FormationShape, Member};
use crate::world::Body;

/// The members in the order in which places are handed out, from the middle outward.
pub fn ranked<'a>(
    members: &'a [Member],
    formation: &FormationSettings,
    mvp_uid: Option<i64>,
) -> Vec<&'a Member> {
    let first_uid = mvp_uid.filter(|_| formation.order == FormationOrder::MvpFirst);
    let mut ranked: Vec<_> = members.iter().collect();
    ranked.sort_by_key(|member| (Some(member.uid) != first_uid, member.body_type, member.role_id));
    ranked
}

/// Gives each member a position. The bodies come by rank, and the positions by slot.
pub fn arrange(formation: &FormationSettings, bodies: &[&Body]) -> PerMember<Position> {
    let mut positions = match formation.shape {
        FormationShape::Row | FormationShape::Custom => shapes::row(formation, bodies),
        FormationShape::V => shapes::v(formation, bodies),
        FormationShape::Arc => shapes::arc(formation, bodies),
        FormationShape::TwoRows => shapes::two_rows(formation, bodies),
    };
    if formation.order == FormationOrder::MvpFirst
        && let Some(mvp) = positions.iter_mut().find(|position| position.rank == 0)
    {
        mvp.back -= formation.mvp_step;
    }
    match formation.shape {
        // The game's row keeps everyone apart by its width alone.
        FormationShape::Row => {}
        FormationShape::Custom => move_to_custom_places(&mut positions, formation),
        _ => spread_until_clear(&mut positions, formation, bodies),
    }
    positions
}

/// Makes these positions the `custom` shape's places for a party of their size.
pub fn place_by_hand(formation: &mut FormationSettings, positions: &[Position]) {
    let count = positions.len();
    let party_size = count as i64;
    formation.shape = FormationShape::Custom;
    formation.places.retain(|place| place.party_size != party_size);
    for slot in 0..count {
        // Two rows hand the slots out in another order, so each member is found by rank.
        let rank = rank_in_slot(slot, count);
        if let Some(position) = positions.iter().find(|position| position.rank == rank) {
            // Adding zero turns -0 into 0.
            let at = (DVec2::new(position.right, position.back) * 10.0).round() / 10.0 + 0.0;
            let place = CustomPlace { party_size, slot: slot as i64, at, turn: position.turn };
            formation.places.push(place);
        }
    }
    formation.places.sort_by_key(|place| (place.party_size, place.slot));
}

fn move_to_custom_places(positions: &mut [Position], formation: &FormationSettings) {
    let party_size = positions.len() as i64;
    for place in formation.places.iter().filter(|place| place.party_size == party_size) {
        if let Some(position) = positions.get_mut(place.slot as usize) {
            *position =
                Position { right: place.at.x, back: place.at.y, turn: place.turn, ..*position };
        }
    }
}

/// Enlarges the whole layout until no two capsules overlap, unless the spacing asks for overlap.
///
/// A shape only spaces neighbours. Where it bends, two large members can still meet around a small
/// one, and the MVP can step into somebody.
fn spread_until_clear(positions: &mut [Position], formation: &FormationSettings, bodies: &[&Body]) {
    if formation.space < 0.0 {
        return;
    }
    let mut scale_squared: f64 = 1.0;
    for (slot, a) in positions.iter().enumerate() {
        for b in &positions[..slot] {
            let apart = DVec2::new(a.right - b.right, a.back - b.back);
            let touching = bodies[a.rank].radius + bodies[b.rank].radius;
            scale_squared = scale_squared.max(touching * touching / apart.length_squared());
        }
    }
    let scale = scale_squared.sqrt();
    for position in positions {
        position.right *= scale;
        position.back *= scale;
    }
}
