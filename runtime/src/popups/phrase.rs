//! The glyphs of a popup in the order that they are drawn, with its numbers left open.
//!
//! Popups that differ only in their numbers share a phrase. So a record need hold only its digits and
//! where its phrase starts, however many words and parts it has.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};

use super::GlyphId;

pub const SLOTS_PER_ROW: usize = 256;

/// The discriminants are the shader's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotRole {
    Amount = 0,
    Hits = 1,
    Word = 2,
    Icon = 3,
    Plate = 4,
}

/// One glyph, or all those of a number.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Slot {
    /// For a number, the first of its alphabet.
    pub glyph: GlyphId,
    role: u8,
    is_label: u8,
}

impl Slot {
    pub(super) fn new(glyph: GlyphId, role: SlotRole, is_label: bool) -> Self {
        Self { glyph, role: role as u8, is_label: is_label.into() }
    }

    #[inline]
    pub fn role(self) -> SlotRole {
        use SlotRole::{Amount, Hits, Icon, Plate, Word};
        [Amount, Hits, Word, Icon, Plate][usize::from(self.role)]
    }

    #[inline]
    pub fn is_label(self) -> bool {
        self.is_label != 0
    }
}

/// Some slots of the table, which lie one after another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phrase {
    pub(super) first: u16,
    length: u8,
    amounts: u8,
    hit_counts: u8,
}

impl Phrase {
    /// How many glyphs it comes to with numbers of these lengths.
    #[inline]
    pub(super) fn glyph_count(self, amount_length: usize, hits_length: usize) -> usize {
        let [length, amounts, hit_counts] =
            [self.length, self.amounts, self.hit_counts].map(usize::from);
        length - amounts - hit_counts + amounts * amount_length + hit_counts * hits_length
    }
}

#[derive(Debug, Default)]
pub struct Phrases {
    /// In whole rows, of which only the first `used` slots mean anything.
    slots: Vec<Slot>,
    used: usize,
    starts: HashMap<Vec<Slot>, u16>,
}

impl Phrases {
    /// There is none once the table is full.
    pub(super) fn add(&mut self, slots: &[Slot]) -> Option<Phrase> {
        let first = match self.starts.get(slots) {
            Some(&known) => known,
            None => {
                let first = u16::try_from(self.used).ok()?;
                self.used += slots.len();
                self.slots.resize(self.used.max(1).next_multiple_of(SLOTS_PER_ROW), Slot::zeroed());
                self.slots[first.into()..self.used].copy_from_slice(slots);
                self.starts.insert(slots.into(), first);
                first
            }
        };
        let count_of = |role| slots.iter().filter(|slot| slot.role() == role).count() as u8;
        Some(Phrase {
            first,
            length: slots.len().try_into().ok()?,
            amounts: count_of(SlotRole::Amount),
            hit_counts: count_of(SlotRole::Hits),
        })
    }

    #[inline]
    pub fn get(&self, phrase: Phrase) -> &[Slot] {
        &self.slots[phrase.first.into()..][..phrase.length.into()]
    }

    /// The table that the shader reads, with [`SLOTS_PER_ROW`] in each row.
    pub fn table(&self) -> &[Slot] {
        &self.slots
    }

    /// It grows with each new phrase.
    pub(super) fn count(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn are_all_bare_amounts(&self) -> bool {
        self.starts.keys().all(|slots| matches!(slots[..], [only] if only.role() == SlotRole::Amount && !only.is_label()))
    }
}
