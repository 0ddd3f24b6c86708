//! Contrast, measured on rendered pixels.
//!
//! Samples of each style are spread over a 1080p picture, which is drawn in three ways: whole, with
//! the fills lifted off, and as a mask of the fills. A fill is compared with every pixel that
//! touches it, so a thick outline counts as its background and a thin one lets the scene through.

use glam::{UVec2, Vec3, uvec2};
use image::RgbImage;

use super::{Renderer, Target};
use crate::analysis::readability::{Background, DrawnStyles, Measured, ReadabilityReport};
use crate::base::color::{Color, Vision, contrast};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::frame::{Ink, Swatches};
use crate::popup::Style;

const SIZE_PX: UVec2 = uvec2(1920, 1080);
const STYLE_COUNT: usize = Style::ALL.len();
/// The columns and rows of samples. Each style has three of the rows.
const GRID: UVec2 = uvec2(5, 3 * STYLE_COUNT as u32);
/// Larger text has no less contrast, and would run into its neighbours' cells.
const MAX_SAMPLE_HEIGHT_PX: f64 = 40.0;
/// The mask once, and then two pictures on each background.
const PICTURE_COUNT: u64 = 1 + 2 * Background::ALL.len() as u64;
/// The mask's level where the fill covers half of a pixel, since it is encoded as sRGB.
const HALF_COVERED: u8 = 188;
/// The ratio of a colour to itself.
const NO_CONTRAST: f32 = 1.0;

/// Draws the swatches, and judges how they came out.
pub fn check_readability(
    swatches: &Swatches,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<ReadabilityReport> {
    let measured = measure_styles(swatches, renderer, progress)?;
    Ok(ReadabilityReport::new(&DrawnStyles {
        settings: &swatches.settings,
        has_critical_icon: swatches.art.critical_icon.is_some(),
        platform: swatches.display.platform,
        heights_px: swatches.heights_px,
        measured,
        undrawable: renderer.popups.undrawable().cloned(),
    }))
}

fn measure_styles(
    swatches: &Swatches,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<[Measured; STYLE_COUNT]> {
    let mut swatches = swatches.clone();
    swatches.heights_px = swatches.heights_px.map(|height| height.min(MAX_SAMPLE_HEIGHT_PX));
    let samples = swatches.grid(SIZE_PX, GRID);
    let mut target = Target::new(&renderer.gpu, SIZE_PX)?;
    progress.begin(PICTURE_COUNT);
    let mut draw = |background, ink| {
        let frame = swatches.frame(&samples, SIZE_PX, background, ink, Vision::Normal);
        renderer.draw(&frame, &mut target)?;
        progress.advance(1)?;
        target.read(&renderer.gpu)
    };

    let mask = draw(Background::Dark, Ink::FillMask)?;
    let mut styles = [Measured { contrast: [f32::INFINITY; 3], fill: Vec3::ZERO }; STYLE_COUNT];
    for background in Background::ALL {
        let whole = draw(background, Ink::Whole)?;
        let behind_fill = draw(background, Ink::BehindFill)?;
        for (style, measured) in Style::ALL.into_iter().zip(&mut styles) {
            let row_fills: Vec<_> =
                pixel_rows_of(style).map(|y| fill_in_row(&mask, &whole, y)).collect();
            measured.fill = mean(row_fills.iter().flatten().copied()).unwrap_or(Vec3::ZERO);
            // Each row is judged by its own fill, because a gradient's two ends differ.
            let worst_by_row = pixel_rows_of(style).zip(row_fills).filter_map(|(y, fill)| {
                worst_contrast_in_row(&mask, &behind_fill, y, fill.unwrap_or(measured.fill))
            });
            // Text too small to fill a pixel has no contrast.
            let worst = worst_by_row.reduce(f32::min).unwrap_or(NO_CONTRAST);
            measured.contrast[background as usize] = worst;
        }
    }
    Ok(styles)
}

/// The picture's outermost rows are left out, so that every pixel has four neighbours.
fn pixel_rows_of(style: Style) -> impl Iterator<Item = u32> {
    (1..SIZE_PX.y - 1).filter(move |y| Swatches::style_in_row(y * GRID.y / SIZE_PX.y) == style)
}

/// The mean colour of the pixels in a row that the fill covers wholly, in linear light.
fn fill_in_row(mask: &RgbImage, whole: &RgbImage, y: u32) -> Option<Vec3> {
    let covered = (0..SIZE_PX.x).filter(|&x| mask[(x, y)].0[0] == u8::MAX);
    mean(covered.map(|x| Color(whole[(x, y)].0).linear()))
}

fn worst_contrast_in_row(
    mask: &RgbImage,
    behind_fill: &RgbImage,
    y: u32,
    fill: Vec3,
) -> Option<f32> {
    let touching = (1..SIZE_PX.x - 1).filter(|&x| touches_fill(mask, x, y));
    touching.map(|x| contrast(fill, Color(behind_fill[(x, y)].0).linear())).reduce(f32::min)
}

/// Whether a pixel is outside the fill and next to it.
fn touches_fill(mask: &RgbImage, x: u32, y: u32) -> bool {
    let is_fill = |pixel: (u32, u32)| mask[pixel].0[0] >= HALF_COVERED;
    !is_fill((x, y)) && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(is_fill)
}

fn mean(colors: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let mut sum = Vec3::ZERO;
    let mut count = 0;
    for color in colors {
        sum += color;
        count += 1;
    }
    (count > 0).then(|| sum / count as f32)
}
