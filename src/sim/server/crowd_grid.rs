//! Keeps enemies out of each other, at a cost that grows only with their number.
//!
//! The living are sorted into the cells of a grid. A cell is at least as wide as the widest body,
//! so all that can touch a body are in the three rows of three cells around it.

use glam::{UVec2, Vec2, uvec2};

use crate::sim::{Enemy, RunSetup};

/// In a crush, the rest of a row's neighbours are ignored, which bounds the cost.
const MAX_NEIGHBOURS_PER_ROW: usize = 12;
/// A body is pushed out of this share of an overlap in each beat.
const SHOVE_SHARE: f32 = 0.4;
/// A neighbour that touches a body blocks it if it is within about 45° of straight ahead.
const BLOCKING_COSINE: f32 = 0.7;

pub struct CrowdGrid {
    /// Each body's spot and radius, sorted by cell.
    bodies: Vec<(Vec2, f32)>,
    /// Where each cell's bodies start, row by row, and then where the last cell's end.
    starts: Vec<u32>,
    cell_counts: UVec2,
    half_size: Vec2,
}

/// What a body's neighbours do to it.
pub struct CrowdPressure {
    pub shove: Vec2,
    pub blocks_the_way: bool,
}

impl CrowdGrid {
    /// `enemies` must not be empty.
    pub fn new(enemies: &[Enemy], setup: &RunSetup) -> Self {
        let radius = |enemy: &Enemy| setup.kind_of(enemy).body.radius as f32;
        let living = || enemies.iter().filter(|enemy| enemy.is_alive());
        let largest_radius = living().map(radius).fold(1.0, f32::max);
        let half_size = setup.field.half_size;
        // A few small enemies in a large arena must not get a huge, empty grid.
        let most_cells = UVec2::splat(enemies.len().isqrt() as u32 * 2);
        let cell_counts = (half_size / largest_radius).as_uvec2().clamp(UVec2::ONE, most_cells);
        let starts = vec![0; cell_counts.element_product() as usize + 1];
        let mut grid = Self { bodies: Vec::new(), starts, cell_counts, half_size };

        // This is a counting sort. Each entry becomes its cell's end, and filling the cell from the
        // back brings it down to the cell's start.
        let cells: Vec<_> = living().map(|enemy| grid.index(grid.cell(enemy.stride.to))).collect();
        for &cell in &cells {
            grid.starts[cell] += 1;
        }
        for cell in 1..grid.starts.len() {
            grid.starts[cell] += grid.starts[cell - 1];
        }
        grid.bodies.resize(cells.len(), Default::default());
        for (enemy, cell) in living().zip(cells) {
            grid.starts[cell] -= 1;
            grid.bodies[grid.starts[cell] as usize] = (enemy.stride.to, radius(enemy));
        }
        grid
    }

    fn cell(&self, spot: Vec2) -> UVec2 {
        let shares = (spot / self.half_size + 1.0) / 2.0;
        (shares * self.cell_counts.as_vec2()).as_uvec2().min(self.cell_counts - 1)
    }

    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.cell_counts.x + cell.x) as usize
    }

    /// `way` is the direction in which the body wants to go.
    pub fn pressure(&self, spot: Vec2, radius: f32, way: Vec2) -> CrowdPressure {
        let cell = self.cell(spot);
        let low = cell.saturating_sub(UVec2::ONE);
        let high = (cell + 1).min(self.cell_counts - 1);
        let mut pressure = CrowdPressure { shove: Vec2::ZERO, blocks_the_way: false };
        for row in low.y..=high.y {
            let start = self.starts[self.index(uvec2(low.x, row))] as usize;
            let end = self.starts[self.index(uvec2(high.x + 1, row))] as usize;
            for &(other, other_radius) in
                self.bodies[start..end].iter().take(MAX_NEIGHBOURS_PER_ROW)
            {
                let away = spot - other;
                let radii = radius + other_radius;
                let distance_squared = away.length_squared();
                // The body finds itself at a distance of 0.
                if distance_squared > 0.0 && distance_squared < radii * radii {
                    let distance = distance_squared.sqrt();
                    pressure.shove += away * ((radii - distance) / distance * SHOVE_SHARE);
                    pressure.blocks_the_way |= away.dot(way) < -BLOCKING_COSINE * distance;
                }
            }
        }
        pressure
    }
}
