//! Damage popups, from a hit to the list of those alive at a time.

mod buffer;
mod combat;
mod hits;
mod log;
mod motion;
mod number;
mod playback;
mod stream;
mod style;

pub use buffer::PopupComponent;
pub use combat::{Combat, Popup};
pub use hits::{Hit, HitKind, Hits};
pub use log::HitLog;
pub use motion::*;
pub use number::{ALPHABET, NumberText, loses_digits};
pub use playback::{HITS_PER_BATCH, LivePopups, MAX_LIVE, Playback};
pub use stream::{Stream, random};
pub use style::{EntitySettings, Style};
