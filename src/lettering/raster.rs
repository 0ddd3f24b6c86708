//! One glyph as a picture, and how shaped text is turned into one.

use cosmic_text::SwashContent;
use glam::IVec2;
use image::{Rgba, RgbaImage};

use super::fonts::{FontFace, Fonts, width_of};

/// Glyphs are scaled so that a digit is this tall.
pub const DIGIT_HEIGHT_PX: f32 = 96.0;
/// Keeps a stray strip of a picture, or a strange font, from making a huge atlas.
pub const MAX_GLYPH_SIDE_PX: u32 = 4000;
const CLEAR_WHITE: Rgba<u8> = Rgba([255, 255, 255, 0]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaintKind {
    Hard,
    /// It fades out, as a glow does, and so has no edge for an outline to follow.
    Soft,
    /// A font's own glyph in white, with strokes too thin for the distance field to hold.
    Hairlines,
}

/// The picture that a glyph's fill is taken from.
#[derive(Debug)]
pub struct Painting {
    /// At the size that it was painted in. It covers the same box as the glyph's shape.
    pub picture: RgbaImage,
    pub kind: PaintKind,
    /// Whether the fill leaves it as it is.
    pub keeps_colors: bool,
}

#[derive(Debug)]
pub struct GlyphImage {
    /// The shape is in the alpha. The colour is white unless the glyph is painted.
    pub picture: RgbaImage,
    pub painting: Option<Painting>,
    /// Where the picture starts, from the pen on the baseline, with y down.
    pub top_left_px: IVec2,
    pub advance_px: f32,
}

impl GlyphImage {
    /// What an artist painted for it.
    pub fn art(&self) -> Option<&Painting> {
        self.painting.as_ref().filter(|painting| painting.kind != PaintKind::Hairlines)
    }

    pub fn blank() -> Self {
        let picture = RgbaImage::from_pixel(1, 1, CLEAR_WHITE);
        Self { picture, painting: None, top_left_px: IVec2::ZERO, advance_px: 0.0 }
    }
}

pub fn alpha_of(Rgba([.., alpha]): Rgba<u8>) -> u8 {
    alpha
}

/// The font size that makes digits one unit tall. It is measured on a 7, which has no overshoot.
pub fn em_per_digit_height(fonts: &mut Fonts, face: &FontFace) -> f32 {
    const TRIAL_EM_PX: f32 = 400.0;
    // A face whose 7 is tiny or blank would otherwise be enlarged without limit.
    const MIN_HEIGHT_PX: f32 = TRIAL_EM_PX / 4.0;
    let seven = fonts.shape_in(face, "7", TRIAL_EM_PX);
    let height_px = rasterise_text(fonts, &seven).picture.height() as f32;
    TRIAL_EM_PX / height_px.max(MIN_HEIGHT_PX)
}

/// In the built-in font, white on clear and cropped to its ink.
pub fn line_of_text(text: &str, em_px: f32) -> RgbaImage {
    let mut fonts = Fonts::default();
    let shaped = fonts.shape(text, em_px);
    rasterise_text(&mut fonts, &shaped).picture
}

/// Draws all of a shaped text into one picture, cropped to its ink.
pub fn rasterise_text(fonts: &mut Fonts, text: &cosmic_text::Buffer) -> GlyphImage {
    let inked = inked_pixels(fonts, text);
    let places = || inked.iter().map(|&(place, _)| place);
    let top_left_px = places().reduce(IVec2::min).unwrap_or_default();
    let size = (places().fold(top_left_px, IVec2::max) - top_left_px + 1).as_uvec2();
    let mut picture = RgbaImage::from_pixel(size.x, size.y, CLEAR_WHITE);
    for (place, coverage) in inked {
        let Rgba([.., alpha]) = &mut picture[(place - top_left_px).as_uvec2().into()];
        *alpha = coverage.max(*alpha);
    }
    GlyphImage { picture, painting: None, top_left_px, advance_px: width_of(text) }
}

/// The place and coverage of each pixel that a text touches. Characters may overlap.
fn inked_pixels(fonts: &mut Fonts, text: &cosmic_text::Buffer) -> Vec<(IVec2, u8)> {
    let mut inked = Vec::new();
    for glyph in text.layout_runs().flat_map(|run| run.glyphs) {
        let glyph = glyph.physical((0.0, 0.0), 1.0);
        let Some(image) = fonts.rasters.get_image_uncached(&mut fonts.system, glyph.cache_key)
        else {
            continue;
        };
        let top_left = IVec2::new(glyph.x + image.placement.left, glyph.y - image.placement.top);
        let width = image.placement.width as i32;
        // A colour glyph, such as an emoji, gives only its alpha.
        let channels = if image.content == SwashContent::Mask { 1 } else { 4 };
        for (pixel, index) in image.data.chunks_exact(channels).zip(0..) {
            let coverage = pixel[channels - 1];
            let place = top_left + IVec2::new(index % width, index / width);
            if coverage > 0 && place.abs().max_element() < MAX_GLYPH_SIDE_PX as i32 {
                inked.push((place, coverage));
            }
        }
    }
    inked
}
