//! A picture of the game's interface, which hides what is behind it only where it is over half opaque.

use std::fmt;
use std::path::Path;

use glam::{DVec2, UVec2, Vec3, uvec2};
use image::{Pixel, Rgba, RgbaImage};
use rayon::prelude::*;

use super::picture;
use crate::base::color::Color;
use crate::base::problem::Result;

/// A picture is summed up in this many cells each way, so a row of them is one word.
const CELLS: usize = u64::BITS as usize;
const MAX_KEPT_SIDE_PX: u32 = 4096;

/// Every place in it is in shares of the picture, from its top left.
pub struct Overlay {
    /// Each is half the size of the one before. Their colours are multiplied by their alpha, so that
    /// what is painted under clear pixels never bleeds out.
    pub mipmaps: Vec<RgbaImage>,
    /// By row, a bit for each cell that has a solid pixel.
    touched: [u64; CELLS],
    /// Boxes that together make up the cells which are mostly solid.
    pub boxes: Vec<[DVec2; 2]>,
}

impl Overlay {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(picture::read(path)?.into_rgba8()))
    }

    pub fn new(mut picture: RgbaImage) -> Self {
        let size = UVec2::from(picture.dimensions());
        let pixels_of = |cell: usize, side: u32| {
            let start = cell as u32 * side / CELLS as u32;
            start..((cell as u32 + 1) * side).div_ceil(CELLS as u32).max(start + 1)
        };
        let (mut touched, mut filled) = ([0; CELLS], [0; CELLS]);
        for (row, column) in (0..CELLS * CELLS).map(|cell| (cell / CELLS, cell % CELLS)) {
            let (xs, ys) = (pixels_of(column, size.x), pixels_of(row, size.y));
            let area = xs.len() * ys.len();
            let solid = ys
                .flat_map(|y| xs.clone().map(move |x| (x, y)))
                .filter(|&at| picture::is_solid(&picture[at]))
                .count();
            touched[row] |= u64::from(solid > 0) << column;
            filled[row] |= u64::from(2 * solid > area) << column;
        }
        picture.par_chunks_exact_mut(4).filter(|pixel| pixel[3] < u8::MAX).for_each(|pixel| {
            let faded =
                Color([pixel[0], pixel[1], pixel[2]]).linear() * f32::from(pixel[3]) / 255.0;
            pixel[..3].copy_from_slice(&Color::from_linear(faded).0);
        });
        Self {
            mipmaps: picture::mipmaps(picture, MAX_KEPT_SIDE_PX),
            touched,
            boxes: boxes_of(filled),
        }
    }

    pub fn size(&self) -> UVec2 {
        self.mipmaps[0].dimensions().into()
    }

    pub fn is_solid_at(&self, place: DVec2) -> bool {
        let pixel = (place * self.size().as_dvec2()).as_uvec2().min(self.size() - 1);
        let color: &Rgba<u8> = &self.mipmaps[0][(pixel.x, pixel.y)];
        picture::is_solid(color)
    }

    /// In linear light over black, along the middle half of the line that is this far down.
    pub fn mean_color_across(&self, down: f64) -> Vec3 {
        const MOST_ROWS: u32 = 24;
        let level =
            self.mipmaps.iter().find(|it| it.height() <= MOST_ROWS).expect("the last is one pixel");
        let y = ((down * f64::from(level.height())) as u32).min(level.height() - 1);
        let middle = level.width() / 4..(3 * level.width()).div_ceil(4);
        middle.clone().map(|x| Color(level[(x, y)].to_rgb().0).linear()).sum::<Vec3>()
            / middle.len() as f32
    }

    /// If this says no, the box has no solid pixel.
    pub fn may_be_solid_in(&self, corners: [DVec2; 2]) -> bool {
        let [min, max] =
            corners.map(|it| (it * CELLS as f64).as_uvec2().min(UVec2::splat(CELLS as u32 - 1)));
        let columns = (u64::MAX << min.x) & (u64::MAX >> (u64::BITS - 1 - max.x));
        (min.y..=max.y).any(|row| self.touched[row as usize] & columns != 0)
    }
}

/// Each run of a row's cells grows downward for as long as the rows below have it too.
fn boxes_of(mut rows: [u64; CELLS]) -> Vec<[DVec2; 2]> {
    let mut boxes = Vec::new();
    for top in 0..CELLS {
        while rows[top] != 0 {
            let left = rows[top].trailing_zeros();
            let width = (rows[top] >> left).trailing_ones();
            let run = (u64::MAX >> (u64::BITS - width)) << left;
            let below = rows[top..].iter_mut().take_while(|row| **row & run == run);
            let height = below.map(|row| *row &= !run).count();
            let corners = [uvec2(left, top as u32), uvec2(left + width, (top + height) as u32)];
            boxes.push(corners.map(|it| it.as_dvec2() / CELLS as f64));
        }
    }
    boxes
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Overlay of {} pixels", self.size())
    }
}
