//! What is known of each pair of neighbours, and of each place on the floor.
//!
//! Finding a model's first clash takes up to a millisecond, and the same two neighbours stand the
//! same way in hundreds of parties.

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use foldhash::fast::FixedState;
use glam::DVec3;

use crate::world::Body;

/// Beyond this, which takes some 30 MB, nothing more is remembered.
const MOST_KEPT: usize = 200_000;
/// Bodies are judged as if they stood on whole centimetres, and were turned by a multiple of this.
const TURN_STEP_DEGREES: f64 = 0.5;

/// When a clash first shows, and where, in the axes of the body that it is of.
pub type FirstClash = Option<(f64, DVec3)>;

/// A place and a facing, rounded so that those which nearly agree are one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placing {
    place_cm: [i64; 3],
    turn_steps: i64,
}

impl Placing {
    pub fn near(place: DVec3, turn: f64) -> Self {
        Self {
            place_cm: place.round().to_array().map(|it| it as i64),
            turn_steps: (turn / TURN_STEP_DEGREES).round() as i64,
        }
    }

    pub fn place(&self) -> DVec3 {
        DVec3::from_array(self.place_cm.map(|it| it as f64))
    }

    pub fn turn(&self) -> f64 {
        self.turn_steps as f64 * TURN_STEP_DEGREES
    }
}

/// All that decides a body's real shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShapeKey([u64; 3]);

impl ShapeKey {
    fn of(body: &Body) -> Self {
        Self(match &body.model {
            Some(model) => {
                [model.in_photo.address() as u64, model.scale.to_bits(), model.first_moment as u64]
            }
            None => [body.radius, body.height, 0.0].map(f64::to_bits),
        })
    }
}

/// A body, the neighbour that it meets unless that is the level, and how it stands.
type Meeting = (ShapeKey, Option<ShapeKey>, Placing);

/// It serves one cast in one level, under one set of limits, and must not outlive the cast.
#[derive(Default)]
pub struct ClashMemory(RwLock<HashMap<Meeting, FirstClash, FixedState>>);

impl ClashMemory {
    /// With no `other` body, the clash is with the level. `find` runs only if the answer is not known.
    pub(super) fn recall(
        &self,
        body: &Body,
        other: Option<&Body>,
        placing: Placing,
        find: impl FnOnce() -> FirstClash,
    ) -> FirstClash {
        let key = (ShapeKey::of(body), other.map(ShapeKey::of), placing);
        if let Some(&known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known;
        }
        let found = find();
        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if kept.len() < MOST_KEPT {
            kept.insert(key, found);
        }
        found
    }
}
