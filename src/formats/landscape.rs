//! Heightmaps, as Unreal's landscape tool exports them: a 16-bit PNG, or raw 16-bit samples.

use std::path::Path;

use glam::{DVec2, DVec3, IVec2};

use super::picture;
use super::triangles::{Triangles, check_triangle_count};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

/// The sample that means height 0.
const ZERO_HEIGHT_SAMPLE: f64 = 32_768.0;
/// How many steps of a sample make one unit of the landscape's Z scale.
const STEPS_PER_UNIT: f64 = 128.0;
/// It holds Unreal's largest landscape, which has 8,129 samples a side.
const MAX_RAW_SIZE_MB: u64 = 128;
/// Of a landscape that has too many triangles to be read whole, this much is read.
const PART_SIDE_SAMPLES: usize = 1025;

struct HeightSamples {
    columns: usize,
    /// Row after row.
    samples: Vec<u16>,
}

/// Which samples of a landscape to read, and how far apart they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandscapeLayout {
    pub scale: DVec3,
    /// A raw file does not give its width. It is 0 for a square file.
    pub raw_columns: u32,
    /// The sample around which a large landscape is read.
    pub centre: IVec2,
}

impl LandscapeLayout {
    /// `place` is in cm from the first sample. The centre moves in large steps, so that a party can
    /// be dragged about without the file being read again.
    pub fn around(place: DVec2, scale: DVec3, raw_columns: u32) -> Self {
        const STEP_SAMPLES: f64 = 256.0;
        let centre = (place / scale.truncate() / STEP_SAMPLES).round() * STEP_SAMPLES;
        Self { scale, raw_columns, centre: centre.as_ivec2() }
    }
}

/// The first sample is at the origin. Rows run along +X, and follow each other along +Y.
pub fn read(path: &Path, layout: &LandscapeLayout, progress: &Progress) -> Result<Triangles> {
    let &LandscapeLayout { scale, raw_columns, centre } = layout;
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
    let fits_whole = check_triangle_count(triangle_count(columns as u64, rows as u64)).is_ok();
    let [xs, ys] = [(columns, centre.x), (rows, centre.y)].map(|(length, centre)| {
        let kept = if fits_whole { length } else { length.min(PART_SIDE_SAMPLES) };
        let first = (centre.max(0) as usize).saturating_sub(kept / 2).min(length - kept);
        first..first + kept
    });
    let count = triangle_count(xs.len() as u64, ys.len() as u64);
    progress.begin(count);
    let point = |x: usize, y: usize| {
        let height = (f64::from(samples[y * columns + x]) - ZERO_HEIGHT_SAMPLE) / STEPS_PER_UNIT;
        DVec3::new(x as f64, y as f64, height) * scale
    };
    let mut triangles = Triangles::default();
    triangles.push_grid(xs.len() as u32, ys.flat_map(|y| xs.clone().map(move |x| point(x, y))));
    progress.advance(count)?;
    Ok(triangles)
}

fn triangle_count(columns: u64, rows: u64) -> u64 {
    2 * columns.saturating_sub(1) * rows.saturating_sub(1)
}

fn read_png(path: &Path) -> Result<HeightSamples> {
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
        files::read_limited(path, MAX_RAW_SIZE_MB, text!("a heightmap of 8,129 samples a side"))?;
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
