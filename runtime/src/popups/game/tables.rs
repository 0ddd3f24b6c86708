//! A game's copies of the tables that the shader reads, and which parts of them have changed.

use bytemuck::Zeroable;
use glam::DVec3;

use crate::popups::gpu::{
    Features, GlyphRow, LookRow, PopupFrame, PopupRecord, RECORDS_PER_ROW, Ring, RingPatch,
};
use crate::popups::{LivePopups, Looks, Slot};

/// Places are kept as `f32` from a focus. Within this of it, they are right to a tenth of a millimetre.
const FURTHEST_FROM_FOCUS_CM: f64 = 100_000.0;

/// What to upload and draw for one frame.
pub struct Draw<'a> {
    pub frame: &'a PopupFrame,
    /// The whole ring, with [`RECORDS_PER_ROW`] in each row. Only the parts in `changed` need uploading.
    pub records: &'a [PopupRecord],
    pub changed: &'a [RingPatch],
    pub looks: &'a [LookRow],
    pub glyphs: &'a [GlyphRow],
    /// With [`crate::popups::SLOTS_PER_ROW`] in each row.
    pub phrases: &'a [Slot],
    /// It changes whenever the looks, the glyphs or the phrases do, and is never 0.
    pub revision: u32,
    pub quad_count: u32,
    /// Whether the level and the characters should hide popups.
    pub is_behind_geometry: bool,
    /// The lines of this tick's hits, if they are logged.
    pub log: &'a [u8],
}

pub(super) struct Tables {
    pub ring: Ring,
    pub records: Vec<PopupRecord>,
    pub changed: Vec<RingPatch>,
    pub look_rows: Vec<LookRow>,
    pub features: Features,
    phrase_count: usize,
    pub revision: u32,
    pub frame: PopupFrame,
    focus: DVec3,
}

impl Tables {
    pub fn new(most_live: usize) -> Self {
        let ring = Ring::with_room_for(most_live);
        Self {
            records: vec![PopupRecord::zeroed(); ring.capacity],
            ring,
            changed: Vec::new(),
            look_rows: Vec::new(),
            features: Features::default(),
            phrase_count: 0,
            revision: 0,
            frame: PopupFrame::zeroed(),
            focus: DVec3::ZERO,
        }
    }

    pub fn update(&mut self, live: &LivePopups, looks: &Looks, eye: DVec3) {
        if self.look_rows.len() < looks.all.len() || self.phrase_count != looks.phrases.count() {
            self.phrase_count = looks.phrases.count();
            let new = &looks.all[self.look_rows.len()..];
            self.look_rows.extend(new.iter().map(|look| LookRow::new(look, |color| color)));
            self.features = Features::of(looks, &self.look_rows);
            self.revision = self.revision.wrapping_add(1).max(1);
        }
        if self.focus.distance(eye) > FURTHEST_FROM_FOCUS_CM {
            self.focus = eye;
        }
        self.changed.clear();
        self.ring.update(live, looks, self.focus, |patch, records| {
            self.records[patch.row * RECORDS_PER_ROW + patch.column..][..records.len()]
                .copy_from_slice(records);
            self.changed.push(patch);
        });
    }
}
