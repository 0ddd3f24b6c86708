//! The popups' glyphs as a distance field, which gives a sharp edge and an outline at any size.
//!
//! Each texel holds how far it is from its glyph's edge. The shader finds the fill at distance
//! zero and the outline a little further out. A second picture, laid out alike, holds the colours
//! of painted glyphs.

use encase::ShaderType;
use glam::{UVec2, Vec2};
use image::{GrayImage, Rgba, RgbaImage, imageops};
use sdfer::{Image2d, Unorm8, esdt};

use super::glyphs::{GLYPH_COUNT, GlyphSet, GlyphSources};
use super::raster::{DIGIT_HEIGHT_PX, GlyphImage, alpha_of};
use crate::base::problem::Problem;
use crate::project::Art;
use crate::render::gpu::resources::COLOR_FORMAT;
use crate::render::{Fonts, Gpu};
use crate::scene::PopupSettings;

/// How far the field reaches outside a glyph, which limits the width of an outline.
const FIELD_OUTSIDE_PX: u32 = 30;
const FIELD_INSIDE_PX: u32 = 10;
/// The distance between a texel of 0 and a texel of 1.
const FIELD_RANGE_PX: f32 = (FIELD_OUTSIDE_PX + FIELD_INSIDE_PX) as f32;
const MIN_ATLAS_WIDTH_PX: u32 = 1024;

/// Where a glyph is. Lengths are in digit heights from the pen on the baseline, with y up.
#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub struct GlyphTile {
    pub ink_min: Vec2,
    pub ink_max: Vec2,
    pub uv_at_pen: Vec2,
    /// How far the pen moves on to the next glyph.
    pub advance: f32,
}

impl GlyphTile {
    fn new(glyph: &GlyphImage, top_left_in_atlas_px: UVec2, atlas_size_px: UVec2) -> Self {
        let top_left = glyph.top_left_px.as_vec2();
        let bottom_right = top_left + UVec2::from(glyph.picture.dimensions()).as_vec2();
        Self {
            ink_min: Vec2::new(top_left.x, -bottom_right.y) / DIGIT_HEIGHT_PX,
            ink_max: Vec2::new(bottom_right.x, -top_left.y) / DIGIT_HEIGHT_PX,
            uv_at_pen: (top_left_in_atlas_px.as_vec2() - top_left) / atlas_size_px.as_vec2(),
            advance: glyph.advance_px / DIGIT_HEIGHT_PX,
        }
    }
}

/// An atlas on the device.
pub struct GlyphAtlas {
    pub distances: wgpu::TextureView,
    pub paints: wgpu::TextureView,
    pub tiles: [GlyphTile; GLYPH_COUNT],
    pub uv_per_height: Vec2,
    /// Names the characters that no font has.
    pub undrawable: Option<Problem>,
}

impl GlyphAtlas {
    pub fn new(gpu: &Gpu, glyphs: GlyphSet) -> Self {
        let pictures = AtlasPictures::pack(&glyphs);
        let distance_format = wgpu::TextureFormat::R8Unorm;
        Self {
            distances: gpu.image_texture("popup distances", &pictures.distances, distance_format),
            paints: gpu.image_texture("popup paints", &pictures.paints, COLOR_FORMAT),
            uv_per_height: pictures.uv_per_height(),
            tiles: pictures.tiles,
            undrawable: glyphs.undrawable,
        }
    }
}

/// An atlas as plain images, which need no device.
pub struct AtlasPictures {
    pub distances: GrayImage,
    /// The colours of painted glyphs, and white for the rest.
    pub paints: RgbaImage,
    pub tiles: [GlyphTile; GLYPH_COUNT],
    /// What each tile spells. It is empty for a tile that is not used.
    pub names: Vec<String>,
}

impl AtlasPictures {
    /// A texel times x, plus y, is the distance outside the glyph's edge in digit heights.
    pub const DISTANCE_SCALE_BIAS: Vec2 =
        Vec2::new(-FIELD_RANGE_PX / DIGIT_HEIGHT_PX, FIELD_OUTSIDE_PX as f32 / DIGIT_HEIGHT_PX);

    /// Returns the atlas for these settings, and any warnings about their font.
    pub fn of(settings: &PopupSettings, art: &Art, fonts: &mut Fonts) -> (Self, Vec<Problem>) {
        let glyphs = GlyphSources::new(settings, art, &[]).rasterise(fonts);
        (Self::pack(&glyphs), glyphs.warnings())
    }

    /// How far a step of one digit height, right and up, moves in the atlas.
    pub fn uv_per_height(&self) -> Vec2 {
        let size_px = UVec2::from(self.distances.dimensions());
        Vec2::new(DIGIT_HEIGHT_PX, -DIGIT_HEIGHT_PX) / size_px.as_vec2()
    }

    fn pack(GlyphSet { images, names, .. }: &GlyphSet) -> Self {
        let fields: Vec<_> = images.iter().map(|glyph| distance_field(&glyph.picture)).collect();
        let (field_corners, size) = place_on_shelves(&fields);
        // A field is its glyph with a border all round.
        let ink_corner = |code: usize| field_corners[code] + FIELD_OUTSIDE_PX;

        let mut distances = GrayImage::new(size.x, size.y);
        let mut paints = RgbaImage::from_pixel(size.x, size.y, Rgba([u8::MAX; 4]));
        for code in 0..images.len() {
            let UVec2 { x, y } = field_corners[code];
            imageops::replace(&mut distances, &fields[code], x.into(), y.into());
            let UVec2 { x, y } = ink_corner(code);
            imageops::replace(&mut paints, &images[code].picture, x.into(), y.into());
        }
        let tiles = std::array::from_fn(|code| {
            images
                .get(code)
                .map(|image| GlyphTile::new(image, ink_corner(code), size))
                .unwrap_or_default()
        });
        Self { distances, paints, tiles, names: names.clone() }
    }
}

/// The field of the shape in a picture's alpha.
fn distance_field(picture: &RgbaImage) -> GrayImage {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let mut coverage: Image2d<Unorm8> = Image2d::from_fn(width, height, |x, y| {
        Unorm8::from_bits(alpha_of(picture[(x as u32, y as u32)]))
    });
    let params = esdt::Params {
        pad: FIELD_OUTSIDE_PX as usize,
        radius: FIELD_RANGE_PX,
        cutoff: FIELD_INSIDE_PX as f32 / FIELD_RANGE_PX,
        solidify: false,
        preprocess: false,
    };
    let (field, _) = esdt::glyph_to_sdf(&mut coverage, params, None);
    GrayImage::from_fn(field.width() as u32, field.height() as u32, |x, y| {
        image::Luma([field[(x as usize, y as usize)].to_bits()])
    })
}

/// Lays images out in rows. Returns each one's top left corner, and the size of the whole.
fn place_on_shelves(images: &[GrayImage]) -> (Vec<UVec2>, UVec2) {
    let width = images.iter().map(GrayImage::width).fold(MIN_ATLAS_WIDTH_PX, u32::max);
    let mut height = 1;
    let mut cursor = UVec2::ZERO;
    let mut corners = Vec::new();
    for image in images {
        if cursor.x + image.width() > width {
            cursor = UVec2::new(0, height);
        }
        corners.push(cursor);
        cursor.x += image.width();
        height = height.max(cursor.y + image.height());
    }
    (corners, UVec2::new(width, height))
}
