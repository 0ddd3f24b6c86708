//! Painted glyphs as they were painted: at their own resolution, with all their transparency.

use glam::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{Rgba, Rgba32FImage, RgbaImage};

use super::shelves::place_on_shelves;
use crate::base::color::Color;
use crate::lettering::{DIGIT_HEIGHT_PX, GlyphImage, GlyphSet, Painting};

/// A painting is made smaller only if its digits would be taller than this, or it would be wider than that.
const MAX_DIGIT_HEIGHT_PX: f32 = 384.0;
const MAX_SIDE_PX: f32 = 2048.0;
/// The clear border around each, in digit heights. A quad with the widest outline stays within it.
const BORDER: f32 = 0.35;
const MIPMAP_LEVELS: u32 = 6;

pub struct PaintAtlas {
    /// Premultiplied in linear light, so that filtering takes no colour from a clear pixel.
    pub levels: Vec<RgbaImage>,
    /// For each glyph, the uv at its pen, and how far a digit height to the right and up moves it.
    pub uvs: Vec<[Vec2; 2]>,
}

impl PaintAtlas {
    pub fn new(glyphs: &GlyphSet) -> Self {
        let painted: Vec<_> = glyphs
            .images
            .iter()
            .map(|glyph| glyph.painting.as_ref().map(|it| PlacedPaint::new(glyph, it)))
            .collect();
        let sizes: Vec<_> = painted
            .iter()
            .map(|it| it.as_ref().map_or(UVec2::ZERO, PlacedPaint::room_px))
            .collect();
        let (corners, size) = place_on_shelves(&sizes, 1);
        // Each level is then exactly half of the one before.
        let size = size.map(|side| side.next_multiple_of(1 << MIPMAP_LEVELS));

        let mut atlas = Rgba32FImage::new(size.x, size.y);
        let mut uvs = vec![[Vec2::ZERO; 2]; painted.len()];
        for (index, paint) in painted.iter().enumerate() {
            let Some(paint) = paint else { continue };
            let corner = corners[index] + paint.border_px();
            imageops::replace(&mut atlas, &paint.picture, corner.x.into(), corner.y.into());
            let top_left = glyphs.images[index].top_left_px.as_vec2() / DIGIT_HEIGHT_PX;
            let pen_px = corner.as_vec2() - top_left * paint.px_per_height;
            uvs[index] =
                [pen_px, paint.px_per_height * Vec2::new(1.0, -1.0)].map(|px| px / size.as_vec2());
        }
        let halved = |level: &Rgba32FImage| {
            Some(imageops::resize(
                level,
                level.width() / 2,
                level.height() / 2,
                FilterType::Triangle,
            ))
        };
        let levels = std::iter::successors(Some(atlas), halved).take(MIPMAP_LEVELS as usize);
        Self { levels: levels.map(|level| encoded(&level)).collect(), uvs }
    }
}

struct PlacedPaint {
    picture: Rgba32FImage,
    px_per_height: Vec2,
}

impl PlacedPaint {
    fn new(glyph: &GlyphImage, Painting { picture, .. }: &Painting) -> Self {
        let size_in_heights = UVec2::from(glyph.picture.dimensions()).as_vec2() / DIGIT_HEIGHT_PX;
        let painted_px = UVec2::from(picture.dimensions()).as_vec2();
        let shrink = (MAX_DIGIT_HEIGHT_PX * size_in_heights.y / painted_px.y)
            .min(MAX_SIDE_PX / painted_px.max_element());
        let size = (painted_px * shrink.min(1.0)).round().as_uvec2().max(UVec2::ONE);
        Self {
            picture: imageops::resize(
                &premultiplied(picture),
                size.x,
                size.y,
                FilterType::Triangle,
            ),
            px_per_height: size.as_vec2() / size_in_heights,
        }
    }

    fn border_px(&self) -> UVec2 {
        (self.px_per_height * BORDER).min(Vec2::splat(MAX_DIGIT_HEIGHT_PX)).ceil().as_uvec2() + 2
    }

    fn room_px(&self) -> UVec2 {
        UVec2::from(self.picture.dimensions()) + 2 * self.border_px()
    }
}

fn premultiplied(picture: &RgbaImage) -> Rgba32FImage {
    Rgba32FImage::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgba([red, green, blue, alpha]) = picture[(x, y)];
        let alpha = f32::from(alpha) / f32::from(u8::MAX);
        Rgba((Color([red, green, blue]).linear() * alpha).extend(alpha).to_array())
    })
}

fn encoded(picture: &Rgba32FImage) -> RgbaImage {
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgba([linear @ .., alpha]) = picture[(x, y)];
        let Color([red, green, blue]) = Color::from_linear(linear.into());
        Rgba([red, green, blue, (alpha * f32::from(u8::MAX)).round() as u8])
    })
}
