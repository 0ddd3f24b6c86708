//! The popup component of a damageable entity, laid out as the game's is.

use glam::DVec3;
use smallvec::SmallVec;
use spin::mutex::SpinMutex;

use super::EntitySettings;

/// Value, style number, text scale, and how far the text is lifted.
pub type Packed = [f32; 4];

/// Parallel arrays with room for one entry inline: most entities take one hit a frame at most.
#[derive(Clone, Debug, Default)]
struct Entries {
    locations: SmallVec<[DVec3; 1]>,
    packed: SmallVec<[Packed; 1]>,
    /// The game has no such array. It lets the batch be put in an order that no thread decided.
    hit_numbers: SmallVec<[u32; 1]>,
}

#[derive(Debug)]
pub struct PopupComponent {
    pub settings: EntitySettings,
    entries: SpinMutex<Entries>,
}

impl PopupComponent {
    pub fn new(settings: EntitySettings) -> Self {
        Self { settings, entries: SpinMutex::default() }
    }

    /// May be called from any number of threads at once.
    pub fn push(&self, hit_number: u32, location: DVec3, packed: Packed) {
        if self.settings.enable {
            let mut entries = self.entries.lock();
            entries.locations.push(location);
            entries.packed.push(packed);
            entries.hit_numbers.push(hit_number);
        }
    }

    /// Empties the buffer, keeping its memory for the next frame.
    pub fn drain(&mut self, mut take: impl FnMut(u32, DVec3, Packed)) {
        let Entries { locations, packed, hit_numbers } = self.entries.get_mut();
        let entries = locations.drain(..).zip(packed.drain(..)).zip(hit_numbers.drain(..));
        entries.for_each(|((location, packed), hit_number)| take(hit_number, location, packed));
    }
}

/// A copy takes the settings and the entries, and has a free lock of its own.
impl Clone for PopupComponent {
    fn clone(&self) -> Self {
        Self { settings: self.settings, entries: SpinMutex::new(self.entries.lock().clone()) }
    }
}
