//! Heightmaps, as Unreal's landscape tool exports them: a 16-bit PNG, or raw 16-bit samples.

use std::path::Path;

use glam::DVec3;

use super::picture;
use super::triangles::{Triangles, begin_reading, check_triangle_count};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

/// The sample that means height 0.
const ZERO_HEIGHT_SAMPLE: f64 = 32_768.0;
/// How many steps of a sample make one unit of the landscape's Z scale.
const STEPS_PER_UNIT: f64 = 128.0;
const MAX_RAW_SIZE_MB: u64 = 64;

struct HeightSamples {
    columns: usize,
    /// Row after row.
    samples: Vec<u16>,
}

/// The first sample is at the origin. Rows run along +X, and follow each other along +Y.
///
/// A raw file does not give its width, so `raw_columns` does. It is 0 for a square file.
pub fn read(path: &Path, scale: DVec3, raw_columns: u32, progress: &Progress) -> Result<Triangles> {
    let HeightSamples { columns, samples } = if files::has_extension(path, &["png"]) {
        read_png(path)?
    } else {
        read_raw(path, raw_columns as usize)?
    };
    let rows = samples.len() / columns.max(1);
    if columns < 2 || rows < 2 {
        return Err(Problem::new(text!(
            "is too small for a heightmap, which has at least 2 by 2 samples"
        )));
    }
    let count = triangle_count(columns as u64, rows as u64);
    begin_reading(count, progress)?;
    let points = samples.iter().enumerate().map(|(index, &sample)| {
        let height = (f64::from(sample) - ZERO_HEIGHT_SAMPLE) / STEPS_PER_UNIT;
        DVec3::new((index % columns) as f64, (index / columns) as f64, height) * scale
    });
    let mut triangles = Triangles::default();
    triangles.push_grid(columns as u32, points);
    progress.advance(count)?;
    Ok(triangles)
}

fn triangle_count(columns: u64, rows: u64) -> u64 {
    2 * columns.saturating_sub(1) * rows.saturating_sub(1)
}

fn read_png(path: &Path) -> Result<HeightSamples> {
    // The header is enough to refuse a huge picture, without the wait for decoding it.
    if let Ok((columns, rows)) = image::image_dimensions(path) {
        check_triangle_count(triangle_count(columns.into(), rows.into()))?;
    }
    let picture = picture::read(path)?;
    if picture.color().bytes_per_pixel() != 2 * picture.color().channel_count() {
        return Err(Problem::new(text!(
            "has 8 bits a sample, too coarse to stand on; export it as 16-bit greyscale"
        )));
    }
    let columns = picture.width() as usize;
    Ok(HeightSamples { columns, samples: picture.into_luma16().into_raw() })
}

fn read_raw(path: &Path, columns: usize) -> Result<HeightSamples> {
    let bytes =
        files::read_limited(path, MAX_RAW_SIZE_MB, text!("a heightmap of 5 million triangles"))?;
    let (byte_pairs, []) = bytes.as_chunks::<2>() else {
        return Err(Problem::new(text!("is cut short, or is not 16-bit; export it again")));
    };
    let count = byte_pairs.len();
    if columns == 0 && count.isqrt().pow(2) != count {
        return Err(Problem::new(text!(
            "has {count} samples, which is not a square; set ground.columns, or export it again",
            count
        )));
    }
    if columns != 0 && !count.is_multiple_of(columns) {
        return Err(Problem::new(text!(
            "has {count} samples, which are not rows of {columns}; check ground.columns",
            count,
            columns
        )));
    }
    Ok(HeightSamples {
        columns: if columns == 0 { count.isqrt() } else { columns },
        samples: byte_pairs.iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
    })
}
