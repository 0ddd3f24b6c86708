//! The popups' glyphs as a distance field, which gives a sharp edge and an outline at any size.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use image::{GrayImage, Rgba, RgbaImage, imageops};
use sdfer::{Image2d, Unorm8, esdt};

use super::glyphs::{GLYPH_COUNT, Glyphs, HEIGHT_PX, Recipe};
use crate::base::problem::Problem;
use crate::project::Art;
use crate::render::resources::COLOR_FORMAT;
use crate::render::{Fonts, Gpu};
use crate::scene::PopupSettings;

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
    pub distances: wgpu::TextureView,
    pub paints: wgpu::TextureView,
    pub tiles: [Tile; GLYPH_COUNT],
    pub uv_per_height: Vec2,
    pub undrawable: Option<Problem>,
}

impl Atlas {
    pub fn new(gpu: &Gpu, glyphs: Glyphs) -> Self {
        let pictures = AtlasPictures::new(&glyphs);
        let size = UVec2::from(pictures.distances.dimensions());
        let upload = |format, bytes: &[u8]| {
            let texture = gpu.data_texture("popup atlas", size, format);
            gpu.write_texels(&texture, UVec2::ZERO, size, bytes);
            texture
        };
        Self {
            distances: upload(wgpu::TextureFormat::R8Unorm, &pictures.distances),
            paints: upload(COLOR_FORMAT, &pictures.paints),
            uv_per_height: pictures.uv_per_height(),
            tiles: pictures.tiles,
            undrawable: glyphs.undrawable,
        }
    }
}

/// An atlas apart from any device.
pub struct AtlasPictures {
    pub distances: GrayImage,
    /// The colours of painted glyphs, and white for the rest.
    pub paints: RgbaImage,
    pub tiles: [Tile; GLYPH_COUNT],
    /// What each tile spells. Empty for one that is not used.
    pub names: Vec<String>,
}

impl AtlasPictures {
    /// With what is wrong with the lettering.
    pub fn of(settings: &PopupSettings, art: &Art, fonts: &mut Fonts) -> (Self, Vec<Problem>) {
        let glyphs = Recipe::new(settings, art).cut(fonts);
        (Self::new(&glyphs), glyphs.substituted.into_iter().chain(glyphs.undrawable).collect())
    }

    pub fn uv_per_height(&self) -> Vec2 {
        Vec2::new(HEIGHT_PX, -HEIGHT_PX) / UVec2::from(self.distances.dimensions()).as_vec2()
    }

    fn new(Glyphs { glyphs, names, .. }: &Glyphs) -> Self {
        let fields: Vec<_> = glyphs.iter().map(|glyph| distance_field(&glyph.picture)).collect();
        let (places, size) = pack(&fields);
        let mut distances = GrayImage::new(size.x, size.y);
        let mut paints = RgbaImage::from_pixel(size.x, size.y, Rgba([u8::MAX; 4]));
        let tiles = std::array::from_fn(|index| {
            let (glyph, place) = (&glyphs[index], places[index]);
            let ink_at = place + OUTSIDE_PX;
            imageops::replace(&mut distances, &fields[index], place.x.into(), place.y.into());
            imageops::replace(&mut paints, &glyph.picture, ink_at.x.into(), ink_at.y.into());
            let corner = glyph.corner.as_vec2();
            let far_corner = corner + UVec2::from(glyph.picture.dimensions()).as_vec2();
            Tile {
                ink_min: Vec2::new(corner.x, -far_corner.y) / HEIGHT_PX,
                ink_max: Vec2::new(far_corner.x, -corner.y) / HEIGHT_PX,
                uv_at_pen: (ink_at.as_vec2() - corner) / size.as_vec2(),
                advance: glyph.advance / HEIGHT_PX,
                unused: 0.0,
            }
        });
        Self { distances, paints, tiles, names: names.clone() }
    }

    /// A texel times the first, plus the second, is the distance outside the edge in digit heights.
    pub const DISTANCE_SCALE_BIAS: Vec2 =
        Vec2::new(-((OUTSIDE_PX + INSIDE_PX) as f32) / HEIGHT_PX, OUTSIDE_PX as f32 / HEIGHT_PX);
}

fn distance_field(coverage: &RgbaImage) -> GrayImage {
    let (width, height) = (coverage.width() as usize, coverage.height() as usize);
    let mut source: Image2d<Unorm8> = Image2d::from_fn(width, height, |x, y| {
        Unorm8::from_bits(coverage[(x as u32, y as u32)].0[3])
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
