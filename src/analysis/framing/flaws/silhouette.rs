//! Measures shares of a silhouette with a grid of rays over its box.
//!
//! The whole grid gives a share to about two percent. Most shares are far from their limit, and a
//! few rays are enough to tell. So more batches are cast only while the answer is in doubt.

use glam::{DAffine3, DVec2};

use crate::world::ray_grid::{BATCHES, GRID, RAYS_PER_BATCH};
use crate::world::{SeenSurface, Span};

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

/// A model's rays have been cast beforehand, from nearly the same side. They only need projecting.
pub struct ProjectedSurface<'a> {
    pub surface: &'a SeenSurface,
    pub view_from_body: DAffine3,
    /// Whether the span holds only a part of the body, so that the points outside it do not count.
    pub is_cut: bool,
}

/// One member's silhouette. For a capsule, `is_inside` says whether the ray with these tangents hits it.
pub struct Silhouette<'a, F> {
    pub span: Span,
    is_inside: F,
    projected: Option<ProjectedSurface<'a>>,
    /// For each batch that has been cast, a bit for each ray that hit.
    hits: [u64; BATCHES],
    batches_cast: usize,
}

impl<'a, F: Fn(DVec2) -> bool> Silhouette<'a, F> {
    pub fn new(span: Span, is_inside: F, projected: Option<ProjectedSurface<'a>>) -> Self {
        let (hits, batches_cast) =
            projected.as_ref().map_or(([0; BATCHES], 0), |it| (it.surface.hits, BATCHES));
        Self { span, is_inside, projected, hits, batches_cast }
    }

    /// The share whose rays are covered, by the whole grid.
    pub fn share(&mut self, is_covered: impl Fn(SilhouetteRay) -> bool) -> f64 {
        self.share_until(is_covered, |_, _| false)
    }

    /// The same, but only as closely as it takes to tell which side of `limit` it is on.
    pub fn share_against(&mut self, limit: f64, is_covered: impl Fn(SilhouetteRay) -> bool) -> f64 {
        self.share_until(is_covered, |share, margin| (share - limit).abs() > margin)
    }

    fn share_until(
        &mut self,
        is_covered: impl Fn(SilhouetteRay) -> bool,
        is_settled: impl Fn(f64, f64) -> bool,
    ) -> f64 {
        let is_cut = self.projected.as_ref().is_some_and(|it| it.is_cut);
        let mut rays_inside = 0;
        let mut area = 0.0;
        let mut covered_area = 0.0;
        let mut first_batch = 0;
        let mut share = 0.0;
        for (end_batch, margin) in ROUNDS {
            for batch in first_batch..end_batch {
                let spots = &GRID[batch];
                let mut hits = self.hits_of(batch);
                while hits != 0 {
                    let (ray, ray_area) = self.ray(batch, spots, hits.trailing_zeros() as usize);
                    if !is_cut || self.span.contains(ray.tangents) {
                        rays_inside += 1;
                        area += ray_area;
                        covered_area += ray_area * f64::from(is_covered(ray));
                    }
                    hits &= hits - 1;
                }
            }
            first_batch = end_batch;
            share = if rays_inside > 0 { covered_area / area } else { 0.0 };
            let filled = f64::from(rays_inside) / (end_batch * RAYS_PER_BATCH) as f64;
            if is_settled(share, margin / filled) {
                break;
            }
        }
        share
    }

    /// With how much of the picture it stands for, beside the other rays.
    #[inline]
    fn ray(&self, batch: usize, spots: &[DVec2], index: usize) -> (SilhouetteRay, f64) {
        let Some(ProjectedSurface { surface, view_from_body, .. }) = &self.projected else {
            return (
                SilhouetteRay {
                    tangents: self.span.min + self.span.size() * spots[index],
                    depth: None,
                },
                1.0,
            );
        };
        let seen = view_from_body.transform_point3(surface.points[batch][index].as_dvec3());
        let nearness = seen.z.recip();
        (
            SilhouetteRay { tangents: seen.truncate() * nearness, depth: Some(seen.z) },
            nearness * nearness,
        )
    }

    /// Batches are asked for in order, and each is cast only the first time.
    fn hits_of(&mut self, batch: usize) -> u64 {
        if batch == self.batches_cast {
            let size = self.span.size();
            let mut hits = 0;
            for (ray, &spot) in GRID[batch].iter().enumerate() {
                hits |= u64::from((self.is_inside)(self.span.min + size * spot)) << ray;
            }
            self.hits[batch] = hits;
            self.batches_cast += 1;
        }
        self.hits[batch]
    }
}
