//! Glyphs that an artist has painted: a sheet of digits, or an icon.

use glam::{IVec2, UVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use super::raster::{DIGIT_HEIGHT_PX, GlyphImage, MAX_GLYPH_SIDE_PX, Painting, alpha_of};

/// The least alpha of a character's body, which sets its size. A glow around it is fainter.
const BODY_ALPHA: u8 = 128;
/// A pixel is partly covered between these.
const CLEAR_ALPHA: u8 = 8;
const SOLID_ALPHA: u8 = 240;
const GLYPH_GAP_PX: f32 = 10.0;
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
    is_soft: bool,
}

impl<'a> PaintedSheet<'a> {
    pub fn new(picture: &'a RgbaImage, characters: &str) -> Self {
        let characters = characters.chars().collect();
        let mut sheet = Self {
            picture,
            characters,
            digits_top: 0,
            baseline: picture.height(),
            is_soft: is_soft(picture),
        };
        let digits = ('0'..='9').chain([ICON_CHARACTER]);
        if let Some(ink) =
            digits.filter_map(|digit| sheet.ink_of(digit, BODY_ALPHA)).reduce(InkBounds::union)
        {
            sheet.digits_top = ink.min.y;
            sheet.baseline = ink.max.y;
        }
        sheet
    }

    /// None unless the text is one character, which is painted on this sheet.
    pub fn glyph(&self, text: &str) -> Option<GlyphImage> {
        self.cut_out(text.parse().ok()?, DIGIT_HEIGHT_PX)
    }

    fn ink_of(&self, character: char, least_alpha: u8) -> Option<InkBounds> {
        let cell = self.characters.iter().position(|&other| other == character)? as u32;
        let left_edge = |cell: u32| cell * self.picture.width() / self.characters.len() as u32;
        (left_edge(cell)..left_edge(cell + 1))
            .flat_map(|x| (0..self.picture.height()).map(move |y| UVec2::new(x, y)))
            .filter(|pixel| alpha_of(self.picture[(pixel.x, pixel.y)]) >= least_alpha)
            .map(|pixel| InkBounds { min: pixel, max: pixel + 1 })
            .reduce(InkBounds::union)
    }

    /// Crops a character to its ink, at the scale that makes the sheet's digits this tall.
    fn cut_out(&self, character: char, digit_height_px: f32) -> Option<GlyphImage> {
        let InkBounds { min, max } = self.ink_of(character, 1)?;
        let body = self.ink_of(character, BODY_ALPHA).unwrap_or(InkBounds { min, max });
        let ink = imageops::crop_imm(self.picture, min.x, min.y, max.x - min.x, max.y - min.y);
        let scale = digit_height_px / (self.baseline - self.digits_top) as f32;
        let size = ((max - min).as_vec2() * scale).round().as_uvec2();
        let size = size.clamp(UVec2::ONE, UVec2::splat(MAX_GLYPH_SIDE_PX));
        let pen = UVec2::new(body.min.x, self.baseline).as_vec2();
        let top_left_px = (min.as_vec2() - pen) * scale + Vec2::X * GLYPH_GAP_PX / 2.0;

        let mut shape = imageops::resize(&*ink, size.x, size.y, FilterType::Triangle);
        for Rgba([.., alpha]) in shape.pixels_mut().filter(|_| self.is_soft) {
            *alpha = if *alpha >= BODY_ALPHA { u8::MAX } else { 0 };
        }
        Some(GlyphImage {
            picture: shape,
            painting: Some(Painting { picture: ink.to_image(), is_soft: self.is_soft }),
            top_left_px: top_left_px.round().as_ivec2(),
            advance_px: ((body.max.x - body.min.x) as f32 * scale).round() + GLYPH_GAP_PX,
        })
    }
}

/// A smoothed edge goes from solid to clear within a few pixels. Many partly covered pixels
/// anywhere else were painted to be soft.
fn is_soft(picture: &RgbaImage) -> bool {
    const EDGE_PX: i32 = 2;
    /// Of the pixels that are not clear.
    const SOFT_SHARE: f64 = 0.1;
    let alpha_at = |place: IVec2| {
        picture
            .get_pixel_checked(place.x as u32, place.y as u32)
            .map_or(0, |&pixel| alpha_of(pixel))
    };
    let (mut inked, mut soft) = (0, 0);
    for (x, y, &pixel) in picture.enumerate_pixels().filter(|(.., it)| alpha_of(**it) > CLEAR_ALPHA)
    {
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let around = around.map(|way| alpha_at(UVec2::new(x, y).as_ivec2() + way * EDGE_PX));
        let is_near_both =
            around.iter().any(|&it| it <= CLEAR_ALPHA) && around.iter().any(|&it| it >= BODY_ALPHA);
        inked += 1;
        soft += u32::from(alpha_of(pixel) < SOLID_ALPHA && !is_near_both);
    }
    f64::from(soft) > SOFT_SHARE * f64::from(inked)
}

/// A picture of this many digit heights, centred on the digits. None if the picture is blank.
pub fn icon_glyph(picture: &RgbaImage, height: f32) -> Option<GlyphImage> {
    let sheet = PaintedSheet::new(picture, &ICON_CHARACTER.to_string());
    let mut glyph = sheet.cut_out(ICON_CHARACTER, height * DIGIT_HEIGHT_PX)?;
    glyph.top_left_px.y += ((height - 1.0) / 2.0 * DIGIT_HEIGHT_PX) as i32;
    Some(glyph)
}
