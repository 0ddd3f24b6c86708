//! Damage popups, from a hit to the list of those alive at a time.

mod buffer;
mod combat;
mod crowd;

mod fight;
mod hits;
mod live;

mod motion;
mod number;
mod playback;
mod stream;
mod style;

pub use buffer::PopupComponent;
pub use combat::{Batch, Combat, Popup};
pub use crowd::CrowdOutcome;
pub use fight::{FightHit, FightHits, FightTarget};
pub use hits::{Hit, Hits};
pub use live::LivePopups;
#[cfg(feature = "internals")]
pub use live::MAX_LIVE;
pub use motion::*;
pub use number::{ALPHABET, Notation, NumberText};
pub use playback::Playback;
pub use stream::{Stream, random};
pub use style::{EntitySettings, Style};
