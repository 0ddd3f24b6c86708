//! One popup, packed into the 64 bytes that the vertex shader reads.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use crate::popups::{ALPHABET, HEIGHT_PER_SCALE, Looks, MAX_GROWTH, MAX_NUMBER_LENGTH, Popup};

const BITS_PER_GLYPH: usize = 5;
const GLYPHS_PER_WORD: usize = u32::BITS as usize / BITS_PER_GLYPH;
const TEXT_WORDS: usize = MAX_NUMBER_LENGTH.div_ceil(GLYPHS_PER_WORD);
/// No text that the settings allow has as many.
pub(super) const MAX_GLYPHS: usize = u8::MAX as usize - 1;
const BITS_PER_LOOK: u32 = 12;
pub const MAX_LOOKS: usize = 1 << BITS_PER_LOOK;
pub const MAX_LAYERS: usize = 1 << (u16::BITS - BITS_PER_LOOK);
/// In digit heights.
const MAX_NUDGE: f32 = 16.0;
const FIRST_LANE: u8 = 128;
/// A texel of the ring is four words.
pub const TEXELS_PER_RECORD: usize = size_of::<PopupRecord>() / size_of::<[u32; 4]>();

const _: () = assert!(ALPHABET.len() <= 1 << BITS_PER_GLYPH, "every code must fit its bits");

/// `load_record` in `tables.wgsl` unpacks this. Each paragraph of fields is one texel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PopupRecord {
    origin_from_focus: Vec3,
    /// Only the low bits, which are enough to tell the popup's age.
    birth_ticks: u32,

    /// The digits' height before the style's size: in cm, or in pixels at 1080p for text that is
    /// sized on the screen.
    height: f32,
    /// How far above its origin the popup starts.
    lift_cm: f32,
    /// Which way it scatters and how hard, from -1 to 1.
    drift: i16,
    /// How much its value enlarges it, as a share of [`MAX_GROWTH`].
    growth: i16,
    /// Zero for a popup that has been pushed out.
    pub glyph_count: u8,
    /// From [`FIRST_LANE`] on, it says which lane it is in.
    stack_line: u8,
    /// The look's index is in the low bits.
    look_and_layer: u16,

    /// Its amount, with the first character in the lowest bits of the first word.
    glyph_codes: [u32; TEXT_WORDS],

    /// Two shares of [`MAX_NUDGE`], or in a lane the number of its line.
    nudge: u32,
    /// How far to the right of its origin it starts.
    aside_cm: f32,
    /// Where its phrase starts.
    phrase: u16,
    hits_joined: u16,
    amount_length: u8,
    /// As a share of 255.
    uncounted: u8,
    /// How far it comes toward the camera, so that its target does not hide it.
    forward_cm: u16,
}

impl PopupRecord {
    #[inline]
    pub fn new(popup: &Popup, looks: &Looks, focus: DVec3) -> Self {
        let spelling = looks.spelling(popup);
        let mut glyph_codes = 0;
        let amount_length = looks.for_each_code(popup, |column, code| {
            glyph_codes |= u128::from(code) << first_bit_of(column)
        });
        let phrase = looks.phrase(popup);
        let glyph_count = phrase
            .glyph_count(amount_length, popup.hit_count().ilog10() as usize + 1)
            .min(MAX_GLYPHS);
        Self {
            origin_from_focus: (popup.origin() - focus).as_vec3(),
            birth_ticks: popup.birth.0 as u32,
            height: popup.text_scale * HEIGHT_PER_SCALE,
            lift_cm: popup.lift + popup.start.y,
            drift: to_snorm16(popup.drift()),
            growth: to_snorm16(popup.growth(looks) / MAX_GROWTH),
            glyph_count: if popup.evicted { 0 } else { glyph_count as u8 },
            stack_line: popup.lane.map_or(popup.line, |lane| FIRST_LANE + lane),
            look_and_layer: spelling.look | u16::from(looks.layer(popup)) << BITS_PER_LOOK,
            glyph_codes: bytemuck::cast(glyph_codes),
            nudge: match popup.lane {
                Some(_) => popup.line_in_lane,
                None => bytemuck::cast((popup.nudge / MAX_NUDGE).to_array().map(to_snorm16)),
            },
            aside_cm: popup.start.x,
            phrase: phrase.first,
            hits_joined: popup.hits_joined,
            amount_length: amount_length as u8,
            uncounted: (popup.uncounted * f32::from(u8::MAX)) as u8,
            forward_cm: (popup.lift.abs() + 0.5) as u16,
        }
    }

    #[inline]
    pub fn layer(&self) -> usize {
        usize::from(self.look_and_layer >> BITS_PER_LOOK)
    }
}

fn to_snorm16(value: f32) -> i16 {
    (value * f32::from(i16::MAX)) as i16
}

/// Where a column's code is among the bits of all the words. No code straddles two.
fn first_bit_of(column: usize) -> usize {
    column / GLYPHS_PER_WORD * u32::BITS as usize + column % GLYPHS_PER_WORD * BITS_PER_GLYPH
}
