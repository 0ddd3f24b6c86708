//! Tells apart the enemies that a log gives one name, by where their hits land.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use glam::DVec3;
use smallvec::SmallVec;

use crate::base::time::Ticks;

/// How far an enemy may move between two hits, besides its own diameter.
const STRIDE_CM: f64 = 300.0;
/// With fewer cells than this, forgetting is not worth a pass over them.
const FEWEST_CELLS_PRUNED: usize = 1024;

struct Namesake {
    last_place: DVec3,
    /// From then on it has no popup that a hit could meet, so it need not be remembered.
    matters_until: Ticks,
    number: u64,
}

/// An individual's number, and a cube of the grid.
type GridCell = (u32, [i64; 3]);

/// Each such enemy with a number of its own, in a grid so that a hit finds its enemy at once.
#[derive(Default)]
pub(super) struct Namesakes {
    cells: HashMap<GridCell, SmallVec<[Namesake; 1]>, RandomState>,
    count: u64,
    cells_after_pruning: usize,
}

impl Namesakes {
    /// The number of the enemy whom a hit lands on: the one whose last hit is nearest, or a new one
    /// if none is within reach. `times` are the hit's, and until when it matters.
    /// No individual has such a number.
    pub fn hit(&mut self, individual: u32, radius: f64, place: DVec3, times: [Ticks; 2]) -> u64 {
        let [now, matters_until] = times;
        self.forget_idle(now);
        let reach = STRIDE_CM + 2.0 * radius;
        // With this size, whatever is within reach lies in two cells along each axis.
        let cube_at = |place: DVec3| (place / (2.0 * reach)).floor().to_array().map(|it| it as i64);
        let [low_x, low_y, low_z] = cube_at(place - reach);

        let mut nearest = None;
        for corner in 0..8 {
            let cell = (
                individual,
                [low_x + (corner & 1), low_y + (corner >> 1 & 1), low_z + (corner >> 2)],
            );
            for (index, namesake) in self.cells.get(&cell).into_iter().flatten().enumerate() {
                let distance = namesake.last_place.distance(place);
                let is_nearer = nearest.map_or(distance <= reach, |(least, _, _)| distance < least);
                if is_nearer && now < namesake.matters_until {
                    nearest = Some((distance, cell, index));
                }
            }
        }
        let found =
            nearest.and_then(|(_, cell, index)| Some(self.cells.get_mut(&cell)?.remove(index)));
        self.count += u64::from(found.is_none());
        let number = found.map_or(u64::from(u32::MAX) + self.count, |namesake| namesake.number);
        let in_cell = self.cells.entry((individual, cube_at(place))).or_default();
        in_cell.retain(|namesake| now < namesake.matters_until);
        in_cell.push(Namesake { last_place: place, matters_until, number });
        number
    }

    /// Pruning only once the grid has doubled keeps the cost for each hit constant.
    fn forget_idle(&mut self, now: Ticks) {
        if self.cells.len() > 2 * self.cells_after_pruning.max(FEWEST_CELLS_PRUNED) {
            self.cells.retain(|_, in_cell| in_cell.iter().any(|it| now < it.matters_until));
            self.cells_after_pruning = self.cells.len();
        }
    }
}
