//! Two states of a scene in one picture, each whole and under its name.

use glam::{UVec2, uvec2};
use image::{Rgb, RgbImage, imageops};

use crate::lettering::line_of_text;

const GROUND: Rgb<u8> = Rgb([20, 22, 28]);

/// All is in even numbers of pixels, as video players like it.
pub struct SideBySide {
    /// The strip of names, with room below it for the pictures.
    blank: RgbImage,
    corners: [UVec2; 2],
}

impl SideBySide {
    /// For two pictures of this size.
    pub fn new(size: UVec2, names: &[String; 2]) -> Self {
        let even = |length: u32| length.next_multiple_of(2);
        let (strip_px, gap_px) = (even((size.y / 14).max(22)), even((size.y / 135).max(2)));
        let corners = [uvec2(0, strip_px), uvec2(size.x + gap_px, strip_px)];
        let mut blank = RgbImage::from_pixel(2 * size.x + gap_px, size.y + strip_px, GROUND);
        for (name, corner) in names.iter().zip(corners) {
            let text = line_of_text(name, strip_px as f32 * 0.6);
            let inset =
                uvec2(size.x.saturating_sub(text.width()), strip_px.saturating_sub(text.height()))
                    / 2;
            for (x, y, pixel) in
                text.enumerate_pixels().filter(|&(x, y, _)| x < size.x && y < strip_px)
            {
                blank[(corner.x + inset.x + x, inset.y + y)] =
                    Rgb(GROUND.0.map(|level| level.max(pixel[3])));
            }
        }
        Self { blank, corners }
    }

    pub fn size(&self) -> UVec2 {
        self.blank.dimensions().into()
    }

    pub fn of(&self, pictures: [&RgbImage; 2]) -> RgbImage {
        let mut whole = self.blank.clone();
        for (picture, corner) in pictures.into_iter().zip(self.corners) {
            imageops::replace(&mut whole, picture, corner.x.into(), corner.y.into());
        }
        whole
    }
}
