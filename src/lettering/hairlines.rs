//! Keeps thin strokes whole.
//!
//! A distance field loses a stroke that is under about two of its texels wide. A glyph that has any
//! gets its fill from a finer picture, as a painted one does, and only its outline from the field.

use glam::{IVec2, UVec2};
use image::{Rgba, RgbaImage, imageops};

use super::raster::{GlyphImage, PaintKind, Painting, alpha_of};

/// How many times finer that picture is, unless it would be too wide for the atlas.
const FINENESS: u32 = 3;
const MAX_WIDTH_PX: u32 = 2048;

/// `draw_enlarged` draws the same text so many times as large.
pub fn kept_whole(glyph: GlyphImage, draw_enlarged: impl FnOnce(f32) -> GlyphImage) -> GlyphImage {
    let fineness = FINENESS.min(MAX_WIDTH_PX / glyph.picture.width());
    if fineness < 2 || !has_hairlines(&glyph.picture) {
        return glyph;
    }
    // The two pictures must cover the very same box.
    let fine = draw_enlarged(fineness as f32);
    let top_left_px = fine.top_left_px.div_euclid(IVec2::splat(fineness as i32));
    let inset = (fine.top_left_px - top_left_px * fineness as i32).as_uvec2();
    let size = (UVec2::from(fine.picture.dimensions()) + inset).map(|side| side.div_ceil(fineness));
    let mut picture =
        RgbaImage::from_pixel(size.x * fineness, size.y * fineness, Rgba([255, 255, 255, 0]));
    imageops::replace(&mut picture, &fine.picture, inset.x.into(), inset.y.into());
    GlyphImage {
        picture: imageops::thumbnail(&picture, size.x, size.y),
        painting: Some(Painting { picture, kind: PaintKind::Hairlines, keeps_colors: false }),
        top_left_px,
        advance_px: glyph.advance_px,
    }
}

/// A stroke that is two pixels wide has a solid pixel beside each of its partly covered ones.
fn has_hairlines(picture: &RgbaImage) -> bool {
    const INKED: u8 = 48;
    const SOLID: u8 = 250;
    /// A sharp corner may have one or two.
    const LEAST_PIXELS: usize = 4;
    let is_solid = |x: u32, y: u32| {
        picture.get_pixel_checked(x, y).is_some_and(|&pixel| alpha_of(pixel) >= SOLID)
    };
    let is_thin = |&(x, y, &pixel): &(u32, u32, &Rgba<u8>)| {
        alpha_of(pixel) >= INKED
            && !(0..9).any(|near| {
                is_solid((x + near % 3).wrapping_sub(1), (y + near / 3).wrapping_sub(1))
            })
    };
    picture.enumerate_pixels().filter(is_thin).nth(LEAST_PIXELS).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An upright stroke, with its edges shaded by how much of each pixel it covers.
    fn stroke(width_px: f32, times: f32) -> GlyphImage {
        let (left, right) = (4.3 * times, (4.3 + width_px) * times);
        let covered = |x: u32| (right.min(x as f32 + 1.0) - left.max(x as f32)).max(0.0);
        let side = (12.0 * times) as u32;
        let picture = RgbaImage::from_fn(side, side, |x, _| {
            Rgba([255, 255, 255, (255.0 * covered(x)) as u8])
        });
        GlyphImage { picture, ..GlyphImage::blank() }
    }

    #[test]
    fn only_a_stroke_that_the_field_would_lose_is_painted_and_it_is_solid() {
        let painting =
            |width_px| kept_whole(stroke(width_px, 1.0), |times| stroke(width_px, times)).painting;
        assert!(painting(2.0).is_none());
        assert!(painting(0.7).unwrap().picture.pixels().any(|&pixel| alpha_of(pixel) == 255));
    }
}
