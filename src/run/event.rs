//! What a run reports. The names are those of `timeline --json`, which scripts rely on.

use serde::Serialize;

use super::{Life, MatchState, Setup};
use crate::language::{t, tr};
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
            t("Hide the world"),
            t("Load the close-up"),
            t("Dress the MVP"),
            t("Freeze the first frame"),
            t("Switch camera"),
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
            Self::Started => t("Rescue started"),
            Self::Completed => t("Rescue completed"),
            Self::TimedOut => t("Rescue timed out"),
            Self::MovedAway => t("Rescue broken off: moved away"),
            Self::RescuerDied => t("Rescue broken off: the rescuer fell"),
            Self::TargetDied => t("Rescue broken off: too late"),
            Self::TargetRevived => t("Rescue broken off: already revived"),
            Self::MatchEnded => t("Rescue broken off: the match ended"),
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
            Self::MatchState { state } => tr!("Match: {}", state.name()),
            Self::Command { ref command, .. } => format!("> {command}"),
            Self::Refused { ref command, why, .. } => tr!("{command} did nothing: {why}"),
            Self::PlayerState { uid, bot: true } => tr!("{} joins as a bot", name(uid)),
            Self::PlayerState { uid, bot: false } => tr!("{} joins", name(uid)),
            Self::BeginPlay { uid } => tr!("{} begins play", name(uid)),
            Self::SpawnFailed { uid, blocked_by } => {
                tr!("{} cannot spawn: {} stands on the spot", name(uid), name(blocked_by))
            }
            Self::Wave { boss: true, .. } => t("The boss comes").into(),
            Self::Wave { number, enemies, .. } => tr!("Wave {number}: {enemies} enemies"),
            Self::LifeState { uid, side: Side::Server, state } => {
                tr!("{} on the server: {}", name(uid), state.name())
            }
            Self::LifeState { uid, side: Side::Client, state } => {
                tr!("{} on the client: {}", name(uid), state.name())
            }
            Self::DeathAnimation { uid, finished_by } => {
                let how = match finished_by {
                    AnimationEnd::FailedToStart => t("it failed to start"),
                    AnimationEnd::EndEvent => t("its end event arrived"),
                    AnimationEnd::Timer => t("its timer ran out"),
                    AnimationEnd::Interrupted => t("it was cut short"),
                };
                tr!("{}'s death animation is over: {how}", name(uid))
            }
            Self::Rescue { uid, rescuer, step } => {
                tr!("{} ({} for {})", step.description(), name(rescuer), name(uid))
            }
            Self::Revival { uid, missed: true, .. } => {
                tr!("{}'s missed revival is caught up with", name(uid))
            }
            Self::Revival { uid, .. } => tr!("{}'s revival plays", name(uid)),
            Self::Wipe => t("The party is wiped").into(),
            Self::Boundary { uid, outside: true } => tr!("{} leaves the arena", name(uid)),
            Self::Boundary { uid, outside: false } => tr!("{} is back inside", name(uid)),
            Self::Returned { uid, side: Side::Server, .. } => {
                tr!("The server returns {} to safe ground", name(uid))
            }
            Self::Returned { uid, side: Side::Client, .. } => {
                tr!("The client moves {} there", name(uid))
            }
            Self::InputLock { on } => either(on, t("Input is locked"), t("Input is unlocked")),
            Self::BlackScreen { on, .. } => {
                either(on, t("The screen goes black"), t("The black lifts"))
            }
            Self::Watchdog { name } => tr!("Watchdog: {} took too long", t(name)),
            Self::Results { mvp: Some(uid), .. } => tr!("The MVP is {}", name(uid)),
            Self::Results { mvp: None, .. } => t("There is no MVP").into(),
            Self::Unstaged { why } => tr!("Nothing is staged: {why}"),
            Self::Phase { phase } => tr!("Phase: {phase}"),
            Self::Preparation { step } => step.name().into(),
            Self::SettleButton => t("The Settle button shows").into(),
            Self::Settled => t("Settled").into(),
            Self::Like { from, to } => tr!("{} likes {}", name(from), name(to)),
            Self::Link { up } => either(up, t("The link is back"), t("The link goes down")),
            Self::Teleport { on } => either(on, t("A teleport starts"), t("The teleport ends")),
        }
    }
}
