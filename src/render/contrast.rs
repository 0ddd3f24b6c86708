//! Contrast, measured on rendered pixels.
//!
//! Samples of each style are spread over a 1080p picture, which is drawn in three ways: whole, with
//! the fills lifted off, and as a mask of the fills. A fill is compared with every pixel that
//! touches it, so a thick outline counts as its background and a thin one lets the scene through.

use glam::{UVec2, Vec3, uvec2};
use image::RgbImage;

use super::{Renderer, Target};
use crate::analysis::readability::{Background, DrawnStyle, ReadabilityReport};
use crate::base::color::{Color, Vision, contrast};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::frame::{Ink, StyleSample, Swatches};
use crate::popup::{Looks, Style};

const SIZE_PX: UVec2 = uvec2(1920, 1080);
const STYLES_AT_ONCE: usize = Style::ALL.len();
/// The columns and rows of samples. Each style has three of the rows.
const GRID: UVec2 = uvec2(5, 3 * STYLES_AT_ONCE as u32);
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
    let swatches = swatches.bare();
    let groups = swatches.samples.chunks(STYLES_AT_ONCE);
    progress.begin(PICTURE_COUNT * groups.len() as u64);
    let mut target = Target::draft(&renderer.gpu, SIZE_PX)?;
    let mut styles = Vec::new();
    for group in groups {
        let limited = |sample: &StyleSample| StyleSample {
            // Text that is too small fails for that, and its blur would only add a misleading fault.
            height_px: sample
                .height_px
                .clamp(swatches.display.platform.least_height_px(), MAX_SAMPLE_HEIGHT_PX),
            ..sample.clone()
        };
        let samples: Vec<_> = group.iter().map(limited).collect();
        let draw = |background, ink| {
            let picture = swatches.grid(&samples, SIZE_PX, GRID, background);
            renderer.draw(&picture.frame(ink, Vision::Normal), &mut target)?;
            progress.advance(1)?;
            target.read(&renderer.gpu)
        };
        styles.extend(measure(group, &swatches.looks, draw)?);
    }
    Ok(ReadabilityReport::new(styles, &swatches.looks.settings))
}

fn measure(
    samples: &[StyleSample],
    looks: &Looks,
    mut draw: impl FnMut(Background, Ink) -> Result<RgbImage>,
) -> Result<Vec<DrawnStyle>> {
    let unmeasured = |sample: &StyleSample| DrawnStyle {
        name: sample.name.clone(),
        height_px: sample.height_px,
        contrast: [NO_CONTRAST; Background::ALL.len()],
        fill: Vec3::ZERO,
    };
    let mut styles: Vec<_> = samples.iter().map(unmeasured).collect();
    let mask = draw(Background::Dark, Ink::FillMask)?;
    for &background in Background::ALL {
        let whole = draw(background, Ink::Whole)?;
        let behind_fill = draw(background, Ink::BehindFill)?;
        for (index, style) in styles.iter_mut().enumerate() {
            // The picture's outermost rows are left out, so that every pixel has four neighbours.
            let rows = (1..SIZE_PX.y - 1)
                .filter(|y| (y * GRID.y / SIZE_PX.y) as usize % samples.len() == index);
            let row_fills: Vec<_> = rows.clone().map(|y| fill_in_row(&mask, &whole, y)).collect();
            style.fill = mean(row_fills.iter().flatten().copied()).unwrap_or(Vec3::ZERO);
            let worst = if looks.has_painted_digits(&samples[index].popup) {
                painted_contrast(&mask, &whole, &behind_fill, rows)
            } else {
                // Each row is judged by its own fill, because a gradient's two ends differ.
                let in_row = |(y, fill): (u32, Option<Vec3>)| {
                    worst_contrast_in_row(&mask, &behind_fill, y, fill.unwrap_or(style.fill))
                };
                rows.zip(row_fills).filter_map(in_row).reduce(f32::min)
            };
            // Text too small to fill a pixel has no contrast.
            style.contrast[background as usize] = worst.unwrap_or(NO_CONTRAST);
        }
    }
    Ok(styles)
}

/// A painted digit has light and dark parts of its own, and it is enough that one of them stands out,
/// from its surroundings or from the other. Rows that cross only its painted outline say nothing of
/// that, so the worst quarter of them is left out.
fn painted_contrast(
    mask: &RgbImage,
    whole: &RgbImage,
    behind_fill: &RgbImage,
    rows: impl Iterator<Item = u32>,
) -> Option<f32> {
    let in_row = |y: u32| {
        let covered = (0..SIZE_PX.x).filter(|&x| mask[(x, y)].0[0] >= HALF_COVERED);
        let mut paints: Vec<_> = covered.map(|x| Color(whole[(x, y)].0).linear()).collect();
        paints.sort_by(|a, b| contrast(*a, Vec3::ZERO).total_cmp(&contrast(*b, Vec3::ZERO)));
        let (dark, light) = (*paints.get(paints.len() / 4)?, paints[paints.len() * 3 / 4]);
        let against_surroundings = |paint| worst_contrast_in_row(mask, behind_fill, y, paint);
        Some(
            against_surroundings(dark)?
                .max(against_surroundings(light)?)
                .max(contrast(dark, light)),
        )
    };
    let mut contrasts: Vec<_> = rows.filter_map(in_row).collect();
    contrasts.sort_by(f32::total_cmp);
    contrasts.get(contrasts.len() / 4).copied()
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
    let (sum, count) = colors.fold((Vec3::ZERO, 0), |(sum, count), color| (sum + color, count + 1));
    (count > 0).then(|| sum / count as f32)
}
