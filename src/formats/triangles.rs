//! Bare triangles, as landscapes and the generated dungeon are built from.

use glam::DVec3;

use crate::base::language::text;
use crate::base::problem::{Problem, Result};

const MAX_TRIANGLES: u64 = 5_000_000;

/// An indexed triangle list, in cm and in Unreal's axes, around its own origin.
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
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.indices.extend(fan);
    }

    /// Adds a grid of quads whose rows run along +X and follow each other along +Y.
    pub fn push_grid(&mut self, columns: u32, points: impl IntoIterator<Item = DVec3>) {
        let first = self.positions.len() as u32;
        self.positions.extend(points);
        let rows = (self.positions.len() as u32 - first) / columns;
        for row in 1..rows {
            for column in 1..columns {
                // The quad is cut along the diagonal from its least X and Y to its greatest.
                let max = first + row * columns + column;
                let min = max - columns - 1;
                self.indices.extend([[min, min + 1, max], [min, max, max - 1]]);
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
