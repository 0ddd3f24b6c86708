//! Events in words.

use crate::base::language::{Text, text};
use crate::sim::{AnimationEnd, EventKind, RunSetup, Side};

pub fn describe_event(event: &EventKind, setup: &RunSetup) -> Text {
    let name = |uid: i64| setup.party[setup.index_of(uid)].member.title();

    match *event {
        EventKind::MatchState { state } => text!("Match: {state}", state = state.label()),
        EventKind::Command { ref command, .. } => format!("> {command}").into(),
        EventKind::Refused { ref command, ref why, .. } => {
            text!("{command} did nothing: {why}", command, why)
        }
        EventKind::PlayerState { uid, bot: true } => {
            text!("{name} joins as a bot", name = name(uid))
        }
        EventKind::PlayerState { uid, bot: false } => text!("{name} joins", name = name(uid)),
        EventKind::BeginPlay { uid } => text!("{name} begins play", name = name(uid)),
        EventKind::SpawnFailed { uid, blocked_by } => {
            text!(
                "{name} cannot spawn: {blocker} stands on the spot",
                name = name(uid),
                blocker = name(blocked_by)
            )
        }
        EventKind::Wave { boss: true, .. } => text!("The boss comes"),
        EventKind::Wave { number, enemies: 1, .. } => text!("Wave {number}: 1 enemy", number),
        EventKind::Wave { number, enemies, .. } => {
            text!("Wave {number}: {enemies} enemies", number, enemies)
        }
        EventKind::LifeState { uid, side: Side::Server, state } => {
            text!("{name} on the server: {state}", name = name(uid), state = state.label())
        }
        EventKind::LifeState { uid, side: Side::Client, state } => {
            text!("{name} on the client: {state}", name = name(uid), state = state.label())
        }
        EventKind::DeathAnimation { uid, finished_by } => {
            let how = match finished_by {
                AnimationEnd::FailedToStart => text!("it failed to start"),
                AnimationEnd::EndEvent => text!("its end event arrived"),
                AnimationEnd::Timer => text!("its timer ran out"),
                AnimationEnd::Interrupted => text!("it was cut short"),
            };
            text!("{name}'s death animation is over: {how}", name = name(uid), how)
        }
        EventKind::Rescue { uid, rescuer, step } => {
            text!(
                "{step} ({rescuer} for {name})",
                step = step.label(),
                rescuer = name(rescuer),
                name = name(uid)
            )
        }
        EventKind::Revival { uid, missed: true, .. } => {
            text!("{name}'s missed revival is caught up with", name = name(uid))
        }
        EventKind::Revival { uid, .. } => text!("{name}'s revival plays", name = name(uid)),
        EventKind::Wipe => text!("The party is wiped"),
        EventKind::Boundary { uid, outside: true } => {
            text!("{name} leaves the arena", name = name(uid))
        }
        EventKind::Boundary { uid, outside: false } => {
            text!("{name} is back inside", name = name(uid))
        }
        EventKind::Returned { uid, side: Side::Server, .. } => {
            text!("The server returns {name} to safe ground", name = name(uid))
        }
        EventKind::Returned { uid, side: Side::Client, .. } => {
            text!("The client moves {name} there", name = name(uid))
        }
        EventKind::InputLock { on: true } => text!("Input is locked"),
        EventKind::InputLock { on: false } => text!("Input is unlocked"),
        EventKind::BlackScreen { on: true, .. } => text!("The screen goes black"),
        EventKind::BlackScreen { on: false, .. } => text!("The black lifts"),
        EventKind::Watchdog { name } => {
            text!("Watchdog: {what} took too long", what = Text::declared(name))
        }
        EventKind::Results { mvp: Some(uid), .. } => text!("The MVP is {name}", name = name(uid)),
        EventKind::Results { mvp: None, .. } => text!("There is no MVP"),
        EventKind::Unstaged { ref why } => text!("Nothing is staged: {why}", why),
        EventKind::Phase { phase } => text!("Phase: {phase}", phase),
        EventKind::Preparation { step } => step.label(),
        EventKind::SettleButton => text!("The Settle button shows"),
        EventKind::Settled => text!("Settled"),
        EventKind::Like { from, to } => {
            text!("{from} likes {to}", from = name(from), to = name(to))
        }
        EventKind::Link { up: true } => text!("The link is back"),
        EventKind::Link { up: false } => text!("The link goes down"),
        EventKind::Teleport { on: true } => text!("A teleport starts"),
        EventKind::Teleport { on: false } => text!("The teleport ends"),
    }
}
