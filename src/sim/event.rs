//! What a run reports. The names are those of `timeline --json`, which scripts rely on.

use serde::Serialize;

use super::{Life, MatchState, RunSetup};
use crate::base::choice::choice;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::scene::Fault;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub t: Ticks,
    #[serde(flatten)]
    pub what: EventKind,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum EventKind {
    MatchState {
        state: MatchState,
    },
    /// `cue` is its place among the scene's cues.
    Command {
        cue: usize,
        command: String,
    },
    Refused {
        cue: usize,
        command: String,
        why: Text,
    },
    PlayerState {
        uid: i64,
        bot: bool,
    },
    BeginPlay {
        uid: i64,
    },
    SpawnFailed {
        uid: i64,
        blocked_by: i64,
    },
    Wave {
        number: usize,
        enemies: usize,
        boss: bool,
    },
    LifeState {
        uid: i64,
        side: Side,
        state: Life,
    },
    DeathAnimation {
        uid: i64,
        finished_by: AnimationEnd,
    },
    Rescue {
        uid: i64,
        rescuer: i64,
        step: RescueStep,
    },
    /// The client has played a revival, the member's `number`-th.
    Revival {
        uid: i64,
        number: u32,
        missed: bool,
        rescued: bool,
    },
    Wipe,
    Boundary {
        uid: i64,
        outside: bool,
    },
    Returned {
        uid: i64,
        side: Side,
        from: Hazard,
    },
    InputLock {
        on: bool,
    },
    BlackScreen {
        on: bool,
        owner: BlackOwner,
    },
    Watchdog {
        name: &'static str,
    },
    Link {
        up: bool,
    },
    Teleport {
        on: bool,
    },
    Results {
        mvp: Option<i64>,
        order: Vec<i64>,
    },
    Unstaged {
        why: Text,
    },
    Phase {
        phase: Phase,
    },
    Preparation {
        step: PrepareStep,
    },
    SettleButton,
    Settled,
    Like {
        from: i64,
        to: i64,
    },
}

choice! {
    pub enum Phase {
        Tween = "tween", "Tween";
        /// The MVP screen opens.
        Prepare = "prepare", "Prepare";
        /// The close-up is announced.
        CloseUp = "close_up", "Close-up";
        Photo = "photo", "Photo";
        Ended = "ended", "Ended";
    }
}

impl Serialize for Phase {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PrepareStep {
    HideWorld,
    LoadSequence,
    Dress,
    FreezeFirstFrame,
    SwitchCamera,
}

impl PrepareStep {
    pub fn name(self) -> Text {
        [
            text!("Hide the world"),
            text!("Load the close-up"),
            text!("Dress the MVP"),
            text!("Freeze the first frame"),
            text!("Switch camera"),
        ][self as usize]
            .clone()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Server,
    Client,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnimationEnd {
    FailedToStart,
    EndEvent,
    Timer,
    /// The member died or was revived first.
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RescueStep {
    Started,
    Completed,
    TimedOut,
    MovedAway,
    RescuerDied,
    TargetDied,
    TargetRevived,
    MatchEnded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hazard {
    Pit,
    Boundary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BlackOwner {
    Revive,
    Mvp,
}

/// What every part of a run gets for one step.
pub struct Step<'a> {
    pub setup: &'a RunSetup,
    pub now: Ticks,
    pub faults: &'a [Fault],
    pub events: &'a mut Vec<Event>,
}

impl Step<'_> {
    pub fn emit(&mut self, what: EventKind) {
        self.events.push(Event { t: self.now, what });
    }

    pub fn after(&self, secs: f64) -> Ticks {
        self.now + Ticks::from_secs(secs)
    }

    pub fn uid(&self, who: usize) -> i64 {
        self.setup.party[who].member.uid
    }
}

impl RescueStep {
    pub fn description(self) -> Text {
        match self {
            Self::Started => text!("Rescue started"),
            Self::Completed => text!("Rescue completed"),
            Self::TimedOut => text!("Rescue timed out"),
            Self::MovedAway => text!("Rescue broken off: moved away"),
            Self::RescuerDied => text!("Rescue broken off: the rescuer fell"),
            Self::TargetDied => text!("Rescue broken off: too late"),
            Self::TargetRevived => text!("Rescue broken off: already revived"),
            Self::MatchEnded => text!("Rescue broken off: the match ended"),
        }
    }
}

impl EventKind {
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::Refused { .. }
                | Self::SpawnFailed { .. }
                | Self::Watchdog { .. }
                | Self::Unstaged { .. }
                | Self::Results { mvp: None, .. }
        )
    }
}
