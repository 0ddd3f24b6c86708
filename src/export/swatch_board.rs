//! Every style of popup on each background, in one picture.

use glam::uvec2;
use image::RgbImage;

use crate::analysis::readability::Background;
use crate::base::color::Vision;
use crate::base::language::Language;
use crate::base::problem::Result;
use crate::frame::{Ink, Swatches};
use crate::render::Renderer;

pub fn swatch_board(
    swatches: &Swatches,
    vision: Vision,
    language: Language,
    renderer: &mut Renderer,
) -> Result<RgbImage> {
    let size = uvec2(800, 220);

    let mut board = RgbImage::new(size.x, size.y * Background::ALL.len() as u32);
    for (&background, row) in Background::ALL.iter().zip(0..) {
        let samples = swatches.strip(size, background, Some(language));
        let strip = renderer.picture(&samples.frame(Ink::Whole, vision))?;
        image::imageops::replace(&mut board, &strip, 0, row * i64::from(size.y));
    }
    Ok(board)
}
