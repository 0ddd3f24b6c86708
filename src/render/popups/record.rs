//! One popup, packed into the 48 bytes that the vertex shader reads.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use smallvec::SmallVec;

use super::glyphs::{FIRST_WORD_CODE, ICON_CODE, prefix_code, suffix_code};
use crate::frame::PopupLayer;
use crate::popup::{HEIGHT_PER_SCALE, MAX_GROWTH, Notation, NumberText, Popup, Style, drift};
use crate::render::space::relative_to;
use crate::scene::SizeSettings;

const BITS_PER_GLYPH: usize = 5;
const GLYPHS_PER_WORD: usize = u32::BITS as usize / BITS_PER_GLYPH;
const TEXT_WORDS: usize = 4;
/// A longer text is cut short.
pub const MAX_GLYPHS: usize = TEXT_WORDS * GLYPHS_PER_WORD;
/// A texel of the ring is four words.
pub const TEXELS_PER_RECORD: usize = size_of::<PopupRecord>() / size_of::<[u32; 4]>();

const _: () =
    assert!(FIRST_WORD_CODE <= 1 << BITS_PER_GLYPH, "a number's glyphs must fit their bits");

/// `load_record` in `popups.wgsl` unpacks this. Each paragraph of fields is one texel.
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
    style: u8,
    stack_line: u8,
    /// It is added to each of the codes, whose few bits do not reach the words.
    first_code: u8,

    /// The first glyph is in the lowest bits of the first word.
    glyph_codes: [u32; TEXT_WORDS],
}

impl PopupRecord {
    pub fn new(popup: &Popup, inputs: &RecordInputs) -> Self {
        let mut codes: SmallVec<[u8; 32]> = SmallVec::new();
        if popup.word.is_some() {
            codes.push(0);
        } else {
            let Decorations { icon, prefix, suffix } = inputs.decorations[popup.style as usize];
            codes.extend(icon.into_iter().chain(prefix));
            codes.extend_from_slice(NumberText::new(popup.value, inputs.notation).glyphs());
            codes.extend(suffix);
        }
        codes.truncate(if popup.evicted { 0 } else { MAX_GLYPHS });
        Self {
            origin_from_focus: relative_to(inputs.focus, popup.location),
            birth_ticks: popup.birth.0 as u32,
            height: popup.text_scale * HEIGHT_PER_SCALE,
            lift_cm: popup.lift,
            drift: to_snorm16(drift(popup.hit_number)),
            growth: to_snorm16(popup.growth(&inputs.sizing) / MAX_GROWTH),
            glyph_count: codes.len() as u8,
            style: popup.style as u8,
            stack_line: popup.lane,
            first_code: popup.word.map_or(0, |word| FIRST_WORD_CODE + word),
            glyph_codes: pack_glyph_codes(&codes),
        }
    }
}

fn to_snorm16(value: f32) -> i16 {
    (value * f32::from(i16::MAX)) as i16
}

fn pack_glyph_codes(codes: &[u8]) -> [u32; TEXT_WORDS] {
    let mut words = [0; TEXT_WORDS];
    for (word, codes) in words.iter_mut().zip(codes.chunks(GLYPHS_PER_WORD)) {
        *word = codes.iter().rfold(0, |word, &code| word << BITS_PER_GLYPH | u32::from(code));
    }
    words
}

/// The codes of the glyphs that a style puts around its number.
#[derive(Clone, Copy, PartialEq)]
struct Decorations {
    icon: Option<u8>,
    prefix: Option<u8>,
    suffix: Option<u8>,
}

/// What records depend on besides their popups. When it changes, all must be written again.
#[derive(Clone, PartialEq)]
pub struct RecordInputs {
    /// Serial numbers name the same popups only within one edition of the live list.
    edition: u64,
    focus: DVec3,
    notation: Notation,
    sizing: SizeSettings,
    decorations: [Decorations; Style::ALL.len()],
}

impl RecordInputs {
    pub fn new(PopupLayer { live, settings, art, .. }: &PopupLayer, focus: DVec3) -> Self {
        let decorations = Style::ALL.map(|style| {
            let text = style.text(settings);
            let has_icon = style == Style::Critical && art.critical_icon.is_some();
            Decorations {
                icon: has_icon.then_some(ICON_CODE),
                prefix: (!text.prefix.is_empty()).then_some(prefix_code(style)),
                suffix: (!text.suffix.is_empty()).then_some(suffix_code(style)),
            }
        });
        Self {
            edition: live.edition(),
            focus,
            notation: Notation::new(settings),
            sizing: settings.size.clone(),
            decorations,
        }
    }
}
