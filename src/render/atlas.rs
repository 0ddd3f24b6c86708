//! The popups' glyphs as a distance field, which gives a sharp edge and an outline at any size.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2};
use glyphon::SwashContent;
use image::GrayImage;
use sdfer::{Image2d, Unorm8, esdt};

use super::fonts::{Fonts, missing_from, width_of};
use crate::popup::ALPHABET;

/// A digit's height in the atlas.
const HEIGHT_PX: f32 = 96.0;
/// How far the field reaches outside a glyph, and inside it.
const OUTSIDE_PX: u32 = 30;
const INSIDE_PX: u32 = 10;
const WIDTH: u32 = 1024;

/// Where a glyph is. Lengths are in digit heights from the pen on the baseline, with y up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Tile {
    pub ink_min: Vec2,
    pub ink_max: Vec2,
    pub uv_at_pen: Vec2,
    pub advance: f32,
    unused: f32,
}

pub struct Atlas {
    pub image: GrayImage,
    pub tiles: [Tile; ALPHABET.len()],
    /// Characters of the alphabet that no font has.
    pub missing: Vec<char>,
}

/// A shaped piece of text as coverage.
struct Raster {
    coverage: GrayImage,
    /// The top left pixel, from the pen, with y down.
    corner: IVec2,
    advance: f32,
}

impl Atlas {
    pub fn new(fonts: &mut Fonts) -> Self {
        let em = em_per_digit_height(fonts) * HEIGHT_PX;
        let mut missing = Vec::new();
        let rasters = ALPHABET.map(|character| {
            let text = fonts.shape(&character.to_string(), em);
            missing.extend(missing_from(&text));
            rasterise(fonts, &text)
        });
        let fields = rasters.each_ref().map(|raster| distance_field(&raster.coverage));
        let (places, size) = pack(&fields);

        let mut image = GrayImage::new(size.x, size.y);
        let tiles = std::array::from_fn(|index| {
            let (raster, place) = (&rasters[index], places[index]);
            image::imageops::replace(&mut image, &fields[index], place.x.into(), place.y.into());
            let corner = raster.corner.as_vec2();
            let far_corner = corner + UVec2::from(raster.coverage.dimensions()).as_vec2();
            Tile {
                ink_min: Vec2::new(corner.x, -far_corner.y) / HEIGHT_PX,
                ink_max: Vec2::new(far_corner.x, -corner.y) / HEIGHT_PX,
                uv_at_pen: ((place + OUTSIDE_PX).as_vec2() - corner) / size.as_vec2(),
                advance: raster.advance / HEIGHT_PX,
                unused: 0.0,
            }
        });
        Self { image, tiles, missing }
    }

    pub fn uv_per_height(&self) -> Vec2 {
        Vec2::new(HEIGHT_PX, -HEIGHT_PX) / UVec2::from(self.image.dimensions()).as_vec2()
    }

    /// A texel times the first, plus the second, is the distance outside the edge in digit heights.
    pub const DISTANCE_SCALE_BIAS: Vec2 =
        Vec2::new(-((OUTSIDE_PX + INSIDE_PX) as f32) / HEIGHT_PX, OUTSIDE_PX as f32 / HEIGHT_PX);
}

/// The font size that makes digits one unit tall. Measured on a 7, which has no overshoot.
pub fn em_per_digit_height(fonts: &mut Fonts) -> f32 {
    const TRIAL_EM: f32 = 400.0;
    let seven = fonts.shape("7", TRIAL_EM);
    TRIAL_EM / (rasterise(fonts, &seven).coverage.height() as f32).max(TRIAL_EM / 4.0)
}

fn rasterise(fonts: &mut Fonts, text: &glyphon::Buffer) -> Raster {
    let mut inked = Vec::new();
    for glyph in text.layout_runs().flat_map(|run| run.glyphs) {
        let glyph = glyph.physical((0.0, 0.0), 1.0);
        let Some(image) = fonts.rasters.get_image_uncached(&mut fonts.system, glyph.cache_key)
        else {
            continue;
        };
        let channels = if image.content == SwashContent::Mask { 1 } else { 4 };
        let corner = IVec2::new(glyph.x + image.placement.left, glyph.y - image.placement.top);
        let width = image.placement.width as i32;
        let alphas = image.data.iter().skip(channels - 1).step_by(channels).zip(0..);
        let pixels =
            alphas.map(|(&alpha, at)| (corner + IVec2::new(at % width, at / width), alpha));
        inked.extend(pixels.filter(|&(_, alpha)| alpha > 0));
    }
    let corner = inked.iter().map(|&(at, _)| at).reduce(IVec2::min).unwrap_or_default();
    let size = (inked.iter().map(|&(at, _)| at).fold(corner, IVec2::max) - corner + 1).as_uvec2();
    let mut coverage = GrayImage::new(size.x, size.y);
    for (at, alpha) in inked {
        let pixel = &mut coverage[(at - corner).as_uvec2().into()].0[0];
        *pixel = alpha.max(*pixel);
    }
    Raster { coverage, corner, advance: width_of(text) }
}

fn distance_field(coverage: &GrayImage) -> GrayImage {
    let (width, height) = (coverage.width() as usize, coverage.height() as usize);
    let mut source: Image2d<Unorm8> = Image2d::from_fn(width, height, |x, y| {
        Unorm8::from_bits(coverage[(x as u32, y as u32)].0[0])
    });
    let radius = (OUTSIDE_PX + INSIDE_PX) as f32;
    let params = esdt::Params {
        pad: OUTSIDE_PX as usize,
        radius,
        cutoff: INSIDE_PX as f32 / radius,
        solidify: false,
        preprocess: false,
    };
    let (field, _) = esdt::glyph_to_sdf(&mut source, params, None);
    GrayImage::from_fn(field.width() as u32, field.height() as u32, |x, y| {
        image::Luma([field[(x as usize, y as usize)].to_bits()])
    })
}

/// Lays images out in shelves: where each goes, and the size of the whole.
fn pack(images: &[GrayImage]) -> (Vec<UVec2>, UVec2) {
    let width = images.iter().map(GrayImage::width).fold(WIDTH, u32::max);
    let (mut cursor, mut bottom) = (UVec2::ZERO, 1);
    let place = |image: &GrayImage| {
        if cursor.x + image.width() > width {
            cursor = UVec2::new(0, bottom);
        }
        let place = cursor;
        cursor.x += image.width();
        bottom = bottom.max(place.y + image.height());
        place
    };
    let places = images.iter().map(place).collect();
    (places, UVec2::new(width, bottom))
}
