//! How bright a level's lamps are, and which of them light a picture.

use glam::{DVec3, Vec3, vec3};

use crate::formats::gltf::{Lamp, LampShape};
use crate::world::CollisionMesh;

/// In one picture.
pub const MAX_LAMPS: usize = 32;

pub fn torch_at(position: DVec3) -> Lamp {
    const RADIUS_CM: f32 = 170.0;
    /// On a wall that touches it.
    const LIGHT: Vec3 = vec3(9.0, 3.9, 1.1);
    Lamp {
        position,
        direction: Vec3::NEG_Z,
        color: LIGHT * RADIUS_CM.powi(2),
        reach_cm: 1500.0,
        radius_cm: RADIUS_CM,
        shape: LampShape::Point,
    }
}

/// Exporters differ a thousandfold in their units, and a game's exposure adapts to that. So a file's lamps keep their
/// proportions, and are scaled together until the middle one lights the floor under it well.
pub fn exposed(mut lamps: Vec<Lamp>, floor: &CollisionMesh) -> Vec<Lamp> {
    const ON_FLOOR: f32 = 1.2;
    const MOST_MEASURED: usize = 200;
    let is_near = |lamp: &&Lamp| lamp.shape != LampShape::Sun;
    let on_floor = |lamp: &Lamp| {
        // The first stretch is left out, because a lamp has its own stand under it.
        let drop_cm = floor
            .cast(lamp.position - DVec3::Z * 100.0, DVec3::NEG_Z, 1500.0)
            .map_or(300.0, |cm| cm + 100.0)
            .max(250.0);
        lamp.color.max_element() / drop_cm.powi(2) as f32
    };
    let mut measured: Vec<_> = lamps
        .iter()
        .filter(is_near)
        .step_by(lamps.len() / MOST_MEASURED + 1)
        .map(on_floor)
        .collect();
    measured.sort_by(f32::total_cmp);
    let middle = measured.get(measured.len() / 2).map_or(1.0, |it| it.max(1e-20));
    for lamp in lamps.iter_mut().filter(|lamp| is_near(&&**lamp)) {
        lamp.color = (lamp.color * (ON_FLOOR / middle)).min(Vec3::splat(1e9));
    }
    lamps
}

/// Those that matter most to the surroundings of a place, in that order.
pub fn strongest_around(place: DVec3, mut lamps: Vec<Lamp>) -> Vec<Lamp> {
    /// A lamp that does not reach the place itself may still light the wall behind it.
    const SURROUNDINGS_CM: f32 = 500.0;
    let weight = |lamp: &Lamp| {
        let distance_cm = (lamp.position.distance(place) as f32).max(SURROUNDINGS_CM);
        lamp.color.max_element() / distance_cm.powi(2) * (lamp.reach_cm / distance_cm).min(1.0)
    };
    lamps.retain(|lamp| lamp.shape != LampShape::Sun && lamp.color != Vec3::ZERO);
    lamps.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    lamps.truncate(MAX_LAMPS);
    lamps
}
