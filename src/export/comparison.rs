//! Two looks in one picture.

use image::{Rgb, RgbImage, imageops};

/// `b`, with `a` laid over this share of its width from the left, and a white line between them.
pub fn wipe(a: &RgbImage, mut b: RgbImage, share: f32) -> RgbImage {
    let (width, height) = b.dimensions();
    let divider = (width as f32 * share).round() as u32;
    imageops::replace(&mut b, &*imageops::crop_imm(a, 0, 0, divider, height), 0, 0);
    if (1..width).contains(&divider) {
        (0..height).for_each(|y| b[(divider, y)] = Rgb([u8::MAX; 3]));
    }
    b
}
