//! Damage popups, from a hit to the list of those alive at a time.

mod buffer;
mod combat;
mod crowd;
mod evidence;
mod fight;
mod hits;
mod live;
mod log;
mod motion;
mod number;
mod playback;
mod stream;
mod style;

pub use buffer::PopupComponent;
pub use combat::{Batch, Combat, Popup};
pub use crowd::Role;
pub use evidence::Evidence;
pub use fight::{FightHit, FightHits, FightTarget};
pub use hits::{Hit, HitKind, Hits};
pub use live::LivePopups;
#[cfg(feature = "internals")]
pub use live::MAX_LIVE;
pub use log::{HitLog, spreadsheet_number};
pub use motion::*;
pub use number::{ALPHABET, Notation, NumberText, loses_digits};
pub use playback::Playback;
pub use stream::{Stream, random};
pub use style::{EntitySettings, Style};
