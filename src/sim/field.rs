//! The arena as a flat field. A spot on it is in cm from its middle, along the formation's axes.
//!
//! The ground is sampled once into a grid, so that ten thousand enemies cast no rays.

use glam::{DVec2, DVec3, Vec2, vec2};

use crate::scene::Arena;
use crate::world::{Footing, Site};

const SAMPLES_PER_SIDE: usize = 64;
const LAST_SAMPLE: f32 = (SAMPLES_PER_SIDE - 1) as f32;
/// The ground is sampled this far past the boundary, for members who stray.
const SAMPLED_MARGIN_CM: f32 = 200.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    centre: DVec3,
    /// The field's X axis in the world.
    forward: DVec2,
    pub half_size: Vec2,
    pub pit_radius: f32,
    /// The ground's height above `centre`, row by row.
    heights: Vec<f32>,
}

impl Field {
    pub fn new(arena: &Arena, site: &Site) -> Self {
        let mut field = Self {
            centre: site.origin + site.axes.world_from_local(arena.at.extend(0.0)),
            forward: site.axes.forward.truncate(),
            half_size: arena.size.as_vec2() / 2.0,
            pit_radius: arena.pit_radius as f32,
            heights: Vec::new(),
        };
        let height = |index: usize| {
            let sample = vec2((index % SAMPLES_PER_SIDE) as f32, (index / SAMPLES_PER_SIDE) as f32);
            let spot = (sample / LAST_SAMPLE * 2.0 - 1.0) * field.sampled_half_size();
            ground_height_above(field.on_centre_plane(spot), site) as f32
        };
        field.heights = (0..SAMPLES_PER_SIDE * SAMPLES_PER_SIDE).map(height).collect();
        field
    }

    fn sampled_half_size(&self) -> Vec2 {
        self.half_size + SAMPLED_MARGIN_CM
    }

    /// A spot's place in the world, at the height of the field's centre.
    fn on_centre_plane(&self, spot: Vec2) -> DVec3 {
        self.centre + self.forward.rotate(spot.as_dvec2()).extend(0.0)
    }

    /// The point of the world's ground at a spot.
    pub fn ground_at(&self, spot: Vec2) -> DVec3 {
        // Stopping just short of the last sample leaves one beyond it to blend with.
        const GRID_END: Vec2 = Vec2::splat(LAST_SAMPLE - 0.001);
        let on_grid = (spot / self.sampled_half_size() + 1.0) / 2.0 * LAST_SAMPLE;
        let on_grid = on_grid.clamp(Vec2::ZERO, GRID_END);
        let first = on_grid.y as usize * SAMPLES_PER_SIDE + on_grid.x as usize;
        let share = on_grid.fract();
        let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let in_row = |index: usize| blend(self.heights[index], self.heights[index + 1], share.x);
        let height = blend(in_row(first), in_row(first + SAMPLES_PER_SIDE), share.y);
        self.on_centre_plane(spot) + DVec3::Z * f64::from(height)
    }

    /// The world's yaw, in degrees, of a direction on the field.
    pub fn yaw(&self, direction: Vec2) -> f64 {
        self.forward.rotate(direction.as_dvec2()).to_angle().to_degrees()
    }

    /// The middle of the pit, which lies by the right-hand edge.
    pub fn pit(&self) -> Vec2 {
        const AHEAD_SHARE: f32 = 0.3;
        const LEDGE_CM: f32 = 90.0;
        vec2(self.half_size.x * AHEAD_SHARE, self.half_size.y - self.pit_radius - LEDGE_CM)
    }

    /// Whether a body here is far enough past the rim to fall.
    pub fn is_over_pit(&self, spot: Vec2) -> bool {
        const FALLS_WITHIN_SHARE: f32 = 0.6;
        spot.distance(self.pit()) < self.pit_radius * FALLS_WITHIN_SHARE
    }

    pub fn is_outside(&self, spot: Vec2) -> bool {
        spot.abs().cmpgt(self.half_size).any()
    }

    pub fn is_safe(&self, spot: Vec2) -> bool {
        const FROM_RIM_CM: f32 = 30.0;
        !self.is_outside(spot) && spot.distance(self.pit()) >= self.pit_radius + FROM_RIM_CM
    }

    /// The nearest spot that is safe with some room to spare.
    pub fn keep_safe(&self, mut spot: Vec2) -> Vec2 {
        const FROM_RIM_CM: f32 = 45.0;
        const FROM_BOUNDARY_CM: f32 = 20.0;
        let from_pit = spot - self.pit();
        let clearance = self.pit_radius + FROM_RIM_CM;
        if from_pit.length_squared() < clearance * clearance {
            spot = self.pit() + from_pit.normalize_or(Vec2::NEG_Y) * clearance;
        }
        spot.clamp(FROM_BOUNDARY_CM - self.half_size, self.half_size - FROM_BOUNDARY_CM)
    }

    /// Where the server may put a member: the player start, and a point near each corner.
    pub fn safe_points(&self) -> [Vec2; 5] {
        const SHARES_OF_HALF_SIZE: [[f32; 2]; 5] =
            [[0.88, 0.0], [0.75, -0.7], [0.75, 0.7], [-0.75, -0.7], [-0.75, 0.7]];
        SHARES_OF_HALF_SIZE.map(|shares| self.keep_safe(Vec2::from(shares) * self.half_size))
    }

    /// Where the party enters, and where restarts happen.
    pub fn player_start(&self) -> Vec2 {
        self.safe_points()[0]
    }

    /// A spot a little way past the nearest edge.
    pub fn outside_near(&self, spot: Vec2) -> Vec2 {
        const PAST_EDGE_CM: f32 = 90.0;
        let to_edges = self.half_size - spot.abs();
        let past = (self.half_size + PAST_EDGE_CM).copysign(spot);
        if to_edges.x < to_edges.y { spot.with_x(past.x) } else { spot.with_y(past.y) }
    }
}

/// How far the ground is above a point. It is 0 where there is no ground.
fn ground_height_above(point: DVec3, site: &Site) -> f64 {
    // The line-up's short ray goes first, because it passes under high roofs.
    let Footing { feet, grounded, .. } = site.stand(point);
    if grounded {
        return feet.z - site.lift - point.z;
    }
    // Valleys and hills are beyond its reach.
    let cast = |way: DVec3| Some(site.ground.cast(point, way, f64::MAX)? * way.z);
    cast(DVec3::NEG_Z).or_else(|| cast(DVec3::Z)).unwrap_or_default()
}
