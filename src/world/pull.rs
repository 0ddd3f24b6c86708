//! Stretching a whole formation by dragging one of its slots.

use super::{Position, place_by_hand};
use crate::base::rounding::to_decimals;
use crate::scene::{ArcWraps, FormationOrder, FormationSettings, FormationShape};

/// A way in which a whole formation can be stretched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pull {
    Width,
    Depth,
    Height,
}

impl Pull {
    /// The slot that is taken hold of. There is none if this party has nothing to pull that way.
    pub fn slot(self, formation: &FormationSettings, positions: &[Position]) -> Option<usize> {
        let slots = 0..positions.len();
        let furthest = |measure: fn(&Position) -> f64| {
            slots.clone().max_by(|&a, &b| measure(&positions[a]).total_cmp(&measure(&positions[b])))
        };
        match self {
            _ if positions.len() < 2 => None,
            Self::Width => furthest(|it| it.right),
            Self::Depth if stands_in_two_rows(formation, positions) => Some(0),
            Self::Depth => furthest(|it| -it.right).filter(|_| positions.len() > 2),
            Self::Height if lifts_the_mvp(formation) => {
                positions.iter().position(|it| it.rank == 0)
            }
            Self::Height => {
                furthest(|it| it.back).filter(|&slot| behind_foremost(positions, slot) >= 1.0)
            }
        }
    }

    /// Changes the settings that gave these positions, so that the slot in hand goes about this far
    /// to the right, back or up.
    pub fn apply(self, formation: &mut FormationSettings, positions: &[Position], cm: f64) {
        let Some(slot) = self.slot(formation, positions) else { return };
        let held = positions[slot];
        let (aside, behind) =
            (held.right.abs().max(1.0), behind_foremost(positions, slot).max(1.0));
        let hundredths = |value: f64| to_decimals(value, 2);
        if formation.shape == FormationShape::Custom {
            let mut pulled = positions.to_vec();
            for (slot, it) in pulled.iter_mut().enumerate() {
                match self {
                    Self::Width => it.right *= (1.0 + cm / aside).clamp(0.1, 10.0),
                    Self::Depth => it.back += cm * it.right.abs() / aside,
                    Self::Height => {
                        it.up = (it.up + cm * behind_foremost(positions, slot) / behind).max(0.0)
                    }
                }
            }
            return place_by_hand(formation, &pulled);
        }
        match self {
            Self::Width => {
                let gaps_to_the_end = (positions.len() - 1) as f64 / 2.0;
                formation.space =
                    (formation.space + cm / gaps_to_the_end).round().max(formation.space.min(0.0));
            }
            Self::Depth if stands_in_two_rows(formation, positions) => {
                formation.row_depth = (formation.row_depth + cm).round().max(0.0)
            }
            Self::Depth if formation.shape == FormationShape::Arc => {
                // This is the radius of the circle through the base point and the slot in hand.
                let back = held.back + cm;
                formation.arc_wraps = if back < 0.0 { ArcWraps::Toward } else { ArcWraps::Away };
                formation.arc_radius = ((aside * aside + back * back)
                    / (2.0 * back.abs().max(1.0)))
                .round()
                .clamp(1.0, 1e6);
            }
            Self::Depth => {
                formation.shape = FormationShape::V;
                formation.v_depth = hundredths((held.back + cm) / aside).clamp(-5.0, 5.0);
            }
            Self::Height if lifts_the_mvp(formation) => {
                formation.mvp_rise = (formation.mvp_rise + cm).round().clamp(0.0, 1e3)
            }
            Self::Height => {
                formation.rise = hundredths(formation.rise + cm / behind).clamp(0.0, 5.0)
            }
        }
    }
}

fn stands_in_two_rows(formation: &FormationSettings, positions: &[Position]) -> bool {
    formation.shape == FormationShape::TwoRows && positions.len() as i64 >= formation.two_rows_from
}

/// A row has too little depth to rise with, and a podium has been asked for already.
fn lifts_the_mvp(formation: &FormationSettings) -> bool {
    let suits = formation.shape == FormationShape::Row
        || (formation.mvp_rise > 0.0 && formation.rise == 0.0);
    formation.order == FormationOrder::MvpFirst
        && formation.shape != FormationShape::Custom
        && suits
}

fn behind_foremost(positions: &[Position], slot: usize) -> f64 {
    positions.iter().map(|other| positions[slot].back - other.back).fold(0.0, f64::max)
}
