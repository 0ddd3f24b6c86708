//! Who stands where, as seen from above. A formation knows nothing of the ground or the camera.
//!
//! Nothing here allocates for a party, because a sweep arranges millions of them.

mod by_hand;
mod settings;
mod shapes;
mod slots;

use glam::DVec2;
pub use settings::{ArcBend, Formation, HandPlace, Layout, Middle};
pub use slots::{MAX_MEMBERS, PerMember, Position, rank_in_slot};

use super::{Physique, Station};

/// Places by hand make a front and a back row once they differ in depth by this much, in cm.
const LEAST_ROW_DEPTH_CM: f64 = 50.0;

/// Gives each member a position. The bodies come by rank, and the positions by slot.
pub fn arrange(formation: &Formation, bodies: &[&impl Physique]) -> PerMember<Position> {
    let mut positions = match formation.shape {
        Layout::Row | Layout::Custom => shapes::row(formation, bodies),
        Layout::V => shapes::v(formation, bodies),
        Layout::Arc => shapes::arc(formation, bodies),
        Layout::TwoRows => shapes::two_rows(formation, bodies),
    };
    if formation.order == Middle::MvpFirst
        && let Some(mvp) = positions.iter_mut().find(|position| position.rank == 0)
    {
        mvp.back -= formation.mvp_step;
    }
    // The game's row keeps everyone apart by its width alone.
    if !matches!(formation.shape, Layout::Row | Layout::Custom) {
        spread_until_clear(&mut positions, formation, bodies);
    }
    raise(&mut positions, formation);
    // Places that were made for other bodies may be too tight for these.
    if formation.shape == Layout::Custom && by_hand::move_to_places(&mut positions, formation) {
        spread_until_clear(&mut positions, formation, bodies);
    }
    positions
}

fn raise(positions: &mut [Position], formation: &Formation) {
    let [foremost, _] = extremes(positions, |it| it.back);
    for position in positions {
        let is_featured = position.rank == 0 && formation.order == Middle::MvpFirst;
        position.up = formation.rise * (position.back - foremost)
            + if is_featured { formation.mvp_rise } else { 0.0 };
    }
}

/// The row that a slot is in, if the party stands in two.
pub(super) fn row_of(
    formation: &Formation,
    positions: &[Position],
    slot: usize,
) -> Option<Station> {
    let is_in_front = match formation.shape {
        Layout::TwoRows if positions.len() >= formation.two_rows_from => shapes::is_in_front(slot),
        Layout::Custom => {
            let [foremost, rearmost] = extremes(positions, |it| it.back);
            (rearmost - foremost >= LEAST_ROW_DEPTH_CM)
                .then(|| positions[slot].back < foremost.midpoint(rearmost))?
        }
        _ => return None,
    };
    Some(if is_in_front { Station::Front } else { Station::Back })
}

pub(super) fn is_at_an_end(positions: &[Position], slot: usize) -> bool {
    positions.len() > 1 && extremes(positions, |it| it.right).contains(&positions[slot].right)
}

/// The least and the greatest.
fn extremes(positions: &[Position], measure: impl Fn(&Position) -> f64) -> [f64; 2] {
    positions
        .iter()
        .map(measure)
        .fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], it| [least.min(it), most.max(it)])
}

/// Enlarges the whole layout until no two capsules overlap, unless the spacing asks for overlap.
///
/// A shape only spaces neighbours. Where it bends, two large members can still meet around a small
/// one, and the MVP can step into somebody.
fn spread_until_clear(
    positions: &mut [Position],
    formation: &Formation,
    bodies: &[&impl Physique],
) {
    if formation.space < 0.0 {
        return;
    }
    let mut scale_squared: f64 = 1.0;
    for (slot, a) in positions.iter().enumerate() {
        for b in &positions[..slot] {
            let apart = DVec2::new(a.right - b.right, a.back - b.back);
            let touching = bodies[a.rank].radius() + bodies[b.rank].radius();
            // No enlarging parts two who are on one spot, and the checks then say that they clip.
            if apart != DVec2::ZERO {
                scale_squared = scale_squared.max(touching * touching / apart.length_squared());
            }
        }
    }
    let scale = scale_squared.sqrt();
    for position in positions {
        position.right *= scale;
        position.back *= scale;
    }
}
