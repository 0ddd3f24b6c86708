//! Reports as sentences. The window, the commands and the exported files all say the same thing
//! because they all say it from here, each in its own language.
//!
//! A report that is one sentence is [`ToText`](crate::base::language::ToText).

mod events;
mod framing;
mod popups;

pub use events::describe_event;
pub use framing::{describe_game_check, describe_party, describe_reach};
