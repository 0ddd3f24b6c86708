//! Measures shares of a silhouette with a grid of rays over its box.
//!
//! The whole grid gives a share to about two percent. Most shares are far from their limit, and a
//! few rays are enough to tell. So the grid is dealt into batches that each cover the whole box
//! evenly, and more batches are cast only while the answer is in doubt.

use std::sync::LazyLock;

use glam::DVec2;

use crate::world::Span;

const COLUMNS: usize = 24;
const ROWS: usize = 32;
const BATCHES: usize = 16;
const RAYS_PER_BATCH: usize = COLUMNS * ROWS / BATCHES;

/// After this many batches, a share that is further than this from its limit is taken as settled.
/// The margins are for a silhouette that fills its box, and grow for a thinner one.
const ROUNDS: [(usize, f64); 5] = [(1, 0.10), (2, 0.06), (4, 0.035), (8, 0.02), (BATCHES, 0.0)];

/// Each batch's spots, in a box from 0 to 1.
static GRID: LazyLock<[Vec<DVec2>; BATCHES]> = LazyLock::new(|| {
    const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
    /// With this step from row to row, the cells of a batch form a nearly square lattice.
    const ROW_STEP: usize = 5;

    let mut batches: [Vec<DVec2>; BATCHES] = Default::default();
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            // Each ray is shifted within its cell, so that no straight edge falls between them all.
            let shift = (DVec2::new(row as f64, column as f64) * GOLDEN_RATIO).fract();
            let cell = DVec2::new(column as f64, row as f64) + shift;
            // With its bits reversed, each round's batches fill the gaps left by those before.
            let lattice = (column + ROW_STEP * row) % BATCHES;
            let batch = lattice.reverse_bits() >> (usize::BITS - BATCHES.ilog2());
            batches[batch].push(cell / DVec2::new(COLUMNS as f64, ROWS as f64));
        }
    }
    batches
});

/// One member's silhouette. `is_inside` says whether the ray with these tangents hits them.
pub struct Silhouette<F> {
    pub span: Span,
    is_inside: F,
    /// For each batch that has been cast, a bit for each ray that hit.
    hits: [u64; BATCHES],
    batches_cast: usize,
}

impl<F: Fn(DVec2) -> bool> Silhouette<F> {
    pub fn new(span: Span, is_inside: F) -> Self {
        Self { span, is_inside, hits: [0; BATCHES], batches_cast: 0 }
    }

    /// The share whose rays are covered, by the whole grid.
    pub fn share(&mut self, is_covered: impl Fn(DVec2) -> bool) -> f64 {
        self.share_until(is_covered, |_, _| false)
    }

    /// The same, but only as closely as it takes to tell which side of `limit` it is on.
    pub fn share_against(&mut self, limit: f64, is_covered: impl Fn(DVec2) -> bool) -> f64 {
        self.share_until(is_covered, |share, margin| (share - limit).abs() > margin)
    }

    fn share_until(
        &mut self,
        is_covered: impl Fn(DVec2) -> bool,
        is_settled: impl Fn(f64, f64) -> bool,
    ) -> f64 {
        let size = self.span.size();
        let mut inside = 0;
        let mut covered = 0;
        let mut first_batch = 0;
        let mut share = 0.0;
        for (end_batch, margin) in ROUNDS {
            for batch in first_batch..end_batch {
                let spots = &GRID[batch];
                let mut hits = self.hits_of(batch);
                inside += hits.count_ones();
                while hits != 0 {
                    covered += u32::from(is_covered(
                        self.span.min + size * spots[hits.trailing_zeros() as usize],
                    ));
                    hits &= hits - 1;
                }
            }
            first_batch = end_batch;
            share = f64::from(covered) / f64::from(inside.max(1));
            let filled = f64::from(inside) / (end_batch * RAYS_PER_BATCH) as f64;
            if is_settled(share, margin / filled) {
                break;
            }
        }
        share
    }

    /// Batches are asked for in order, and each is cast only the first time.
    fn hits_of(&mut self, batch: usize) -> u64 {
        if batch == self.batches_cast {
            let size = self.span.size();
            let mut hits = 0;
            for (ray, &spot) in GRID[batch].iter().enumerate() {
                hits |= u64::from((self.is_inside)(self.span.min + size * spot)) << ray;
            }
            self.hits[batch] = hits;
            self.batches_cast += 1;
        }
        self.hits[batch]
    }
}

#[cfg(test)]
mod tests {
    use super::{GRID, RAYS_PER_BATCH};

    #[test]
    fn each_batch_spreads_evenly_over_the_quarters_of_the_box() {
        for batch in GRID.iter() {
            assert_eq!(batch.len(), RAYS_PER_BATCH);
            let in_one_quarter = batch.iter().filter(|spot| spot.max_element() < 0.5).count();
            assert!(in_one_quarter.abs_diff(RAYS_PER_BATCH / 4) <= 1, "{in_one_quarter}");
        }
    }
}
