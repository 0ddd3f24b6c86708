//! The GPU's copy of the live popups. Each is written at birth, and again if a hit changes it.
//!
//! Popups are numbered as they are born and expire in the same order, so the live ones are a range
//! of serial numbers. A popup's slot is its serial modulo the capacity, and nothing is ever erased.
//!
//! The ring is a texture and not a vertex buffer, so that the vertex shader can wrap around its end
//! and one draw call still paints oldest first. Unlike a storage buffer, that works on OpenGL too.

use std::ops::Range;

use glam::DVec3;

use super::record::{MAX_GLYPHS, MAX_LAYERS, PopupRecord};
use crate::popups::{LivePopups, Looks};

pub const RECORDS_PER_ROW: usize = 512;
/// Limits the memory that one upload takes.
const MAX_RECORDS_PER_WRITE: usize = 128 * RECORDS_PER_ROW;

/// A rectangle of the ring, in records: a part of one row, or whole rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RingPatch {
    pub column: usize,
    pub row: usize,
    pub columns: usize,
    pub rows: usize,
}

/// It knows what the texture holds, and leaves the texture itself to its owner.
pub struct Ring {
    /// In records. It is a power of two, so that the shader finds a slot with a mask.
    pub capacity: usize,
    /// With more changed popups than this, they and all between them are written as one.
    pub most_separate_writes: usize,
    /// The live list's edition, and the point that the records' places are measured from.
    inputs: Option<(u64, DVec3)>,
    /// The popups that were live at the last update.
    serials: Range<usize>,
    /// How much of the live list's log of changes has been applied.
    rewrites_seen: usize,
    /// For each count of glyphs, the serial after the newest popup that has it. This gives the
    /// longest live text without a pass over the popups.
    end_serial_by_length: [usize; MAX_GLYPHS + 1],
    /// The same for each layer.
    end_serial_by_layer: [usize; MAX_LAYERS],
    /// How many records the last update wrote.
    pub records_written: usize,
    // These are kept between updates only so that a frame does not allocate.
    record_scratch: Vec<PopupRecord>,
    serial_scratch: Vec<usize>,
}

impl Ring {
    pub fn with_room_for(popup_count: usize) -> Self {
        Self {
            capacity: popup_count.max(RECORDS_PER_ROW).next_power_of_two(),
            most_separate_writes: usize::MAX,
            inputs: None,
            serials: 0..0,
            rewrites_seen: 0,
            end_serial_by_length: [0; MAX_GLYPHS + 1],
            end_serial_by_layer: [0; MAX_LAYERS],
            records_written: 0,
            record_scratch: Vec::new(),
            serial_scratch: Vec::new(),
        }
    }

    /// The next update writes every record again, as it must once the looks are others.
    pub fn forget(&mut self) {
        self.inputs = None;
    }

    pub(super) fn serials(&self) -> Range<usize> {
        self.serials.clone()
    }

    pub(super) fn focus(&self) -> DVec3 {
        self.inputs.map_or(DVec3::ZERO, |(_, focus)| focus)
    }

    /// The most glyphs that any live popup has.
    pub fn longest_text(&self) -> usize {
        let is_live = |&end_serial: &usize| end_serial > self.serials.start;
        self.end_serial_by_length.iter().rposition(is_live).unwrap_or(0)
    }

    /// From the lowest layer that has a live popup to the highest.
    pub fn layers(&self) -> Range<u32> {
        let is_live = |&end_serial: &usize| end_serial > self.serials.start;
        let layers = self.end_serial_by_layer.iter();
        let ends = layers.clone().position(is_live).zip(layers.clone().rposition(is_live));
        ends.map_or(0..0, |(lowest, highest)| lowest as u32..highest as u32 + 1)
    }

    /// Writes the popups that were born or changed since the last call. All the live ones must fit
    /// the capacity.
    pub fn update(
        &mut self,
        live: &LivePopups,
        looks: &Looks,
        focus: DVec3,
        mut write: impl FnMut(RingPatch, &[PopupRecord]),
    ) {
        let inputs = (live.edition(), focus);
        let record_of = |serial| PopupRecord::new(live.get(serial), looks, focus);
        let changed = match live.rewritten_since(self.rewrites_seen) {
            Some(changed) if self.inputs == Some(inputs) => changed,
            // No record can be trusted, so every popup counts as new.
            _ => {
                self.serials = 0..0;
                self.end_serial_by_length.fill(0);
                self.end_serial_by_layer.fill(0);
                &[]
            }
        };

        let serials = live.serials();
        let first_new = serials.start.max(self.serials.end);
        let already_written = serials.start..first_new;
        self.records_written = 0;
        let stale = changed.iter().copied().filter(|serial| already_written.contains(serial));
        let mut sorted = std::mem::take(&mut self.serial_scratch);
        sorted.clear();
        sorted.extend(stale);
        sorted.sort_unstable();
        sorted.dedup();
        // Neighbours are joined into one write.
        let is_one_write = sorted.len() > self.most_separate_writes;
        for run in sorted.chunk_by(|&serial, &next| is_one_write || next == serial + 1) {
            self.write_range(run[0]..run[run.len() - 1] + 1, record_of, &mut write);
        }
        self.write_range(first_new..serials.end, record_of, &mut write);

        self.serial_scratch = sorted;
        self.serials = serials;
        self.rewrites_seen = live.rewrite_count();
        self.inputs = Some(inputs);
    }

    fn write_range(
        &mut self,
        mut serials: Range<usize>,
        record_of: impl Fn(usize) -> PopupRecord,
        mut write: impl FnMut(RingPatch, &[PopupRecord]),
    ) {
        self.records_written += serials.len();
        while !serials.is_empty() {
            let slot = serials.start % self.capacity;
            let (row, column) = (slot / RECORDS_PER_ROW, slot % RECORDS_PER_ROW);
            let max_records = serials.len().min(self.capacity - slot).min(MAX_RECORDS_PER_WRITE);
            let columns = serials.len().min(RECORDS_PER_ROW - column);
            let rows = if columns == RECORDS_PER_ROW { max_records / columns } else { 1 };

            self.record_scratch.clear();
            for serial in serials.by_ref().take(columns * rows) {
                let record = record_of(serial);
                for end_serial in [
                    &mut self.end_serial_by_length[usize::from(record.glyph_count)],
                    &mut self.end_serial_by_layer[record.layer()],
                ] {
                    *end_serial = (serial + 1).max(*end_serial);
                }
                self.record_scratch.push(record);
            }
            write(RingPatch { column, row, columns, rows }, &self.record_scratch);
        }
    }
}
