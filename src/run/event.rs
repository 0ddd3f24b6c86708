//! What a run reports. The names are those of `timeline --json`, which scripts rely on.

use serde::Serialize;

use super::{Life, MatchState, Setup};
use crate::scene::{Fault, choice};
use crate::time::Ticks;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub t: Ticks,
    #[serde(flatten)]
    pub what: What,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum What {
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
        why: &'static str,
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
        why: &'static str,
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
    pub fn name(self) -> &'static str {
        [
            "Hide the world",
            "Load the close-up",
            "Dress the MVP",
            "Freeze the first frame",
            "Switch camera",
        ][self as usize]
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
    pub setup: &'a Setup,
    pub now: Ticks,
    pub faults: &'a [Fault],
    pub events: &'a mut Vec<Event>,
}

impl Step<'_> {
    pub fn emit(&mut self, what: What) {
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
    pub fn description(self) -> &'static str {
        match self {
            Self::Started => "Rescue started",
            Self::Completed => "Rescue completed",
            Self::TimedOut => "Rescue timed out",
            Self::MovedAway => "Rescue broken off: moved away",
            Self::RescuerDied => "Rescue broken off: the rescuer fell",
            Self::TargetDied => "Rescue broken off: too late",
            Self::TargetRevived => "Rescue broken off: already revived",
            Self::MatchEnded => "Rescue broken off: the match ended",
        }
    }
}

impl What {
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

    /// For people.
    pub fn sentence(&self, setup: &Setup) -> String {
        let name = |uid: i64| setup.party[setup.index_of(uid)].member.title();
        let either = |flag: bool, yes: &str, no: &str| if flag { yes } else { no }.to_owned();
        match *self {
            Self::MatchState { state } => format!("Match: {}", state.name()),
            Self::Command { ref command, .. } => format!("> {command}"),
            Self::Refused { ref command, why, .. } => format!("{command} did nothing: {why}"),
            Self::PlayerState { uid, bot: true } => format!("{} joins as a bot", name(uid)),
            Self::PlayerState { uid, bot: false } => format!("{} joins", name(uid)),
            Self::BeginPlay { uid } => format!("{} begins play", name(uid)),
            Self::SpawnFailed { uid, blocked_by } => {
                format!("{} cannot spawn: {} stands on the spot", name(uid), name(blocked_by))
            }
            Self::Wave { boss: true, .. } => "The boss comes".into(),
            Self::Wave { number, enemies, .. } => format!("Wave {number}: {enemies} enemies"),
            Self::LifeState { uid, side: Side::Server, state } => {
                format!("{} on the server: {}", name(uid), state.name())
            }
            Self::LifeState { uid, side: Side::Client, state } => {
                format!("{} on the client: {}", name(uid), state.name())
            }
            Self::DeathAnimation { uid, finished_by } => {
                let how = match finished_by {
                    AnimationEnd::FailedToStart => "it failed to start",
                    AnimationEnd::EndEvent => "its end event arrived",
                    AnimationEnd::Timer => "its timer ran out",
                    AnimationEnd::Interrupted => "it was cut short",
                };
                format!("{}'s death animation is over: {how}", name(uid))
            }
            Self::Rescue { uid, rescuer, step } => {
                format!("{} ({} for {})", step.description(), name(rescuer), name(uid))
            }
            Self::Revival { uid, missed: true, .. } => {
                format!("{}'s missed revival is caught up with", name(uid))
            }
            Self::Revival { uid, .. } => format!("{}'s revival plays", name(uid)),
            Self::Wipe => "The party is wiped".into(),
            Self::Boundary { uid, outside: true } => format!("{} leaves the arena", name(uid)),
            Self::Boundary { uid, outside: false } => format!("{} is back inside", name(uid)),
            Self::Returned { uid, side: Side::Server, .. } => {
                format!("The server returns {} to safe ground", name(uid))
            }
            Self::Returned { uid, side: Side::Client, .. } => {
                format!("The client moves {} there", name(uid))
            }
            Self::InputLock { on } => either(on, "Input is locked", "Input is unlocked"),
            Self::BlackScreen { on, .. } => either(on, "The screen goes black", "The black lifts"),
            Self::Watchdog { name } => format!("Watchdog: {name} took too long"),
            Self::Results { mvp: Some(uid), .. } => format!("The MVP is {}", name(uid)),
            Self::Results { mvp: None, .. } => "There is no MVP".into(),
            Self::Unstaged { why } => format!("Nothing is staged: {why}"),
            Self::Phase { phase } => format!("Phase: {phase}"),
            Self::Preparation { step } => step.name().into(),
            Self::SettleButton => "The Settle button shows".into(),
            Self::Settled => "Settled".into(),
            Self::Like { from, to } => format!("{} likes {}", name(from), name(to)),
            Self::Link { up } => either(up, "The link is back", "The link goes down"),
            Self::Teleport { on } => either(on, "A teleport starts", "The teleport ends"),
        }
    }
}
