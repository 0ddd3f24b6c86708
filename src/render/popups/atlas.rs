//! The popups' glyphs as a distance field, which gives a sharp edge and an outline at any size.
//!
//! Each texel holds how far it is from its glyph's edge. The shader finds the fill at distance
//! zero, and the outline and the glow a little further out. A painted glyph takes only those two
//! from here, and its fill from [`super::paints`].

use curtaincall_runtime::popups::gpu::{FieldScale, GlyphRow};
use glam::{UVec2, Vec2};
use image::{GrayImage, RgbaImage, imageops};
use sdfer::{Image2d, Unorm8, esdt};

use super::paints::PaintAtlas;
use super::shelves::place_on_shelves;
use crate::lettering::{DIGIT_HEIGHT_PX, GlyphImage, GlyphSet, PaintKind, alpha_of};
use crate::popup::Looks;
use crate::render::Gpu;
use crate::render::gpu::resources::{COLOR_FORMAT, ENCODED_FORMAT};

const FIELD_INSIDE_PX: u32 = 10;
const MIN_ATLAS_WIDTH_PX: u32 = 1024;

/// How far the field must reach outside a glyph. A longer reach leaves fewer levels for the edge.
pub fn field_reach_px(looks: &Looks) -> u32 {
    const FOR_OUTLINES: u32 = 30;
    const FOR_GLOWS: u32 = 76;
    if looks.may_reach_far { FOR_GLOWS } else { FOR_OUTLINES }
}

/// An atlas on the device.
#[derive(Clone)]
pub struct GlyphAtlas {
    pub tiles: wgpu::TextureView,
    pub distances: wgpu::TextureView,
    pub paints: wgpu::TextureView,
    pub field: FieldScale,
    pub has_painted_glyphs: bool,
}

impl GlyphAtlas {
    pub fn new(gpu: &Gpu, glyphs: &GlyphSet, reach_px: u32) -> Self {
        let AtlasPictures { rows, field, distances, paints } = AtlasPictures::new(glyphs, reach_px);
        Self {
            tiles: gpu.table_texture("popup tiles", &rows),
            distances: gpu.image_texture("popup distances", ENCODED_FORMAT, &[distances]),
            paints: gpu.image_texture("popup paints", COLOR_FORMAT, &paints),
            field,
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

/// An atlas as plain images, which need no device.
pub struct AtlasPictures {
    pub rows: Vec<GlyphRow>,
    pub field: FieldScale,
    pub distances: RgbaImage,
    /// Each level is half the size of the one before.
    pub paints: Vec<RgbaImage>,
}

impl AtlasPictures {
    pub fn new(glyphs: &GlyphSet, reach_px: u32) -> Self {
        let images = &glyphs.images;
        let fields: Vec<_> = images.iter().map(|glyph| distance_field(glyph, reach_px)).collect();
        let sizes: Vec<_> = fields.iter().map(|field| field.dimensions().into()).collect();
        let (corners, size) = place_on_shelves(&sizes, MIN_ATLAS_WIDTH_PX);
        let mut distances = GrayImage::new(size.x, size.y);
        for (field, corner) in fields.iter().zip(&corners) {
            imageops::replace(&mut distances, field, corner.x.into(), corner.y.into());
        }
        let paints = PaintAtlas::new(glyphs);
        let row = |index: usize| {
            let glyph = &images[index];
            let top_left = glyph.top_left_px.as_vec2();
            let bottom_right = top_left + UVec2::from(glyph.picture.dimensions()).as_vec2();
            // A field is its glyph with a border all round.
            let ink_corner = (corners[index] + reach_px).as_vec2();
            GlyphRow {
                ink_min: (Vec2::new(top_left.x, -bottom_right.y) / DIGIT_HEIGHT_PX).into(),
                ink_max: (Vec2::new(bottom_right.x, -top_left.y) / DIGIT_HEIGHT_PX).into(),
                uv_at_pen: ((ink_corner - top_left) / size.as_vec2()).into(),
                advance: glyphs.advances[index],
                painting: glyph.painting.as_ref().map_or(0.0, |it| {
                    GlyphRow::painting(it.kind == PaintKind::Soft, it.keeps_colors)
                }),
                paint_uvs: paints.uvs[index].map(Vec2::into),
            }
        };
        let scale_bias_px = Vec2::new(-((reach_px + FIELD_INSIDE_PX) as f32), reach_px as f32);
        Self {
            rows: (0..images.len()).map(row).collect(),
            field: FieldScale {
                uv_per_height: (Vec2::new(DIGIT_HEIGHT_PX, -DIGIT_HEIGHT_PX) / size.as_vec2())
                    .into(),
                distance_scale_bias: (scale_bias_px / DIGIT_HEIGHT_PX).into(),
            },
            distances: with_neighbours(&distances),
            paints: paints.levels,
        }
    }
}

/// The field of the shape in a glyph's alpha.
fn distance_field(GlyphImage { picture, painting, .. }: &GlyphImage, reach_px: u32) -> GrayImage {
    // A hairline covers too little of any pixel to count as inside, and would have no outline.
    let gain =
        if painting.as_ref().is_some_and(|it| it.kind == PaintKind::Hairlines) { 4 } else { 1 };
    // With no edge to measure from, the transform would put every texel on one.
    if picture.pixels().all(|&pixel| alpha_of(pixel) == 0) {
        return GrayImage::new(picture.width() + 2 * reach_px, picture.height() + 2 * reach_px);
    }
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let mut coverage: Image2d<Unorm8> = Image2d::from_fn(width, height, |x, y| {
        Unorm8::from_bits(alpha_of(picture[(x as u32, y as u32)]).saturating_mul(gain))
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
