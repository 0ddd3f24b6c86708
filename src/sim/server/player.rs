//! All that the server keeps about one member.

use glam::Vec2;

use crate::base::time::Ticks;
use crate::scene::Statistics;
use crate::sim::{Life, Pawn, Stride, Vitals};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub vitals: Vitals,
    pub pawn: Pawn,
    pub tally: Statistics,
    pub errand: Option<Errand>,
    pub last_safe_spot: Vec2,
    pub next_cast: Ticks,
    /// After a rescue of this member has timed out, no bot tries again before this time.
    pub next_bot_rescue: Ticks,
}

impl Player {
    /// Whether they can fight, be hit and give a rescue.
    pub fn is_up(&self) -> bool {
        self.pawn.in_play && self.vitals.life == Life::Alive
    }

    pub fn spot(&self) -> Vec2 {
        self.pawn.stride.to
    }

    /// Moves them at once, which ends any fall or errand.
    pub fn put_at(&mut self, spot: Vec2, facing: Vec2) {
        self.pawn.stride = Stride::still(spot, facing);
        self.pawn.falling_since = None;
        self.errand = None;
    }
}

/// Somewhere that a command has sent a member. They do not fight on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errand {
    pub to: Vec2,
    /// Whether they stay there until the server brings them back.
    pub stays: bool,
}
