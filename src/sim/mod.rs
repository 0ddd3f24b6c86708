//! The run: a server that decides what happens, a client that mirrors it, and the link between.
//!
//! Everything here follows from a [`RunSetup`] and a number of steps. A [`Simulation`] is plain
//! data, so a [`Recording`] can seek by cloning an earlier state and stepping on from it.
//!
//! Throughout, `who` is a member's place in the party, and a *spot* is a point on the [`Field`].
//! Only commands and events name members by uid.

mod client;
mod control;
mod deadlines;
mod enemy_kind;
mod event;
mod field;
mod lanes;
mod likes;
mod link;
mod message;
mod recording;
mod results;
mod roll;
mod run_at_time;
mod server;
mod settings;
mod setup;
mod simulation;
mod snapshot;
mod soak;
mod statistics;
mod step;
mod tween;
mod vitals;
mod waves;

pub use client::{
    CameraClaim, Client, Entities, Entity, Holds, Notice, OwnDeath, Place, SettlementTimer,
    held_weapon,
};
pub use control::Control;
pub use enemy_kind::EnemyKind;
pub use event::{
    AnimationEnd, BlackOwner, Event, EventKind, Hazard, MatchState, Phase, PrepareStep, Side,
};
pub use field::Field;
pub use lanes::{Lane, LaneKind, Tone};
pub use likes::Likes;
pub use message::{MatchStatus, ToClient, ToServer};
pub use recording::{Interest, Recording};
pub use results::{Card, Results};
use roll::Roll;
pub use run_at_time::RunAtTime;
pub use settings::RunSettings;
pub use setup::RunSetup;
pub use simulation::Simulation;
pub use snapshot::{Blow, Enemy, Outfit, Pawn, Snapshot, Stride, Summon};
pub use soak::soak;
pub use statistics::MatchStatistics;
pub use step::{BEAT, Refusal, STEP, Step};
pub use tween::Tween;
pub use vitals::{Countdown, Life, LifeNews, Rescue, RescueStep, Revival, RevivalKind, Vitals};
