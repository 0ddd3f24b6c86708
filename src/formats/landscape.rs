//! Heightmaps, as Unreal's landscape tool exports them.

use std::path::Path;

use glam::DVec3;
use image::DynamicImage;

use super::picture;
use super::triangles::{begin, check_triangle_count};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::triangles::Triangles;

/// The sample that means height 0, and how many samples make one unit of the Z scale.
const SEA_LEVEL: f64 = 32_768.0;
const SAMPLES_PER_UNIT: f64 = 128.0;

/// The first sample is at the origin. Rows run along +X, and follow each other along +Y.
pub fn read(path: &Path, scale: DVec3, columns: u32, progress: &Progress) -> Result<Triangles> {
    let is_png = files::has_extension(path, &["png"]);
    let (columns, samples) = if is_png { png(path) } else { raw(path, columns as usize) }?;
    let rows = samples.len() / columns.max(1);
    if columns < 2 || rows < 2 {
        return Err(Problem::new(text!(
            "is too small for a heightmap, which has at least 2 by 2 samples"
        )));
    }
    let count = triangle_count(columns as u64, rows as u64);
    begin(progress, count)?;
    let point = |(index, &sample): (usize, &u16)| {
        let height = (f64::from(sample) - SEA_LEVEL) / SAMPLES_PER_UNIT;
        DVec3::new((index % columns) as f64, (index / columns) as f64, height) * scale
    };
    let mut triangles = Triangles::default();
    triangles.push_grid(columns as u32, samples.iter().enumerate().map(point));
    progress.advance(count)?;
    Ok(triangles)
}

fn triangle_count(columns: u64, rows: u64) -> u64 {
    2 * columns.saturating_sub(1) * rows.saturating_sub(1)
}

fn png(path: &Path) -> Result<(usize, Vec<u16>)> {
    if let Ok((columns, rows)) = image::image_dimensions(path) {
        check_triangle_count(triangle_count(columns.into(), rows.into()))?;
    }
    let picture: DynamicImage = picture::read(path)?;
    if picture.color().bytes_per_pixel() != 2 * picture.color().channel_count() {
        return Err(Problem::new(text!(
            "has 8 bits a sample, too coarse to stand on; export it as 16-bit greyscale"
        )));
    }
    Ok((picture.width() as usize, picture.into_luma16().into_raw()))
}

fn raw(path: &Path, columns: usize) -> Result<(usize, Vec<u16>)> {
    let bytes = files::read_limited(path, 64, text!("a heightmap of 5 million triangles"))?;
    let (pairs, rest) = bytes.as_chunks::<2>();
    let (count, side) = (pairs.len(), pairs.len().isqrt());
    let problem = match columns {
        _ if !rest.is_empty() => text!("is cut short, or is not 16-bit; export it again"),
        0 if side * side != count => {
            text!(
                "has {count} samples, which is not a square; set ground.columns, or export it again",
                count
            )
        }
        1.. if count % columns != 0 => {
            text!(
                "has {count} samples, which are not rows of {columns}; check ground.columns",
                count,
                columns
            )
        }
        _ => {
            let samples = pairs.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            return Ok((if columns == 0 { side } else { columns }, samples));
        }
    };
    Err(Problem::new(problem))
}
