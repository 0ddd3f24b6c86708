//! Damage popups, from a hit to the list of those alive at a time.
//!
//! [`Hits`] supplies hits in time order. [`Combat`] applies them to their targets, each of which
//! buffers its popups as the game does, and drains the buffers into a batch. [`Playback`] merges,
//! stacks, caps and spreads that batch into [`LivePopups`]. [`Looks`] says how each one is drawn.

mod buffer;
mod combat;
mod crowd;
mod fight;
mod hit;
mod hits;
mod live;
mod log_cast;
mod looks;
mod motion;
mod namesakes;
mod number;
mod playback;
mod record;
mod sight;
mod spread;
mod stream;
mod style;
mod targets;

pub use buffer::PopupComponent;
pub use combat::{Batch, Combat, Styling};
pub use curtaincall_runtime::random;
pub use fight::{FightHit, FightHits};
pub use hit::Hit;
pub use hits::Hits;
pub use live::LivePopups;
#[cfg(feature = "internals")]
pub use live::MAX_LIVE;
pub use log_cast::{CastEntry, LogCast, UnknownName};
pub use looks::{
    Animation, CURVE_SEGMENTS, FIRST_EXTRA_CODE, HitColumn, HitColumns, Look, Looks, MAX_GLYPHS,
    Spelling, quoted_columns, tiers_and_conditions, with_plain_names,
};
pub use motion::{
    HEIGHT_PER_SCALE, LEAST_OPACITY, MAX_GROWTH, Projector, REFERENCE_HEIGHT_PX, ShownPopup,
    StackSpacing, pixel_limits, reference_size_px,
};
pub use number::{ALPHABET, Notation};
pub use playback::Playback;
pub use record::Popup;
pub use sight::{MOMENTS_PER_SECOND, ScreenBox, Sight, SightMoment, moment_at, time_of_moment};
pub use stream::Stream;
pub use style::{EntitySettings, NamedStyle, Style};
pub use targets::{EntityDescription, EntityKind};
