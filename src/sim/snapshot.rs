//! The bodies and blows of one beat, as the server sends them.

use std::sync::Arc;

use glam::Vec2;

use crate::base::color::Color;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub time: Ticks,
    pub party: Vec<Pawn>,
    /// Counted from 1. It is 0 before the first wave.
    pub wave: usize,
    pub enemies: Arc<Vec<Enemy>>,
    pub summons: Vec<Summon>,
    /// All that have landed since the snapshot before.
    pub blows: Vec<Blow>,
}

impl Snapshot {
    pub fn pawn_in_play(&self, who: usize) -> Option<&Pawn> {
        self.party.get(who).filter(|pawn| pawn.in_play)
    }
}

/// A body's movement over one beat, which the client blends along.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub from: Vec2,
    /// Where the body is, as far as the server is concerned.
    pub to: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Stride {
    pub fn still(spot: Vec2, facing: Vec2) -> Self {
        Self { from: spot, to: spot, facing }
    }

    /// Rests where the last stride ended.
    pub fn stop(&mut self) {
        self.from = self.to;
    }

    /// Turns part of the way toward a spot, so that a whole turn takes a few beats.
    pub fn turn_toward(&mut self, spot: Vec2) {
        // Above 1, so that a body that faces straight away still comes round.
        const PULL: f32 = 1.2;
        let wanted = (spot - self.to).normalize_or(self.facing);
        self.facing = (self.facing + wanted * PULL).normalize_or(wanted);
    }
}

/// A member's body in the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pawn {
    pub stride: Stride,
    /// False before the body begins play, and after its member has quit.
    pub in_play: bool,
    pub health: f64,
    /// When it went over the pit's edge.
    pub falling_since: Option<Ticks>,
    /// When it last struck or healed, and at what spot.
    pub last_cast: Option<(Ticks, Vec2)>,
    pub outfit: Option<Outfit>,
    /// What it wore before its last switch of role. Earlier outfits are not kept.
    pub previous_outfit: Option<Outfit>,
}

impl Pawn {
    pub fn outfit_for_role(&self, role_id: i64) -> Option<Outfit> {
        let mut kept = [self.outfit, self.previous_outfit].into_iter().flatten();
        kept.find(|outfit| outfit.role_id == role_id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outfit {
    pub role_id: i64,
    pub color: Color,
}

/// An entity that belongs to a member but has no outfit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summon {
    pub id: u32,
    pub owner: usize,
}

/// It is kept small, because every beat copies the whole wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    pub stride: Stride,
    pub health: f32,
    /// Its place among the setup's enemy kinds.
    pub kind_index: u8,
    pub beats_since_strike: u8,
    pub beats_since_death: u8,
}

impl Enemy {
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

/// A hit or a heal, as the server deals it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The member who dealt it, if one did.
    pub source: Option<u8>,
    /// A member's place in the party, or the party's size plus an enemy's number.
    pub target: u32,
    pub spot: Vec2,
    pub amount: f32,
    pub kind: HitKind,
}
