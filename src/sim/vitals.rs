//! What the server has decided about a member's life.

use glam::Vec2;
use serde::Serialize;

use super::RescueStep;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;

/// Every message about a member's life carries all of this, so a missed one leaves no gap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    pub life: Life,
    /// The downed count down to bleeding out, and the dead to their revival.
    pub countdown: Option<Countdown>,
    /// The rescue that this member is getting.
    pub rescue: Option<Rescue>,
    pub last_revival: Option<Revival>,
    pub deaths: u32,
    /// How often the whole party has fallen since this member's last revival.
    pub wipes: u32,
    /// While they are outside the boundary, when they will be brought back.
    pub outside_until: Option<Ticks>,
}

impl Vitals {
    pub fn is_being_rescued_by(&self, rescuer: usize) -> bool {
        self.rescue.is_some_and(|rescue| rescue.by == rescuer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    #[default]
    Alive,
    /// The death animation is playing, and a rescue cannot start yet.
    Collapsing,
    Downed,
    Dead,
}

impl Life {
    pub fn name(self) -> Text {
        match self {
            Self::Alive => text!("Alive"),
            Self::Collapsing => text!("Collapsing"),
            Self::Downed => text!("Downed"),
            Self::Dead => text!("Dead"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Countdown {
    Until(Ticks),
    Paused { left: Ticks },
}

impl Countdown {
    pub fn left(self, now: Ticks) -> Ticks {
        match self {
            Self::Until(end) => (end - now).max(Ticks(0)),
            Self::Paused { left } => left,
        }
    }

    pub fn paused(self, now: Ticks) -> Self {
        Self::Paused { left: self.left(now) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rescue {
    pub by: usize,
    pub completes_at: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Revival {
    /// A member's revivals are counted from 1, so that none is played twice.
    pub number: u32,
    pub time: Ticks,
    pub spot: Vec2,
    /// The spot that the camera is to look toward.
    pub look_at: Vec2,
    /// Whether the destination must be streamed in first.
    pub is_far: bool,
    pub is_rescue: bool,
}

/// Why vitals were sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LifeNews {
    Changed,
    Rescue(RescueStep),
    Revived,
}
