//! What a glyph's ink is like, as far as it bears on contrast.

use image::Rgba;

use super::raster::{DIGIT_HEIGHT_PX, GlyphImage, alpha_of};
use crate::base::color::{Color, luminance};

#[derive(Clone, Copy, Debug)]
pub struct GlyphInk {
    /// The mean width of its strokes, in digit heights. It is 0 for a glyph that draws nothing.
    pub stroke: f32,
    /// The luminance of its dark parts and of its light ones, if it is painted.
    pub paint: Option<[f32; 2]>,
    /// Whether the fill leaves that paint as it is.
    pub keeps_colors: bool,
}

impl GlyphInk {
    pub fn of(glyph: &GlyphImage) -> Self {
        let picture = &glyph.picture;
        let alpha = |x: u32, y: u32| {
            picture.get_pixel_checked(x, y).map_or(0.0, |&pixel| f32::from(alpha_of(pixel)))
        };
        let (mut area, mut edge) = (0.0, 0.0);
        for (x, y) in
            (0..=picture.height()).flat_map(|y| (0..=picture.width()).map(move |x| (x, y)))
        {
            let here = alpha(x, y);
            area += here;
            edge +=
                glam::vec2(here - alpha(x.wrapping_sub(1), y), here - alpha(x, y.wrapping_sub(1)))
                    .length();
        }
        let paint = glyph.art().and_then(|painting| {
            /// A few thousand pixels tell the quartiles well enough.
            const MOST_SAMPLES: usize = 4000;
            let pixels = painting
                .picture
                .pixels()
                .step_by(painting.picture.pixels().len() / MOST_SAMPLES + 1);
            let solid = pixels.filter(|&&pixel| alpha_of(pixel) > u8::MAX / 2);
            let mut lights: Vec<_> =
                solid.map(|&Rgba([color @ .., _])| luminance(Color(color).linear())).collect();
            lights.sort_by(f32::total_cmp);
            Some([*lights.get(lights.len() / 4)?, lights[lights.len() * 3 / 4]])
        });
        // A long stroke has two edges, and its area is their length times its width.
        Self {
            stroke: 2.0 * area / f32::max(edge, 1.0) / DIGIT_HEIGHT_PX,
            paint,
            keeps_colors: glyph.art().is_some_and(|it| it.keeps_colors),
        }
    }
}
