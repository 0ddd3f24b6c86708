//! Where the grid's rays meet a figure when they come from one side, in parallel.
//!
//! Casting a ray at triangles takes a hundred times as long as projecting a point. These points lie
//! on the real surface, and are spread evenly over the silhouette that any nearby camera sees. Put
//! back into the grid's cells, they are also a rough picture of what the figure hides.

use std::sync::OnceLock;

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3};

use crate::base::rotation::Axes;
use crate::world::ray_grid::{BATCHES, COLUMNS, GRID, ROWS};
use crate::world::{Bounds, CollisionMesh};

const CELLS: DVec2 = DVec2::new(COLUMNS as f64, ROWS as f64);

/// Most shares are settled by the first few batches, so each part is cast only when it is needed.
#[derive(Debug)]
pub(super) struct SurfaceSamples {
    axes: Axes,
    /// Around the figure, in the view space of those axes.
    bounds: Bounds,
    /// In the grid, x and y count cells, and z is the depth from the middle of the figure.
    grid_from_shape: DAffine3,
    batches: [OnceLock<Box<[Vec3]>>; BATCHES],
    /// For each cell, row by row. It is infinite where the ray missed.
    depths: OnceLock<Box<[f32]>>,
}

impl SurfaceSamples {
    pub fn new(axes: Axes, hull: &[DVec3]) -> Self {
        let bounds = Bounds::around(hull.iter().map(|&it| axes.view_from_world(it)));
        let cells_per_cm = CELLS / (bounds.max - bounds.min).truncate().max(DVec2::splat(1e-9));
        let grid_from_shape = DAffine3::from_scale(cells_per_cm.extend(1.0))
            * DAffine3::from_translation(-bounds.min.with_z(bounds.centre().z))
            * DAffine3::from_mat3(DMat3::from_cols(axes.right, axes.up, axes.forward).transpose());
        Self { axes, bounds, grid_from_shape, batches: Default::default(), depths: OnceLock::new() }
    }
}

#[derive(Clone, Copy)]
pub struct SeenSurface<'a> {
    pub(super) mesh: &'a CollisionMesh,
    pub(super) samples: &'a SurfaceSamples,
}

impl<'a> SeenSurface<'a> {
    /// Where those of a batch's rays that hit meet the figure.
    pub fn points(self, batch: usize) -> &'a [Vec3] {
        let SurfaceSamples { axes, bounds: Bounds { min, max }, batches, .. } = self.samples;
        let hit_at = |spot: &DVec2| {
            let start = axes.world_from_view(min + (max - min) * spot.extend(0.0) - DVec3::Z);
            Some(
                (start + axes.forward * self.mesh.cast_sight(start, axes.forward, f64::MAX)?)
                    .as_vec3(),
            )
        };
        batches[batch].get_or_init(|| GRID[batch].iter().filter_map(hit_at).collect())
    }

    /// `shape_from_view` is from the space of the camera that it is seen from.
    pub fn shadow(self, shape_from_view: DAffine3) -> RoughShadow<'a> {
        let grid_from_shape = self.samples.grid_from_shape;
        let depths = self.samples.depths.get_or_init(|| {
            let mut depths = vec![f32::INFINITY; COLUMNS * ROWS];
            for point in (0..BATCHES).flat_map(|batch| self.points(batch)) {
                let in_grid = grid_from_shape.transform_point3(point.as_dvec3());
                if let Some(cell) = cell_at(in_grid.truncate()) {
                    depths[cell] = in_grid.z as f32;
                }
            }
            depths.into()
        });
        RoughShadow { depths, grid_from_view: grid_from_shape * shape_from_view }
    }
}

/// What a figure hides from one camera, to within a few cm at its edges.
#[derive(Clone, Copy)]
pub struct RoughShadow<'a> {
    depths: &'a [f32],
    grid_from_view: DAffine3,
}

impl RoughShadow<'_> {
    /// The point is in the camera's view space.
    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        let (eye, way) = (self.grid_from_view.translation, self.grid_from_view.matrix3 * point);
        let in_middle_plane = eye.truncate() - way.truncate() * (eye.z / way.z);
        cell_at(in_middle_plane).is_some_and(|cell| f64::from(self.depths[cell]) < eye.z + way.z)
    }
}

#[inline]
fn cell_at(spot: DVec2) -> Option<usize> {
    let is_inside = (spot.cmpge(DVec2::ZERO) & spot.cmplt(CELLS)).all();
    is_inside.then(|| (spot.y as u32 * COLUMNS as u32 + spot.x as u32) as usize)
}
