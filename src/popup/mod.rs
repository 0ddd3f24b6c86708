//! Damage popups, from a hit to the list of those alive at a time.
//!
//! [`Hits`] supplies hits in time order. [`Combat`] applies them to their targets, each of which
//! buffers its popups as the game does, and drains the buffers into a batch. [`Playback`] merges,
//! stacks and caps that batch into [`LivePopups`], which the renderer reads.

mod buffer;
mod combat;
mod crowd;
mod entities;
mod fight;
mod hits;
mod live;
mod log_cast;
mod motion;
mod namesakes;
mod number;
mod playback;
mod random;
mod stream;
mod style;

pub use buffer::PopupComponent;
pub use combat::{Batch, Combat, Popup};
use entities::{EntityDescription, StagedEntities};
pub use fight::{FightHit, FightHits, FightTarget};
pub use hits::{Hit, Hits};
pub use live::LivePopups;
#[cfg(feature = "internals")]
pub use live::MAX_LIVE;
pub use log_cast::{CastEntry, LogCast, UnknownName};
pub use motion::{
    HEIGHT_PER_SCALE, MAX_GROWTH, REFERENCE_HEIGHT_PX, drift, pixel_limits, settled_height_px,
};
pub use number::{ALPHABET, Notation, NumberText};
pub use playback::Playback;
pub use random::random;
pub use stream::Stream;
pub use style::{EntitySettings, Style};
