//! Keeps enemies out of each other, at a cost that grows only with their number.

use glam::{UVec2, Vec2};

use crate::sim::{Enemy, RunSetup};

/// The living enemies' spots and radii, sorted into the cells of a grid.
pub struct Crowd {
    bodies: Vec<(Vec2, f32)>,
    /// Where each cell's bodies start, row by row.
    starts: Vec<u32>,
    cells: UVec2,
    half: Vec2,
}

impl Crowd {
    /// Bounds the cost of a crush.
    const MOST_NEIGHBOURS_PER_ROW: usize = 12;

    pub fn new(enemies: &[Enemy], setup: &RunSetup) -> Self {
        let radius =
            |enemy: &Enemy| setup.enemy_kinds[usize::from(enemy.enemy_kind)].body.radius as f32;
        let living = || enemies.iter().filter(|enemy| enemy.is_alive());
        let (widest, half) = (living().map(radius).fold(1.0, f32::max), setup.field.half);
        let most_cells = UVec2::splat(enemies.len().isqrt() as u32 * 2);
        let cells = (half / widest).as_uvec2().clamp(UVec2::ONE, most_cells);
        let starts = vec![0; cells.element_product() as usize + 1];
        let mut crowd = Self { bodies: Vec::new(), starts, cells, half };

        let places: Vec<_> =
            living().map(|enemy| crowd.place(crowd.cell(enemy.stride.to))).collect();
        places.iter().for_each(|&place| crowd.starts[place] += 1);
        (1..crowd.starts.len()).for_each(|place| crowd.starts[place] += crowd.starts[place - 1]);
        crowd.bodies.resize(places.len(), Default::default());
        for (enemy, place) in living().zip(places) {
            crowd.starts[place] -= 1;
            crowd.bodies[crowd.starts[place] as usize] = (enemy.stride.to, radius(enemy));
        }
        crowd
    }

    fn cell(&self, spot: Vec2) -> UVec2 {
        ((spot / self.half + 1.0) / 2.0 * self.cells.as_vec2()).as_uvec2().min(self.cells - 1)
    }

    fn place(&self, cell: UVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }

    /// How neighbours push a body, and whether one of them stands in its way.
    pub fn pressure(&self, spot: Vec2, radius: f32, way: Vec2) -> (Vec2, bool) {
        let cell = self.cell(spot);
        let (low, high) = (cell.saturating_sub(UVec2::ONE), (cell + 1).min(self.cells - 1));
        let (mut shove, mut is_blocked) = (Vec2::ZERO, false);
        for row in low.y..=high.y {
            let [start, end] =
                [low.x, high.x + 1].map(|x| self.starts[self.place(UVec2::new(x, row))]);
            let neighbours = &self.bodies[start as usize..end as usize];
            for &(other, other_radius) in neighbours.iter().take(Self::MOST_NEIGHBOURS_PER_ROW) {
                let (away, room) = (spot - other, radius + other_radius);
                let squared = away.length_squared();
                if squared > 0.0 && squared < room * room {
                    let distance = squared.sqrt();
                    shove += away * ((room - distance) / distance * 0.4);
                    is_blocked |= away.dot(way) < -0.7 * distance;
                }
            }
        }
        (shove, is_blocked)
    }
}
