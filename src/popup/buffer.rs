//! The popup component of a damageable entity, laid out as the game's is.

use glam::DVec3;
use smallvec::SmallVec;
use spin::mutex::SpinMutex;

use super::{EntitySettings, PackedPopup};

/// Parallel arrays with room for one entry inline: most entities take one hit a frame at most.
#[derive(Clone, Debug, Default)]
struct BufferedPopups {
    locations: SmallVec<[DVec3; 1]>,
    packed: SmallVec<[PackedPopup; 1]>,
    /// The game has no such array. It puts a batch back in hit order, whichever thread came first.
    hit_numbers: SmallVec<[u32; 1]>,
}

/// An entity's popup settings, and the popups that it has gathered in this frame.
#[derive(Debug)]
pub struct PopupComponent {
    pub settings: EntitySettings,
    entries: SpinMutex<BufferedPopups>,
}

impl PopupComponent {
    pub fn new(settings: EntitySettings) -> Self {
        Self { settings, entries: SpinMutex::default() }
    }

    /// Buffers a popup, unless popups are off. Any number of threads may call this at once.
    #[inline]
    pub fn push(&self, hit_number: u32, location: DVec3, packed: PackedPopup) {
        if self.settings.enable {
            let mut entries = self.entries.lock();
            entries.locations.push(location);
            entries.packed.push(packed);
            entries.hit_numbers.push(hit_number);
        }
    }

    /// Hands each popup to `take` with its hit's number. The buffer keeps its memory for the next frame.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(u32, DVec3, PackedPopup)) {
        let BufferedPopups { locations, packed, hit_numbers } = self.entries.get_mut();
        let entries = locations.drain(..).zip(packed.drain(..)).zip(hit_numbers.drain(..));
        for ((location, packed), hit_number) in entries {
            take(hit_number, location, packed);
        }
    }
}

/// A copy takes the settings and the entries, and has a free lock of its own.
impl Clone for PopupComponent {
    fn clone(&self) -> Self {
        Self { settings: self.settings, entries: SpinMutex::new(self.entries.lock().clone()) }
    }
}
