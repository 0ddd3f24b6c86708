//! The triangles that levels and characters are read into.

use glam::DVec3;

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

const MAX_TRIANGLES: u64 = 5_000_000;

/// Loose triangles, in cm around their own origin.
///
/// For corners a, b and c, (b - a) × (c - a) points out of the solid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    pub positions: Vec<DVec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// Adds a convex face whose corners turn anticlockwise about its normal.
    pub fn push_face(&mut self, corners: &[DVec3]) {
        let first = self.positions.len() as u32;
        self.positions.extend(corners);
        self.indices.extend((2..corners.len() as u32).map(|i| [first, first + i - 1, first + i]));
    }

    /// Adds a sheet whose rows run along +X and follow each other along +Y.
    pub fn push_grid(&mut self, columns: u32, points: impl IntoIterator<Item = DVec3>) {
        let first = self.positions.len() as u32;
        self.positions.extend(points);
        let rows = (self.positions.len() as u32 - first) / columns;
        for row in 1..rows {
            for column in 1..columns {
                let far = first + row * columns + column;
                let near = far - columns - 1;
                self.indices.extend([[near, near + 1, far], [near, far, far - 1]]);
            }
        }
    }
}

pub(super) fn check_triangle_count(count: u64) -> Result<()> {
    if count <= MAX_TRIANGLES {
        return Ok(());
    }
    Err(Problem::new(text!(
        "has {count} triangles, and the limit is 5 million; export only the area around the party",
        count
    )))
}

/// Reading counts one step for each triangle, and building the hierarchy one more.
pub(super) fn begin(progress: &Progress, triangles: u64) -> Result<()> {
    progress.begin(2 * triangles);
    check_triangle_count(triangles)
}
