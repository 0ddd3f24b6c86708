//! What a run reports. The names are those of `timeline --json`, which scripts rely on.

use serde::Serialize;

use super::{Life, RescueStep};
use crate::base::choice::choice;
use crate::base::language::Text;
use crate::base::time::Ticks;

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
    /// A cue's command is given. `cue` is its place among the scene's cues.
    Command {
        cue: usize,
        command: String,
    },
    /// That command did nothing.
    Refused {
        cue: usize,
        command: String,
        why: Text,
    },
    /// The server has made a member's player state.
    PlayerState {
        uid: i64,
        bot: bool,
    },
    /// A member's body has entered the field.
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
    /// The last member who was up has fallen.
    Wipe,
    Boundary {
        uid: i64,
        outside: bool,
    },
    /// A member is back on safe ground.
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
    /// A wait has been given up on.
    Watchdog {
        name: &'static str,
    },
    Link {
        up: bool,
    },
    Teleport {
        on: bool,
    },
    /// The results have reached the client.
    Results {
        mvp: Option<i64>,
        order: Vec<i64>,
    },
    /// One of the settlement's start checks has failed.
    Unstaged {
        why: Text,
    },
    Phase {
        phase: Phase,
    },
    Preparation {
        step: PrepareStep,
    },
    /// The Settle button has appeared.
    SettleButton,
    Settled,
    Like {
        from: i64,
        to: i64,
    },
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

choice! {
    #[derive(Default)]
    pub enum MatchState {
        #[default]
        Waiting = "waiting", "Waiting";
        InProgress = "in_progress", "In progress";
        PostMatch = "post_match", "Post match";
    }
}

choice! {
    /// The phases of the settlement.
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

choice! {
    /// The steps of the close-up's preparation, in their order.
    pub enum PrepareStep {
        HideWorld = "hide_world", "Hide the world";
        LoadSequence = "load_sequence", "Load the close-up";
        Dress = "dress", "Dress the MVP";
        FreezeFirstFrame = "freeze_first_frame", "Freeze the first frame";
        SwitchCamera = "switch_camera", "Switch camera";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Server,
    Client,
}

/// What ended a death animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnimationEnd {
    FailedToStart,
    EndEvent,
    Timer,
    /// The member died or was revived first.
    Interrupted,
}

/// What the server has brought a member back from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hazard {
    Pit,
    Boundary,
}

/// What has asked for a black screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BlackOwner {
    Revive,
    Mvp,
}
