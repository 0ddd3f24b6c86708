//! The arena as a flat field. A spot on it is in cm from its middle, along the formation's axes.
//!
//! The ground is sampled once into a grid, so ten thousand enemies cast no rays.

use glam::{DVec2, DVec3, Vec2, vec2};

use crate::scene::Arena;
use crate::world::{Footing, Site};

const SAMPLES: usize = 64;
/// The ground is known this far past the boundary.
const VERGE: f32 = 200.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    centre: DVec3,
    forward: DVec2,
    /// Half the size.
    pub half: Vec2,
    pub pit_radius: f32,
    heights: Vec<f32>,
}

impl Field {
    pub fn new(arena: &Arena, site: &Site) -> Self {
        let mut field = Self {
            centre: site.origin + site.axes.world_from_local(arena.at.extend(0.0)),
            forward: site.axes.forward.truncate(),
            half: arena.size.as_vec2() / 2.0,
            pit_radius: arena.pit_radius as f32,
            heights: Vec::new(),
        };
        let height = |index: usize| {
            let cell = vec2((index % SAMPLES) as f32, (index / SAMPLES) as f32);
            let spot = (cell / (SAMPLES - 1) as f32 * 2.0 - 1.0) * (field.half + VERGE);
            let level = field.level(spot);
            let Footing { feet, grounded } = site.stand(level);
            // The line-up's short ray goes first, as it keeps off roofs. Hills and valleys need more.
            let further = |way: DVec3| Some(site.ground.cast(level, way, f64::MAX)? * way.z);
            let near = grounded.then_some(feet.z - site.lift - level.z);
            near.or_else(|| further(DVec3::NEG_Z)).or_else(|| further(DVec3::Z)).unwrap_or_default()
                as f32
        };
        field.heights = (0..SAMPLES * SAMPLES).map(height).collect();
        field
    }

    fn level(&self, spot: Vec2) -> DVec3 {
        self.centre + self.forward.rotate(spot.as_dvec2()).extend(0.0)
    }

    /// The point of the ground at a spot.
    pub fn world(&self, spot: Vec2) -> DVec3 {
        let last = (SAMPLES - 1) as f32;
        let place = ((spot / (self.half + VERGE) + 1.0) / 2.0 * last)
            .clamp(Vec2::ZERO, Vec2::splat(last - 0.001));
        let (first, blend) = (place.y as usize * SAMPLES + place.x as usize, place.fract());
        let along =
            |at: usize| self.heights[at] + (self.heights[at + 1] - self.heights[at]) * blend.x;
        let (near, far) = (along(first), along(first + SAMPLES));
        self.level(spot) + DVec3::Z * f64::from(near + (far - near) * blend.y)
    }

    pub fn yaw(&self, direction: Vec2) -> f64 {
        self.forward.rotate(direction.as_dvec2()).to_angle().to_degrees()
    }

    pub fn pit(&self) -> Vec2 {
        vec2(self.half.x * 0.3, self.half.y - self.pit_radius - 90.0)
    }

    pub fn is_over_pit(&self, spot: Vec2) -> bool {
        spot.distance(self.pit()) < self.pit_radius * 0.6
    }

    pub fn is_outside(&self, spot: Vec2) -> bool {
        spot.abs().cmpgt(self.half).any()
    }

    pub fn is_safe(&self, spot: Vec2) -> bool {
        !self.is_outside(spot) && spot.distance(self.pit()) >= self.pit_radius + 30.0
    }

    /// The nearest spot that is inside the boundary and clear of the pit.
    pub fn keep_safe(&self, spot: Vec2) -> Vec2 {
        let (from_pit, clear) = (spot - self.pit(), self.pit_radius + 45.0);
        let spot = match from_pit.length_squared() < clear * clear {
            true => self.pit() + from_pit.normalize_or(Vec2::NEG_Y) * clear,
            false => spot,
        };
        spot.clamp(20.0 - self.half, self.half - 20.0)
    }

    /// The first is the player start, where restarts happen.
    pub fn safe_points(&self) -> [Vec2; 5] {
        [[0.88, 0.0], [0.75, -0.7], [0.75, 0.7], [-0.75, -0.7], [-0.75, 0.7]]
            .map(|shares| self.keep_safe(Vec2::from(shares) * self.half))
    }

    /// A little way past the nearest edge.
    pub fn outside_near(&self, spot: Vec2) -> Vec2 {
        let (room, past) = (self.half - spot.abs(), (self.half + 90.0).copysign(spot));
        if room.x < room.y { spot.with_x(past.x) } else { spot.with_y(past.y) }
    }
}
