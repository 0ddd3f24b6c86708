//! Events in words.

use super::{AnimationEnd, EventKind, RunSetup, Side};
use crate::base::language::{t, tr};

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

    /// For people.
    pub fn sentence(&self, setup: &RunSetup) -> String {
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
