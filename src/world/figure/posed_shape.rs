//! A figure's real surface at one moment.

use std::sync::OnceLock;

use glam::{DAffine3, DVec2, DVec3, Vec3};

use crate::base::rotation::{Axes, Rotation};
use crate::world::ray_grid::{BATCHES, GRID};
use crate::world::{Bounds, CollisionMesh};

/// A surface is sampled from directions that are this far apart.
const STEP_DEGREES: f64 = 10.0;
const YAWS: usize = 36;
const PITCHES: usize = 19;

/// Where the grid's rays meet a figure when they come from one side, in parallel.
///
/// Casting a ray at triangles takes a hundred times as long as projecting a point. These points lie
/// on the real surface, and are spread evenly over the silhouette that any nearby camera sees.
#[derive(Debug)]
pub struct SeenSurface {
    axes: Axes,
    /// Around the figure, in the view space of those axes.
    bounds: Bounds,
    /// Most shares are settled by the first few batches, so each is cast only when it is needed.
    batches: [OnceLock<Box<[Vec3]>>; BATCHES],
}

/// What a figure's joints show of it at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Carriage {
    /// How the head has moved since the first moment.
    pub head_motion: DAffine3,
    /// The way that the face points.
    pub gaze: DVec3,
    /// How high the higher ankle is. A figure with no such joints has none.
    pub ankle_z: Option<f64>,
}

#[derive(Debug)]
pub struct PosedShape {
    /// When it begins, from the start of the action. It lasts until the next.
    pub secs: f64,
    pub mesh: CollisionMesh,
    /// The corners of a hull around all that the figure does while it lasts. They alone decide how
    /// far it reaches in a picture.
    pub hull: Vec<DVec3>,
    pub bounds: Bounds,
    pub carriage: Carriage,
    seen_surfaces: Vec<OnceLock<Box<SeenSurface>>>,
}

impl PosedShape {
    pub(super) fn new(
        secs: f64,
        mesh: CollisionMesh,
        hull: Vec<DVec3>,
        carriage: Carriage,
    ) -> Self {
        let bounds = Bounds::around(hull.iter().copied());
        let seen_surfaces = (0..YAWS * PITCHES).map(|_| OnceLock::new()).collect();
        Self { secs, mesh, hull, bounds, carriage, seen_surfaces }
    }

    /// `eye` is in the figure's own axes.
    pub fn seen_from(&self, eye: DVec3) -> &SeenSurface {
        let way = self.bounds.centre() - eye;
        let in_steps = |radians: f64| (radians.to_degrees() / STEP_DEGREES).round();
        let yaw = in_steps(way.truncate().to_angle()).rem_euclid(YAWS as f64);
        let pitch = in_steps(way.z.atan2(way.truncate().length()));
        let row = (pitch + (PITCHES / 2) as f64) as usize;
        let direction = Rotation::new(pitch * STEP_DEGREES, yaw * STEP_DEGREES);
        self.seen_surfaces[row * YAWS + yaw as usize].get_or_init(|| {
            let axes = direction.axes();
            let bounds = Bounds::around(self.hull.iter().map(|&it| axes.view_from_world(it)));
            Box::new(SeenSurface { axes, bounds, batches: Default::default() })
        })
    }

    /// Where those of a batch's rays that hit meet the figure. `seen` is one of this shape's.
    pub fn points_of<'a>(&self, seen: &'a SeenSurface, batch: usize) -> &'a [Vec3] {
        let SeenSurface { axes, bounds: Bounds { min, max }, batches } = seen;
        let hit_at = |spot: &DVec2| {
            let start = axes.world_from_view(min + (max - min) * spot.extend(0.0) - DVec3::Z);
            Some((start + axes.forward * self.mesh.cast(start, axes.forward, f64::MAX)?).as_vec3())
        };
        batches[batch].get_or_init(|| GRID[batch].iter().filter_map(hit_at).collect())
    }
}
