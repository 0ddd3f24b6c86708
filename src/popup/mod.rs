//! Damage popups, from a scene's hits to the list of those alive at a time.
//!
//! The runtime decides all that a game must decide too. This adds what only a previewer needs:
//! [`Hits`] supplies hits in time order. [`Combat`] applies them to their targets, each of which
//! buffers its popups as the game does, and drains the buffers into a batch. [`Playback`] hands that
//! to the runtime, and can seek. [`Looks`] compiles the settings, and draws the glyphs.

mod buffer;
mod combat;
mod crowd;
mod fight;
mod hit;
mod hits;
mod log_cast;
mod looks;
mod namesakes;
mod playback;
mod sight;
mod stream;
mod style;
mod targets;
mod tracks;

pub use buffer::PopupComponent;
pub use combat::{Batch, Combat, Styling};
pub use curtaincall_runtime::popups::{
    EntitySettings, HEIGHT_PER_SCALE, LEAST_OPACITY, LivePopups, Look, PackedPopup, Popup,
    Projector, REFERENCE_HEIGHT_PX, ScreenBox, Style, reference_size_px,
};
pub use curtaincall_runtime::random;
pub use fight::{FightHit, FightHits};
pub use hit::Hit;
pub use hits::Hits;
pub use log_cast::{CastEntry, LogCast, UnknownName};
pub use looks::{HitColumns, Looks, SettledStyle, compile, hold_still};
pub use playback::Playback;
pub use sight::{MOMENTS_PER_SECOND, Sight, SightMoment, moment_at, time_of_moment};
pub use stream::Stream;
pub use style::NamedStyle;
pub use targets::{EntityDescription, EntityKind};
pub use tracks::Tracks;
