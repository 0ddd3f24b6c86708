//! Reports as sentences. The window, the commands and the exported files all say the same thing
//! because they all say it from here, each in its own language.
//!
//! A report that is one sentence is [`ToText`](crate::base::language::ToText).

mod assumed_health;
mod events;
mod framing;
mod hit_log;
mod legibility;
mod popups;

pub use assumed_health::warn_of_made_up_health;
pub use events::describe_event;
pub use framing::{
    describe_cost, describe_flaw_at, describe_flawed, describe_flawed_briefly, describe_flaws,
    describe_flaws_at, describe_game_check, describe_height, describe_own_flaws, describe_party,
    describe_party_in_photo, describe_scant_floor, describe_spot,
};
pub use hit_log::{describe_hit_count, warn_of_unknown_names};
pub use legibility::{
    describe_cover, describe_faults, describe_legibility, describe_losses, describe_read,
    describe_small_styles, percent_read,
};
