//! The popups' glyphs as a distance field, which gives a sharp edge and an outline at any size.
//!
//! Each texel holds how far it is from its glyph's edge. The shader finds the fill at distance
//! zero, and the outline and the glow a little further out. A painted glyph takes only those two
//! from here, and its fill from [`super::paints`].

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use image::{GrayImage, RgbaImage, imageops};
use sdfer::{Image2d, Unorm8, esdt};

use super::paints::PaintAtlas;
use super::shelves::place_on_shelves;
use crate::lettering::{DIGIT_HEIGHT_PX, GlyphImage, GlyphSet, alpha_of};
use crate::popup::Looks;
use crate::render::Gpu;
use crate::render::gpu::resources::{COLOR_FORMAT, ENCODED_FORMAT};

const FIELD_INSIDE_PX: u32 = 10;
const MIN_ATLAS_WIDTH_PX: u32 = 1024;

/// How far the field must reach outside a glyph. A longer reach leaves fewer levels for the edge.
pub fn field_reach_px(looks: &Looks) -> u32 {
    const FOR_OUTLINES: u32 = 30;
    const FOR_GLOWS: u32 = 76;
    if looks.all.iter().any(|look| look.style.glow > 0.0) { FOR_GLOWS } else { FOR_OUTLINES }
}

/// Where a glyph is. Lengths are in digit heights from the pen on the baseline, with y up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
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

/// It takes three texels, of which `paint_uvs` is the last.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct TileRow {
    tile: GlyphTile,
    /// 0 if it is not painted, 1 if it is, and 2 if the painting is soft.
    painting: f32,

    paint_uvs: [Vec2; 2],
}

/// An atlas on the device.
#[derive(Clone)]
pub struct GlyphAtlas {
    pub tiles: wgpu::TextureView,
    pub distances: wgpu::TextureView,
    pub paints: wgpu::TextureView,
    pub uv_per_height: Vec2,
    pub distance_scale_bias: Vec2,
    pub has_painted_glyphs: bool,
}

impl GlyphAtlas {
    pub fn new(gpu: &Gpu, glyphs: &GlyphSet, reach_px: u32) -> Self {
        let field = FieldAtlas::new(glyphs, reach_px);
        let paints = PaintAtlas::new(glyphs);
        let row = |index: usize| {
            let painting = glyphs.images[index].painting.as_ref();
            let painting = painting.map_or(0, |it| 1 + u8::from(it.is_soft)).into();
            TileRow { tile: field.tiles[index], painting, paint_uvs: paints.uvs[index] }
        };
        let distances = with_neighbours(&field.distances);
        let rows: Vec<_> = (0..field.tiles.len()).map(row).collect();
        Self {
            tiles: gpu.table_texture("popup tiles", &rows),
            distances: gpu.image_texture("popup distances", ENCODED_FORMAT, &[distances]),
            paints: gpu.image_texture("popup paints", COLOR_FORMAT, &paints.levels),
            uv_per_height: field.uv_per_height(),
            distance_scale_bias: field.distance_scale_bias,
            has_painted_glyphs: rows.iter().any(|row| row.painting > 0.0),
        }
    }
}

/// Each texel gets those to its right, below and below right too, so that the shader filters with one read and not
/// four. A software rasteriser spends about half of a pixel's time on those reads.
fn with_neighbours(field: &GrayImage) -> RgbaImage {
    RgbaImage::from_fn(field.width(), field.height(), |x, y| {
        let level = |(right, down)| {
            field.get_pixel_checked(x + right, y + down).map_or(0, |texel| texel[0])
        };
        image::Rgba([(0, 0), (1, 0), (0, 1), (1, 1)].map(level))
    })
}

/// The distance field as a plain image, which needs no device.
pub struct FieldAtlas {
    pub distances: GrayImage,
    /// A texel times x, plus y, is the distance outside the glyph's edge in digit heights.
    pub distance_scale_bias: Vec2,
    pub tiles: Vec<GlyphTile>,
    /// Where each glyph's own picture would start.
    pub ink_corners: Vec<UVec2>,
}

impl FieldAtlas {
    pub fn new(GlyphSet { images, .. }: &GlyphSet, reach_px: u32) -> Self {
        let fields: Vec<_> =
            images.iter().map(|glyph| distance_field(&glyph.picture, reach_px)).collect();
        let sizes: Vec<_> = fields.iter().map(|field| field.dimensions().into()).collect();
        let (corners, size) = place_on_shelves(&sizes, MIN_ATLAS_WIDTH_PX);
        let mut distances = GrayImage::new(size.x, size.y);
        for (field, corner) in fields.iter().zip(&corners) {
            imageops::replace(&mut distances, field, corner.x.into(), corner.y.into());
        }
        // A field is its glyph with a border all round.
        let ink_corners: Vec<_> = corners.iter().map(|corner| corner + reach_px).collect();
        Self {
            distances,
            distance_scale_bias: Vec2::new(-((reach_px + FIELD_INSIDE_PX) as f32), reach_px as f32)
                / DIGIT_HEIGHT_PX,
            tiles: images
                .iter()
                .zip(&ink_corners)
                .map(|(image, &corner)| GlyphTile::new(image, corner, size))
                .collect(),
            ink_corners,
        }
    }

    /// How far a step of one digit height, right and up, moves in the atlas.
    pub fn uv_per_height(&self) -> Vec2 {
        let size_px = UVec2::from(self.distances.dimensions());
        Vec2::new(DIGIT_HEIGHT_PX, -DIGIT_HEIGHT_PX) / size_px.as_vec2()
    }
}

/// The field of the shape in a picture's alpha.
fn distance_field(picture: &RgbaImage, reach_px: u32) -> GrayImage {
    // With no edge to measure from, the transform would put every texel on one.
    if picture.pixels().all(|&pixel| alpha_of(pixel) == 0) {
        return GrayImage::new(picture.width() + 2 * reach_px, picture.height() + 2 * reach_px);
    }
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let mut coverage: Image2d<Unorm8> = Image2d::from_fn(width, height, |x, y| {
        Unorm8::from_bits(alpha_of(picture[(x as u32, y as u32)]))
    });
    let range_px = (reach_px + FIELD_INSIDE_PX) as f32;
    let params = esdt::Params {
        pad: reach_px as usize,
        radius: range_px,
        cutoff: FIELD_INSIDE_PX as f32 / range_px,
        solidify: false,
        preprocess: false,
    };
    let (field, _) = esdt::glyph_to_sdf(&mut coverage, params, None);
    GrayImage::from_fn(field.width() as u32, field.height() as u32, |x, y| {
        image::Luma([field[(x as usize, y as usize)].to_bits()])
    })
}
