//! What the server has decided about a member's life.

use glam::Vec2;

use crate::base::choice::choice;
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

choice! {
    #[derive(Default)]
    pub enum Life {
        #[default]
        Alive = "alive", "Alive";
        /// The death animation is playing, and a rescue cannot start yet.
        Collapsing = "collapsing", "Collapsing";
        Downed = "downed", "Downed";
        Dead = "dead", "Dead";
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
    pub kind: RevivalKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RevivalKind {
    Rescue,
    Near,
    /// The client must stream the destination in.
    Far,
}

choice! {
    /// A rescue's start, or one of the ways in which it ends.
    pub enum RescueStep {
        Started = "started", "Rescue started";
        Completed = "completed", "Rescue completed";
        TimedOut = "timed_out", "Rescue timed out";
        MovedAway = "moved_away", "Rescue broken off: moved away";
        RescuerDied = "rescuer_died", "Rescue broken off: the rescuer fell";
        TargetDied = "target_died", "Rescue broken off: too late";
        TargetRevived = "target_revived", "Rescue broken off: already revived";
        MatchEnded = "match_ended", "Rescue broken off: the match ended";
    }
}

/// Why vitals were sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LifeNews {
    Changed,
    Rescue(RescueStep),
    Revived,
}
