//! The GPU's copy of the live popups. Each is written once, at birth.
//!
//! The ring is a texture and not a vertex buffer, so that the vertex shader can wrap around its end
//! and one draw call still paints oldest first. Unlike a storage buffer, that works on OpenGL too.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, UVec2, Vec3};

use super::Gpu;
use super::space::relative;
use crate::frame::Popups;
use crate::popup::{HEIGHT_PER_SCALE, LivePopups, NumberText, Popup, drift};
use crate::scene::NumberFormat;

const RECORDS_PER_ROW: usize = 512;
const RECORDS_PER_WRITE: usize = 128 * RECORDS_PER_ROW;
const GLYPHS_PER_WORD: usize = 6;
const MAX_GLYPHS: usize = 4 * GLYPHS_PER_WORD;

/// Three texels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    origin: Vec3,
    birth_ticks: u32,
    height: f32,
    drift: f32,
    style: u32,
    glyph_count: u32,
    /// Five bits a glyph.
    text: [u32; 4],
}

impl Record {
    fn new(popup: &Popup, basis: &Basis) -> Self {
        let number = NumberText::new(popup.value, basis.format);
        let glyphs = &number.glyphs()[..number.glyphs().len().min(MAX_GLYPHS)];
        let mut text = [0; 4];
        for (word, glyphs) in text.iter_mut().zip(glyphs.chunks(GLYPHS_PER_WORD)) {
            *word = glyphs.iter().rfold(0, |word, &glyph| word << 5 | u32::from(glyph));
        }
        Self {
            origin: relative(popup.location, basis.focus) + Vec3::Z * popup.lift,
            birth_ticks: popup.birth.0 as u32,
            height: popup.text_scale * HEIGHT_PER_SCALE,
            drift: drift(popup.hit_number),
            style: popup.style as u32,
            glyph_count: glyphs.len() as u32,
            text,
        }
    }
}

/// What records are made from besides their popups. When it changes, all are written again.
#[derive(Clone, Copy, PartialEq)]
struct Basis {
    edition: u64,
    focus: DVec3,
    format: NumberFormat,
}

pub struct Ring {
    pub texture: wgpu::TextureView,
    /// A popup's slot is its serial number modulo this, which is a power of two.
    capacity: usize,
    /// Records on their way to the device. Kept for its memory.
    outgoing: Vec<Record>,
    basis: Option<Basis>,
    serials: Range<usize>,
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

    /// Writes the popups born since the last call. They must fit the capacity.
    pub fn update(&mut self, gpu: &Gpu, popups: &Popups, focus: DVec3) {
        let basis = Basis { edition: popups.live.edition(), focus, format: popups.settings.number };
        if self.basis.replace(basis) != Some(basis) {
            self.serials = 0..0;
            self.length_lasts_until.fill(0);
        }
        let live = popups.live.serials();
        self.write(gpu, popups.live, live.start.max(self.serials.end)..live.end, &basis);
        self.serials = live;
    }

    /// Sends these popups as rectangles of the texture: part of a row, or whole rows.
    fn write(&mut self, gpu: &Gpu, live: &LivePopups, mut serials: Range<usize>, basis: &Basis) {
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
