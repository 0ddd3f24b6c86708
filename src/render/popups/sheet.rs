//! Glyphs that an artist has painted: a sheet of digits, or an icon.

use glam::{IVec2, UVec2};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::raster::{DIGIT_HEIGHT_PX, GlyphImage, MAX_GLYPH_SIDE_PX, alpha_of};

/// A pixel with no more alpha than this does not count toward a glyph's bounds.
const MAX_BLANK_ALPHA: u8 = 16;
const GLYPH_GAP_PX: f32 = 10.0;
/// In digit heights.
const ICON_HEIGHT: f32 = 1.3;
/// An icon is read as a sheet with one cell, which holds this character.
const ICON_CHARACTER: char = '*';

/// The box around some ink, in pixels of the sheet. `max` is just past the last pixel.
#[derive(Clone, Copy)]
struct InkBounds {
    min: UVec2,
    max: UVec2,
}

impl InkBounds {
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// A row of equal cells. Its characters share a baseline, which is the foot of the digits.
pub struct PaintedSheet<'a> {
    picture: &'a RgbaImage,
    /// One for each cell, from the left.
    characters: Vec<char>,
    /// The first row of the digits' ink.
    digits_top: u32,
    /// The row just below the digits' ink.
    baseline: u32,
}

impl<'a> PaintedSheet<'a> {
    pub fn new(picture: &'a RgbaImage, characters: &str) -> Self {
        let characters = characters.chars().collect();
        let mut sheet = Self { picture, characters, digits_top: 0, baseline: picture.height() };
        let digits = ('0'..='9').chain([ICON_CHARACTER]);
        if let Some(ink) = digits.filter_map(|digit| sheet.ink_of(digit)).reduce(InkBounds::union) {
            sheet.digits_top = ink.min.y;
            sheet.baseline = ink.max.y;
        }
        sheet
    }

    /// None unless the text is one character, which is painted on this sheet.
    pub fn glyph(&self, text: &str) -> Option<GlyphImage> {
        self.cut_out(text.parse().ok()?, DIGIT_HEIGHT_PX)
    }

    fn ink_of(&self, character: char) -> Option<InkBounds> {
        let cell = self.characters.iter().position(|&other| other == character)? as u32;
        let left_edge = |cell: u32| cell * self.picture.width() / self.characters.len() as u32;
        (left_edge(cell)..left_edge(cell + 1))
            .flat_map(|x| (0..self.picture.height()).map(move |y| UVec2::new(x, y)))
            .filter(|pixel| alpha_of(self.picture[(pixel.x, pixel.y)]) > MAX_BLANK_ALPHA)
            .map(|pixel| InkBounds { min: pixel, max: pixel + 1 })
            .reduce(InkBounds::union)
    }

    /// Crops a character to its ink, at the scale that makes the sheet's digits this tall.
    fn cut_out(&self, character: char, digit_height_px: f32) -> Option<GlyphImage> {
        let InkBounds { min, max } = self.ink_of(character)?;
        let ink_size = max - min;
        let ink = imageops::crop_imm(self.picture, min.x, min.y, ink_size.x, ink_size.y);
        let scale = digit_height_px / (self.baseline - self.digits_top) as f32;
        let size = (ink_size.as_vec2() * scale).round().as_uvec2();
        let size = size.clamp(UVec2::ONE, UVec2::splat(MAX_GLYPH_SIDE_PX));
        let top_px = ((min.y as f32 - self.baseline as f32) * scale).round();
        Some(GlyphImage {
            picture: imageops::resize(&*ink, size.x, size.y, FilterType::Triangle),
            top_left_px: IVec2::new((GLYPH_GAP_PX / 2.0) as i32, top_px as i32),
            advance_px: size.x as f32 + GLYPH_GAP_PX,
        })
    }
}

/// An icon, a little taller than the digits and centred on them. None if the picture is blank.
pub fn icon_glyph(picture: &RgbaImage) -> Option<GlyphImage> {
    let sheet = PaintedSheet::new(picture, &ICON_CHARACTER.to_string());
    let mut glyph = sheet.cut_out(ICON_CHARACTER, ICON_HEIGHT * DIGIT_HEIGHT_PX)?;
    glyph.top_left_px.y += ((ICON_HEIGHT - 1.0) / 2.0 * DIGIT_HEIGHT_PX) as i32;
    Some(glyph)
}
