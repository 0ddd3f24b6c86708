//! Measures shares of a silhouette with a grid of rays over its box.
//!
//! The whole grid gives a share to about two percent. Most shares are far from their limit, and a
//! few rays are enough to tell. So more batches are cast only while the answer is in doubt.

use glam::{DAffine3, DVec2, DVec3};
use smallvec::SmallVec;

use crate::base::rotation::Axes;
use crate::world::ray_grid::{BATCHES, GRID, RAYS_PER_BATCH};
use crate::world::{Body, SeenSurface, Span};

/// After this many batches, a share that is further than this from its limit is taken as settled.
/// The margins are for a silhouette that fills its box, and grow for a thinner one.
const ROUNDS: [(usize, f64); 5] = [(1, 0.10), (2, 0.06), (4, 0.035), (8, 0.02), (BATCHES, 0.0)];

/// A ray that hits a member.
#[derive(Clone, Copy)]
pub struct SilhouetteRay {
    pub tangents: DVec2,
    /// How far along the view it hits them, where that is known without casting it.
    pub depth: Option<f64>,
}

pub enum SeenShape<'a> {
    Capsule {
        body: &'a Body,
        eye_from_feet: DVec3,
        camera: &'a Axes,
    },
    /// Its rays have been cast beforehand, from nearly the same side, and only need projecting. It
    /// is cut if the span holds only a part of the body, so that the points outside do not count.
    Model {
        surface: SeenSurface<'a>,
        view_from_body: DAffine3,
        is_cut: bool,
    },
}

/// One member's silhouette.
pub struct Silhouette<'a> {
    pub span: Span,
    shape: SeenShape<'a>,
    /// For each batch that has been cast at a capsule, a bit for each ray that hit.
    hits: SmallVec<[u64; BATCHES]>,
}

impl<'a> Silhouette<'a> {
    pub fn new(span: Span, shape: SeenShape<'a>) -> Self {
        Self { span, shape, hits: SmallVec::new() }
    }

    /// Every ray of the grid that hits.
    pub fn rays(&mut self) -> Vec<SilhouetteRay> {
        let mut rays = Vec::new();
        (0..BATCHES).for_each(|batch| self.for_each_ray(batch, |ray, _| rays.push(ray)));
        rays
    }

    /// The share whose rays are covered, by the whole grid.
    pub fn share(&mut self, is_covered: impl Fn(SilhouetteRay) -> bool) -> f64 {
        self.share_until(is_covered, |_, _| false).0
    }

    /// The same, but only as closely as it takes to tell which side of `limit` it is on.
    pub fn share_against(&mut self, limit: f64, is_covered: impl Fn(SilhouetteRay) -> bool) -> f64 {
        self.share_until(is_covered, |share, margin| (share - limit).abs() > margin).0
    }

    /// Whether the share is under `limit` by more than `seems_covered` can be wrong.
    pub fn is_well_under(
        &mut self,
        limit: f64,
        seems_covered: impl Fn(SilhouetteRay) -> bool,
    ) -> bool {
        const LEAST_MARGIN: f64 = 0.06;
        let is_settled =
            |share: f64, margin: f64| (share - limit).abs() > margin || margin < LEAST_MARGIN;
        let (share, margin) = self.share_until(seems_covered, is_settled);
        share + margin.max(LEAST_MARGIN) < limit
    }

    /// The share, and how far off it may be.
    fn share_until(
        &mut self,
        is_covered: impl Fn(SilhouetteRay) -> bool,
        is_settled: impl Fn(f64, f64) -> bool,
    ) -> (f64, f64) {
        let is_cut = matches!(self.shape, SeenShape::Model { is_cut: true, .. });
        let span = self.span;
        let mut rays_inside = 0;
        let mut area = 0.0;
        let mut covered_area = 0.0;
        let mut first_batch = 0;
        let mut share = 0.0;
        for (end_batch, margin) in ROUNDS {
            for batch in first_batch..end_batch {
                self.for_each_ray(batch, |ray, ray_area| {
                    if !is_cut || span.contains(ray.tangents) {
                        rays_inside += 1;
                        area += ray_area;
                        covered_area += ray_area * f64::from(is_covered(ray));
                    }
                });
            }
            first_batch = end_batch;
            share = if rays_inside > 0 { covered_area / area } else { 0.0 };
            let filled = f64::from(rays_inside) / (end_batch * RAYS_PER_BATCH) as f64;
            if is_settled(share, margin / filled) {
                return (share, margin / filled);
            }
        }
        (share, 0.0)
    }

    /// Each ray of a batch that hits, with how much of the picture it stands for beside the others.
    /// Batches are asked for in order, and each is cast only the first time.
    #[inline]
    fn for_each_ray(&mut self, batch: usize, mut visit: impl FnMut(SilhouetteRay, f64)) {
        match &self.shape {
            SeenShape::Model { surface, view_from_body, .. } => {
                for point in surface.points(batch) {
                    let seen = view_from_body.transform_point3(point.as_dvec3());
                    let nearness = seen.z.recip();
                    let tangents = seen.truncate() * nearness;
                    visit(SilhouetteRay { tangents, depth: Some(seen.z) }, nearness * nearness);
                }
            }
            &SeenShape::Capsule { body, eye_from_feet, camera } => {
                let (spots, min, size) = (&GRID[batch], self.span.min, self.span.size());
                if batch == self.hits.len() {
                    let mut hits = 0;
                    for (ray, &spot) in spots.iter().enumerate() {
                        let direction = camera.world_from_view((min + size * spot).extend(1.0));
                        hits |= u64::from(body.is_capsule_hit(eye_from_feet, direction)) << ray;
                    }
                    self.hits.push(hits);
                }
                let mut hits = self.hits[batch];
                while hits != 0 {
                    let tangents = min + size * spots[hits.trailing_zeros() as usize];
                    visit(SilhouetteRay { tangents, depth: None }, 1.0);
                    hits &= hits - 1;
                }
            }
        }
    }
}
