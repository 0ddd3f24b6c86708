//! The computed shapes. Each takes the members' bodies by rank, and gives their positions by slot.

use super::{PerMember, Position, rank_in_slot};
use crate::photo::{ArcBend, Formation, Physique};

/// The game's formation: a row around the base point, whose two ends step back by their radius.
pub fn row(formation: &Formation, bodies: &[&impl Physique]) -> PerMember<Position> {
    let mut positions = straight_line(formation, bodies);
    let last_slot = bodies.len().saturating_sub(1);
    for (slot, position) in positions.iter_mut().enumerate() {
        if slot == 0 || slot == last_slot {
            position.back = bodies[position.rank].radius();
        }
    }
    positions
}

/// Each member steps back in proportion to their distance from the middle.
pub fn v(formation: &Formation, bodies: &[&impl Physique]) -> PerMember<Position> {
    let mut positions = straight_line(formation, bodies);
    for position in &mut positions {
        position.back = formation.v_depth * position.right.abs();
    }
    positions
}

/// The line bent along a circle through the base point, with neighbours as far apart as before.
pub fn arc(formation: &Formation, bodies: &[&impl Physique]) -> PerMember<Position> {
    let mut positions = straight_line(formation, bodies);
    let chords: PerMember<_> =
        positions.windows(2).map(|pair| pair[1].right - pair[0].right).collect();
    // Chords that add up to no more than the diameter cannot span more than half the circle.
    let radius =
        formation.arc_radius.max(chords.iter().map(|chord| chord.abs()).sum::<f64>() / 2.0);
    let steps: PerMember<_> =
        chords.iter().map(|chord| 2.0 * (chord / (2.0 * radius)).asin()).collect();
    let backward = match formation.arc_wraps {
        ArcBend::Toward => -1.0,
        ArcBend::Away => 1.0,
    };

    let mut angle = -steps.iter().sum::<f64>() / 2.0;
    for (slot, position) in positions.iter_mut().enumerate() {
        let (sin, cos) = angle.sin_cos();
        position.right = radius * sin;
        position.back = backward * radius * (1.0 - cos);
        angle += steps.get(slot).unwrap_or(&0.0);
    }
    positions
}

/// The shorter half stands in front. The slots alternate between the rows, so that each member of
/// the back row looks through a gap.
pub fn two_rows(formation: &Formation, bodies: &[&impl Physique]) -> PerMember<Position> {
    if bodies.len() < formation.two_rows_from {
        return row(formation, bodies);
    }
    let ranks = alternating_ranks(bodies);
    let radius_in = |slot: usize| bodies[ranks[slot]].radius();
    let clearance = |a, b| radius_in(a) + radius_in(b) + formation.space;

    let mut rights = PerMember::from_elem(0.0, ranks.len());
    for slot in 1..ranks.len() {
        let (front, back) = if is_in_front(slot) { (slot, slot - 1) } else { (slot - 1, slot) };
        rights[slot] =
            rights[slot - 1] + radius_in(front) + formation.row_opening * radius_in(back);
        if slot >= 2 {
            rights[slot] = rights[slot].max(rights[slot - 2] + clearance(slot, slot - 2));
        }
    }
    // The rows stand as close as the spacing allows, since depth lets perspective close the gaps.
    let mut depth_squared: f64 = 0.0;
    for slot in 1..ranks.len() {
        let across = rights[slot] - rights[slot - 1];
        depth_squared =
            depth_squared.max(clearance(slot, slot - 1).max(0.0).powi(2) - across.powi(2));
    }

    let middle = rights[ranks.len() - 1] / 2.0;
    let position = |slot| Position {
        rank: ranks[slot],
        right: rights[slot] - middle,
        back: if is_in_front(slot) { 0.0 } else { depth_squared.sqrt() + formation.row_depth },
        up: 0.0,
        turn: 0.0,
    };
    (0..ranks.len()).map(position).collect()
}

pub fn is_in_front(slot: usize) -> bool {
    slot % 2 == 1
}

/// The rank in each slot of two rows. Within each row, lower ranks stand nearer the middle.
fn alternating_ranks(bodies: &[&impl Physique]) -> PerMember<usize> {
    let count = bodies.len();
    let mut by_height: PerMember<_> = (0..count).collect();
    by_height.sort_by(|&a, &b| bodies[a].height().total_cmp(&bodies[b].height()));
    let (front, back) = by_height.split_at_mut(count / 2);
    front.sort_unstable();
    back.sort_unstable();

    // Taking the slots from the middle outward hands each row's ranks out in that order.
    let mut slots: PerMember<_> = (0..count).collect();
    slots.sort_unstable_by_key(|&slot| rank_in_slot(slot, count));
    let front_slots = slots.iter().filter(|&&slot| is_in_front(slot));
    let back_slots = slots.iter().filter(|&&slot| !is_in_front(slot));
    let mut ranks = PerMember::from_elem(0, count);
    for (&slot, &rank) in front_slots.chain(back_slots).zip(&by_height) {
        ranks[slot] = rank;
    }
    ranks
}

/// Everyone side by side, with the two ends equally far from the base point.
fn straight_line(formation: &Formation, bodies: &[&impl Physique]) -> PerMember<Position> {
    let count = bodies.len();
    let radius_in = |slot| bodies[rank_in_slot(slot, count)].radius();
    let step_to = |slot| radius_in(slot - 1) + radius_in(slot) + formation.space;

    let mut right = -(1..count).map(step_to).sum::<f64>() / 2.0;
    let mut positions = PerMember::new();
    for slot in 0..count {
        if slot > 0 {
            right += step_to(slot);
        }
        positions.push(Position {
            rank: rank_in_slot(slot, count),
            right,
            back: 0.0,
            up: 0.0,
            turn: 0.0,
        });
    }
    positions
}
