//! Where the enemies stand: in lines that face the same way as the party, with the first type in
//! the middle.

use curtaincall_runtime::photo::rank_in_slot;
use glam::DVec3;

use super::{Body, Site};
use crate::scene::Scene;

/// Wide enough that neighbours' popups seldom mix.
const GAP: f64 = 150.0;
/// This many stand side by side before a second line is begun.
const SHORTEST_FULL_LINE: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct StagedEnemy {
    /// What `hits.place` knows it by.
    pub number: usize,
    /// Its place among the scene's enemy types.
    pub type_index: usize,
    pub body: Body,
    pub feet: DVec3,
    /// False if it asks for more detail than the scene has.
    pub is_drawn: bool,
}

pub fn place(scene: &Scene, site: &Site) -> Vec<StagedEnemy> {
    let types = &scene.enemy_types;
    let type_of_each: Vec<usize> = (0..types.len())
        .flat_map(|index| std::iter::repeat_n(index, types[index].count as usize))
        .collect();
    // A crowd is about twice as wide as it is deep.
    let per_line = (2 * type_of_each.len()).isqrt().max(SHORTEST_FULL_LINE);
    let offset = scene.hits.enemies_at;
    let mut line_centre = site.origin + site.axes.forward * offset.x + site.axes.right * offset.y;
    let mut enemies = Vec::with_capacity(type_of_each.len());
    for line in type_of_each.chunks(per_line) {
        let radii = || line.iter().map(|&index| types[index].radius);
        let mut left_edge = -radii().map(|radius| radius + GAP / 2.0).sum::<f64>();
        for slot in 0..line.len() {
            let type_index = line[rank_in_slot(slot, line.len())];
            let enemy_type = &types[type_index];
            let body = Body::capsule(enemy_type.radius, enemy_type.height);
            let half_room = body.radius + GAP / 2.0;
            let feet = site.stand(line_centre + site.axes.right * (left_edge + half_room)).feet;
            left_edge += 2.0 * half_room;
            let is_drawn = enemy_type.detail <= scene.game.detail;
            enemies.push(StagedEnemy { number: enemies.len(), type_index, body, feet, is_drawn });
        }
        line_centre -= site.axes.forward * (2.0 * radii().fold(0.0, f64::max) + GAP / 2.0);
    }
    for place in &scene.hits.places {
        if let Some(enemy) = enemies.get_mut(place.enemy as usize) {
            enemy.feet = site.origin + site.axes.world_from_local(place.at);
            place.size.inspect(|size| enemy.body = Body::capsule(size.x, size.y));
        }
    }
    let removed: Vec<_> = scene
        .hits
        .places
        .iter()
        .filter(|place| place.removed)
        .map(|place| place.enemy as usize)
        .collect();
    enemies.retain(|enemy| !removed.contains(&enemy.number));
    enemies
}
