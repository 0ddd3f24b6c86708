//! The run: a server that owns the truth, a client that mirrors its messages, and the link between.
//!
//! Everything here is a function of a [`RunSetup`] and a number of steps. State is plain data that
//! can be cloned, which is all that seeking needs.

mod client;
mod control;
mod deadlines;
mod event;
mod field;
mod lanes;
mod likes;
mod link;
mod message;

mod recording;
mod results;
mod run_at_time;
mod server;
mod settings;
mod setup;
mod shots;
mod simulation;
mod soak;
mod statistics;

pub use client::*;
pub use control::*;
pub use event::*;
pub use field::Field;
pub use lanes::*;
pub use likes::Likes;
pub use message::*;
pub use recording::Recording;
pub use results::*;
pub use run_at_time::RunAtTime;
pub use settings::RunSettings;
pub use setup::*;
pub use shots::*;
pub use simulation::Simulation;
pub use soak::soak;
pub use statistics::MatchStatistics;

use crate::base::language::Text;
use crate::base::time::Ticks;

/// How often timers, messages and commands are looked at.
pub const STEP: Ticks = Ticks(10_000);
/// How often bodies move and strike, and the server tells of it.
pub const BEAT: Ticks = Ticks(100_000);

/// Why a command did nothing.
type Refusal = Text;
