//! Where the enemies stand: in ranks facing the same way as the party, first type in the middle.

use glam::DVec3;

use super::formation::rank_in_slot;
use super::{Body, Site};
use crate::scene::Scene;

/// Wide enough that neighbours' popups seldom mix.
const GAP: f64 = 150.0;

#[derive(Clone, Debug, PartialEq)]
pub struct StagedEnemy {
    /// Its place among the scene's enemy types.
    pub type_index: usize,
    pub body: Body,
    pub feet: DVec3,
    /// False if it asks for more detail than the scene has.
    pub is_drawn: bool,
}

pub fn place(scene: &Scene, site: &Site) -> Vec<StagedEnemy> {
    let types = &scene.enemy_types;
    let everyone: Vec<usize> = (0..types.len())
        .flat_map(|index| std::iter::repeat_n(index, types[index].count as usize))
        .collect();
    let per_rank = (2 * everyone.len()).isqrt().max(7);
    let at = scene.hits.enemies_at;
    let mut centre = site.origin + site.axes.forward * at.x + site.axes.right * at.y;
    let mut enemies = Vec::with_capacity(everyone.len());
    for rank in everyone.chunks(per_rank) {
        let radii = || rank.iter().map(|&index| types[index].radius);
        let mut along = -radii().map(|radius| radius + GAP / 2.0).sum::<f64>();
        for slot in 0..rank.len() {
            let type_index = rank[rank_in_slot(slot, rank.len())];
            let body = Body::capsule(types[type_index].radius, types[type_index].height);
            let half_room = body.radius + GAP / 2.0;
            let feet = site.stand(centre + site.axes.right * (along + half_room)).feet;
            along += 2.0 * half_room;
            enemies.push(StagedEnemy {
                type_index,
                body,
                feet,
                is_drawn: types[type_index].detail <= scene.game.detail,
            });
        }
        centre -= site.axes.forward * (2.0 * radii().fold(0.0, f64::max) + GAP / 2.0);
    }
    enemies
}
