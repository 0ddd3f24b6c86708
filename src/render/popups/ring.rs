//! The GPU's copy of the live popups. Each is written at birth, and again if a hit joins it.
//!
//! The ring is a texture and not a vertex buffer, so that the vertex shader can wrap around its end
//! and one draw call still paints oldest first. Unlike a storage buffer, that works on OpenGL too.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, UVec2, Vec3};
use smallvec::SmallVec;

use super::glyphs::{ICON, affix_codes};
use crate::frame::PopupLayer;
use crate::popup::{
    HEIGHT_PER_SCALE, LivePopups, MAX_GROWTH, Notation, NumberText, Popup, Style, drift, growth,
};
use crate::render::Gpu;
use crate::render::space::relative;
use crate::scene::Sizing;

const RECORDS_PER_ROW: usize = 512;
const RECORDS_PER_WRITE: usize = 128 * RECORDS_PER_ROW;
const MOST_SEPARATE_WRITES: usize = 32;
const GLYPHS_PER_WORD: usize = 6;
const MAX_GLYPHS: usize = 4 * GLYPHS_PER_WORD;

/// Three texels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    origin: Vec3,
    birth_ticks: u32,
    height: f32,
    lift: f32,
    /// As shares of 32,767 and of their own limits.
    drift_growth: [i16; 2],
    glyph_count: u8,
    style: u8,
    lane: u16,
    /// Five bits a glyph.
    text: [u32; 4],
}

impl Record {
    fn new(popup: &Popup, basis: &Basis) -> Self {
        let [icon, prefix, suffix] = basis.extras[popup.style as usize];
        let mut glyphs: SmallVec<[u8; 32]> = icon.into_iter().chain(prefix).collect();
        glyphs.extend_from_slice(NumberText::new(popup.value, basis.notation).glyphs());
        glyphs.extend(suffix);
        glyphs.truncate(if popup.evicted { 0 } else { MAX_GLYPHS });
        let mut text = [0; 4];
        for (word, glyphs) in text.iter_mut().zip(glyphs.chunks(GLYPHS_PER_WORD)) {
            *word = glyphs.iter().rfold(0, |word, &glyph| word << 5 | u32::from(glyph));
        }
        let shares = [drift(popup.hit_number), growth(popup.value, &basis.sizing) / MAX_GROWTH];
        Self {
            origin: relative(popup.location, basis.focus),
            birth_ticks: popup.birth.0 as u32,
            height: popup.text_scale * HEIGHT_PER_SCALE,
            lift: popup.lift,
            drift_growth: shares.map(|share| (share * f32::from(i16::MAX)) as i16),
            glyph_count: glyphs.len() as u8,
            style: popup.style as u8,
            lane: popup.lane.into(),
            text,
        }
    }
}

/// What records are made from besides their popups. When it changes, all are written again.
#[derive(Clone, PartialEq)]
struct Basis {
    edition: u64,
    focus: DVec3,
    notation: Notation,
    sizing: Sizing,
    /// Each style's icon, prefix and suffix, if it has them.
    extras: [[Option<u8>; 3]; Style::ALL.len()],
}

impl Basis {
    fn new(PopupLayer { live, settings, art, .. }: &PopupLayer, focus: DVec3) -> Self {
        let extras = Style::ALL.map(|style| {
            let (text, [prefix, suffix]) = (style.text(settings), affix_codes(style));
            let has_icon = style == Style::Critical && art.critical_icon.is_some();
            [(has_icon, ICON), (!text.prefix.is_empty(), prefix), (!text.suffix.is_empty(), suffix)]
                .map(|(has, code)| has.then_some(code))
        });
        Self {
            edition: live.edition(),
            focus,
            notation: Notation::new(settings),
            sizing: settings.size.clone(),
            extras,
        }
    }
}

pub struct Ring {
    pub texture: wgpu::TextureView,
    /// A popup's slot is its serial number modulo this, which is a power of two.
    capacity: usize,
    /// Records on their way to the device. Kept for its memory.
    outgoing: Vec<Record>,
    basis: Option<Basis>,
    serials: Range<usize>,
    rewrites_seen: usize,
    /// The serials to write again. Kept for its memory.
    stale: Vec<usize>,
    /// How many entries the last update wrote.
    pub written: usize,
    /// For each length of text, the serial after the newest popup that has it.
    length_lasts_until: [usize; MAX_GLYPHS + 1],
}

impl Ring {
    pub fn with_room_for(gpu: &Gpu, count: usize) -> Self {
        let capacity = count.max(RECORDS_PER_ROW).next_power_of_two();
        let size = UVec2::new(3 * RECORDS_PER_ROW as u32, (capacity / RECORDS_PER_ROW) as u32);
        Self {
            texture: gpu.data_texture("popup ring", size, wgpu::TextureFormat::Rgba32Uint),
            capacity,
            outgoing: Vec::new(),
            basis: None,
            serials: 0..0,
            rewrites_seen: 0,
            stale: Vec::new(),
            written: 0,
            length_lasts_until: [0; MAX_GLYPHS + 1],
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn size_in_bytes(&self) -> usize {
        self.capacity * size_of::<Record>()
    }

    pub fn serials(&self) -> Range<usize> {
        self.serials.clone()
    }

    /// The most glyphs that any live popup has.
    pub fn longest_text(&self) -> usize {
        self.length_lasts_until.iter().rposition(|&until| until > self.serials.start).unwrap_or(0)
    }

    /// Writes the popups that were born or changed since the last call. They must fit the capacity.
    pub fn update(&mut self, gpu: &Gpu, popups: &PopupLayer, focus: DVec3) {
        let (basis, live) = (Basis::new(popups, focus), popups.live.serials());
        let rewritten = popups
            .live
            .rewritten_since(self.rewrites_seen)
            .filter(|_| self.basis.as_ref() == Some(&basis));
        if rewritten.is_none() {
            self.serials = 0..0;
            self.length_lasts_until.fill(0);
        }
        self.written = 0;
        let kept = live.start..live.start.max(self.serials.end);
        let mut stale = std::mem::take(&mut self.stale);
        stale.clear();
        stale.extend(rewritten.into_iter().flatten().filter(|serial| kept.contains(serial)));
        stale.sort_unstable();
        stale.dedup();
        // With many changes, one write across them all is cheaper than one write each.
        let gap = if stale.len() > MOST_SEPARATE_WRITES { usize::MAX } else { 1 };
        for run in stale.chunk_by(|a, b| b - a <= gap) {
            self.write(gpu, popups.live, run[0]..run[run.len() - 1] + 1, &basis);
        }
        self.write(gpu, popups.live, kept.end..live.end, &basis);
        (self.serials, self.rewrites_seen, self.basis, self.stale) =
            (live, popups.live.rewrite_count(), Some(basis), stale);
    }

    /// Sends these popups as rectangles of the texture: part of a row, or whole rows.
    fn write(&mut self, gpu: &Gpu, live: &LivePopups, mut serials: Range<usize>, basis: &Basis) {
        self.written += serials.len();
        while !serials.is_empty() {
            let slot = serials.start % self.capacity;
            let (row, column) = (slot / RECORDS_PER_ROW, slot % RECORDS_PER_ROW);
            let width = serials.len().min(RECORDS_PER_ROW - column);
            let room = serials.len().min(self.capacity - slot).min(RECORDS_PER_WRITE);
            let rows = if width == RECORDS_PER_ROW { room / width } else { 1 };

            self.outgoing.clear();
            for serial in serials.by_ref().take(width * rows) {
                let record = Record::new(live.get(serial), basis);
                let until = &mut self.length_lasts_until[record.glyph_count as usize];
                *until = (serial + 1).max(*until);
                self.outgoing.push(record);
            }
            let corner = UVec2::new(3 * column as u32, row as u32);
            let size = UVec2::new(3 * width as u32, rows as u32);
            gpu.write_texels(&self.texture, corner, size, bytemuck::cast_slice(&self.outgoing));
        }
    }
}
