//! The larger radii that keep a role's arms and weapons out of its neighbours.
//!
//! The game spaces its row by each body type's radius, and knows nothing of the pose.

use std::collections::BTreeMap;

use glam::DVec3;

use super::SettingChange;
use crate::analysis::framing::flaws::{ClippingJudge, When};
use crate::analysis::framing::{ClashMemory, PlayerType, SweepInputs};
use crate::base::language::Text;
use crate::scene::{BodyType, FormationShape, SettingType, Value};
use crate::world::{Body, Neighbour};

/// A role, or a body type with a model, that needs more room than it has. Lengths are in cm.
#[derive(Clone, Debug, PartialEq)]
pub struct NeededRadius {
    pub title: Text,
    pub role_id: Option<i64>,
    /// It is `None` for whoever has the default body.
    pub body_type: Option<i64>,
    /// How far their pose gets from their feet, on the side where that is furthest.
    pub reach: f64,
    pub from: f64,
    pub to: f64,
}

impl NeededRadius {
    /// Of two neighbours who clash, the one who reaches further past their radius is given the room.
    pub(super) fn all_in(inputs: &SweepInputs) -> Vec<Self> {
        if inputs.formation.shape == FormationShape::Custom {
            return Vec::new();
        }
        let players = inputs.player_types();
        let space = inputs.formation.space.max(0.0);
        let memory = ClashMemory::default();
        let judge = ClippingJudge {
            ground: &inputs.site.ground,
            limits: &inputs.rules.limits,
            when: When::Throughout(&memory),
        };
        // The two ends of the game's row step back by their radius.
        let clashes = |left: &Body, right: &Body| {
            [0.0, left.radius, -right.radius].into_iter().any(|ahead| {
                let offset = DVec3::new(ahead, left.radius + space + right.radius, 0.0);
                judge.with_neighbour(left, Neighbour { body: right, offset, turn: 0.0 }).is_some()
            })
        };

        let mut radii: Vec<_> = players.iter().map(|player| player.body.radius).collect();
        let posed = |(place, player): (usize, &PlayerType)| {
            player.body.repertoire(0.0).iter().map(|body| (place, body.clone())).collect::<Vec<_>>()
        };
        let bodies: Vec<_> = players.iter().enumerate().flat_map(posed).collect();
        let pairs = || bodies.iter().flat_map(|left| bodies.iter().map(move |right| (left, right)));
        let twins = pairs().filter(|(left, right)| left.0 == right.0);
        for (&(left, ref left_body), &(right, ref right_body)) in twins.chain(pairs()) {
            let past = [
                left_body.swept_bounds().max.y - radii[left],
                -right_body.swept_bounds().min.y - radii[right],
            ];
            let lacking = past[0] + past[1] - space;
            if lacking > 0.0 && clashes(left_body, right_body) {
                let place = if past[0] >= past[1] { left } else { right };
                radii[place] += if left == right { lacking / 2.0 } else { lacking };
            }
        }
        let grown =
            players.iter().zip(radii).filter(|(player, radius)| *radius > player.body.radius);
        grown.map(|(player, radius)| Self::new(player, radius.ceil())).collect()
    }

    fn new(player: &PlayerType, to: f64) -> Self {
        Self {
            title: player.title.clone(),
            role_id: player.role_id,
            body_type: player.listed_body_type(),
            reach: player.body.sideways_reach(),
            from: player.body.radius,
            to,
        }
    }

    /// For each body type, the need of its role that has the greatest.
    pub(super) fn by_body_type(all: &[Self]) -> BTreeMap<Option<i64>, &Self> {
        let mut greatest = BTreeMap::new();
        for needed in all {
            let kept: &mut &Self = greatest.entry(needed.body_type).or_insert(needed);
            if needed.to > kept.to {
                *kept = needed;
            }
        }
        greatest
    }

    /// `own_types` are those that the scene lists. One that only its table has gets an entry.
    pub(super) fn changes(all: &[Self], own_types: &[BodyType]) -> Vec<SettingChange> {
        let mut changes = Vec::new();
        let mut added = own_types.len()..;
        for (body_type, needed) in Self::by_body_type(all) {
            let key = body_type.map_or("formation.default_radius".into(), |id| {
                let index = own_types.iter().position(|own| own.id == id).unwrap_or_else(|| {
                    let index = added.next().expect("the range has no end");
                    changes.push(SettingChange {
                        key: format!("body_type.{index}.id"),
                        from: Value::Unset,
                        to: id.to_value(),
                    });
                    index
                });
                format!("body_type.{index}.radius")
            });
            changes.push(SettingChange {
                key,
                from: needed.from.to_value(),
                to: needed.to.to_value(),
            });
        }
        changes
    }
}
