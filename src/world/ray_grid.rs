//! The grid of rays that measures a silhouette, dealt into batches that each cover its whole box evenly.

use std::sync::LazyLock;

use glam::DVec2;

pub const COLUMNS: usize = 24;
pub const ROWS: usize = 32;
pub const BATCHES: usize = 16;
pub const RAYS_PER_BATCH: usize = COLUMNS * ROWS / BATCHES;

/// Each batch's spots, in a box from 0 to 1.
pub static GRID: LazyLock<[Vec<DVec2>; BATCHES]> = LazyLock::new(|| {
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
