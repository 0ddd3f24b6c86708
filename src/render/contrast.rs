//! Contrast, measured on rendered pixels.
//!
//! Samples of each style are spread over a 1080p picture, which is drawn three times: whole, with
//! the fills lifted off, and as a mask of the fills. A fill is compared with every pixel that
//! touches it, so a thick outline counts as its background and a thin one lets the scene through.

use glam::{UVec2, Vec3, uvec2};
use image::RgbImage;

use crate::analysis::readability::{Background, DrawnStyles, Measured, ReadabilityReport};
use crate::base::color::{Color, Vision, contrast};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::frame::{Ink, Swatches};
use crate::popup::Style;
use crate::render::{Renderer, Target};

const SIZE: UVec2 = uvec2(1920, 1080);
const STYLES: u32 = Style::ALL.len() as u32;
/// Half covered, in sRGB.
const INSIDE: u8 = 188;

/// Draws the swatches, and judges how they came out.
pub fn check_readability(
    swatches: &Swatches,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<ReadabilityReport> {
    let measured = measure(swatches, renderer, progress)?;
    Ok(ReadabilityReport::new(&DrawnStyles {
        settings: &swatches.settings,
        has_critical_icon: swatches.art.critical_icon.is_some(),
        platform: swatches.display.platform,
        heights_px: swatches.heights_px,
        measured,
        undrawable: renderer.popups.undrawable().cloned(),
    }))
}

fn measure(
    swatches: &Swatches,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<[Measured; STYLES as usize]> {
    // Larger text has no less contrast, and must not run into its neighbours' cells.
    let mut swatches = swatches.clone();
    swatches.heights_px = swatches.heights_px.map(|height| height.min(40.0));
    let cells = uvec2(5, 3 * STYLES);
    let live = swatches.grid(SIZE, cells);
    let mut target = Target::new(&renderer.gpu, SIZE)?;
    progress.begin(7);
    let mut draw = |background, ink| {
        renderer
            .draw(&swatches.frame(&live, SIZE, background, ink, Vision::Normal), &mut target)?;
        progress.advance(1)?;
        target.read(&renderer.gpu)
    };

    let mask = draw(Background::Dark, Ink::FillMask)?;
    let style_at = |y: u32| Swatches::style_in_row(y * cells.y / SIZE.y) as usize;
    let mut measured =
        [Measured { contrast: [f32::INFINITY; 3], fill: Vec3::ZERO }; STYLES as usize];
    for background in Background::ALL {
        let (whole, behind) = (draw(background, Ink::Whole)?, draw(background, Ink::BehindFill)?);
        let rows: Vec<_> = (0..SIZE.y).map(|y| fill_in_row(&mask, &whole, y)).collect();
        for (style, measured) in measured.iter_mut().enumerate() {
            let own_rows = || (1..SIZE.y - 1).filter(|&y| style_at(y) == style);
            let fills: Vec<_> = own_rows().filter_map(|y| rows[y as usize]).collect();
            measured.fill = fills.iter().sum::<Vec3>() / fills.len().max(1) as f32;
            // Row by row, because a gradient's two ends meet different backgrounds.
            let in_row = |y: u32| {
                let fill = rows[y as usize].unwrap_or(measured.fill);
                let touching = (1..SIZE.x - 1).filter(|&x| touches_fill(&mask, x, y));
                touching.map(|x| contrast(fill, Color(behind[(x, y)].0).linear())).reduce(f32::min)
            };
            // Text too small to fill a pixel has no contrast.
            let worst = own_rows().filter_map(in_row).reduce(f32::min).unwrap_or(1.0);
            measured.contrast[background as usize] = worst;
        }
    }
    Ok(measured)
}

/// The mean of the pixels that the fill covers wholly.
fn fill_in_row(mask: &RgbImage, whole: &RgbImage, y: u32) -> Option<Vec3> {
    let covered = (0..SIZE.x).filter(|&x| mask[(x, y)].0[0] == u8::MAX);
    let (sum, count) = covered.fold((Vec3::ZERO, 0.0), |(sum, count), x| {
        (sum + Color(whole[(x, y)].0).linear(), count + 1.0)
    });
    (count > 0.0).then(|| sum / count)
}

fn touches_fill(mask: &RgbImage, x: u32, y: u32) -> bool {
    let inside = |at: (u32, u32)| mask[at].0[0] >= INSIDE;
    !inside((x, y)) && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(inside)
}
