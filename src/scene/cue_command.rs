//! The commands that the console, the buttons and `[[cue]]` give to a run, and how they are written.

use std::fmt;

use super::LinkSettings;
use crate::base::choice::choice;
use crate::base::language::shown_as_it_is;

choice! {
    /// Something that can go wrong in the game, and that a command can make go wrong here.
    pub enum Fault {
        StreamingNeverEnds = "streaming_never_ends", "Streaming never ends";
        DeathAnimationFails = "death_animation_fails", "Death animation fails to start";
        DeathAnimationEndLost = "death_animation_end_lost", "Death animation's end is lost";
        SequenceNeverLoads = "sequence_never_loads", "Close-up never loads";
        OutfitNeverLoads = "outfit_never_loads", "MVP's outfit never loads";
        CloseUpEventLost = "close_up_event_lost", "Close-up's announcement is lost";
    }
}

/// A lone `i64` is a member's uid, and a lone `f64` is seconds. [`super::SYNTAX`] says what each does.
#[derive(Clone, Debug, PartialEq)]
pub enum CueCommand {
    ForceMatchStart,
    FinishMatch,
    Down(i64),
    Kill(i64),
    Hit { uid: i64, amount: f64 },
    Rescue { rescuer: i64, downed: i64 },
    Revive { uid: i64, far: bool },
    Walk(i64),
    Fall(i64),
    Stray(i64),
    Disconnect(f64),
    Teleport(f64),
    Link(LinkSettings),
    Fault(Fault),
    Skip(Option<f64>),
    Settle,
    Like { from: i64, to: i64 },
    Leave,
    Summon(i64),
    Dismiss(i64),
    SwitchRole { uid: i64, role_id: i64 },
    Quit(i64),
}

impl CueCommand {
    /// The members whom it names.
    pub fn uids(&self) -> Vec<i64> {
        match *self {
            Self::Down(uid)
            | Self::Kill(uid)
            | Self::Walk(uid)
            | Self::Fall(uid)
            | Self::Stray(uid)
            | Self::Summon(uid)
            | Self::Dismiss(uid)
            | Self::Quit(uid)
            | Self::Hit { uid, .. }
            | Self::Revive { uid, .. }
            | Self::SwitchRole { uid, .. } => vec![uid],
            Self::Rescue { rescuer, downed } => vec![rescuer, downed],
            Self::Like { from, to } => vec![from, to],
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for CueCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ForceMatchStart => write!(f, "ForceMatchStart"),
            Self::FinishMatch => write!(f, "FinishMatch"),
            Self::Down(uid) => write!(f, "Down {uid}"),
            Self::Kill(uid) => write!(f, "Kill {uid}"),
            Self::Hit { uid, amount } => write!(f, "Hit {uid} {amount}"),
            Self::Rescue { rescuer, downed } => write!(f, "Rescue {rescuer} {downed}"),
            Self::Revive { uid, far: false } => write!(f, "Revive {uid}"),
            Self::Revive { uid, far: true } => write!(f, "Revive {uid} far"),
            Self::Walk(uid) => write!(f, "Walk {uid}"),
            Self::Fall(uid) => write!(f, "Fall {uid}"),
            Self::Stray(uid) => write!(f, "Stray {uid}"),
            Self::Disconnect(secs) => write!(f, "Disconnect {secs}"),
            Self::Teleport(secs) => write!(f, "Teleport {secs}"),
            Self::Link(link) => write!(f, "Link {} {} {}", link.delay, link.jitter, link.loss),
            Self::Fault(fault) => write!(f, "Fault {}", fault.key()),
            Self::Skip(None) => write!(f, "Skip"),
            Self::Skip(Some(secs)) => write!(f, "Skip {secs}"),
            Self::Settle => write!(f, "Settle"),
            Self::Like { from, to } => write!(f, "Like {from} {to}"),
            Self::Leave => write!(f, "Leave"),
            Self::Summon(uid) => write!(f, "Summon {uid}"),
            Self::Dismiss(uid) => write!(f, "Dismiss {uid}"),
            Self::SwitchRole { uid, role_id } => write!(f, "SwitchRole {uid} {role_id}"),
            Self::Quit(uid) => write!(f, "Quit {uid}"),
        }
    }
}

shown_as_it_is!(CueCommand);
