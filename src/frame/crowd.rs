//! Leaves out of a great crowd whatever the picture has no pixel for.

use std::collections::HashSet;

use glam::UVec2;

use super::Character;
use crate::world::View;

/// This many of the nearest always stay, since even those outside the picture cast shadows into it.
const ALWAYS_KEPT: usize = 2048;
/// How far from the picture's middle, in half pictures, a character may stand and still reach into it.
const FARTHEST_SEEN: f64 = 1.1;

/// Of the characters who stand on one pixel, the nearest hides the rest. So the cost of a picture
/// follows its size, and not the crowd's.
pub fn thin_out(crowd: &mut Vec<Character>, view: &View, size: UVec2) {
    if crowd.len() <= ALWAYS_KEPT {
        return;
    }
    crowd.sort_by_cached_key(|character| character.feet.distance(view.pose.location) as u64);
    let mut pixels_taken = HashSet::new();
    let mut place = 0;
    crowd.retain(|character| {
        place += 1;
        let spot = view.project(character.body.centre(character.feet));
        let seen = spot.filter(|spot| spot.abs().max_element() <= FARTHEST_SEEN);
        let pixel = seen.map(|spot| (spot * size.as_dvec2() / 2.0).floor().as_ivec2());
        pixel.is_some_and(|pixel| pixels_taken.insert(pixel)) || place <= ALWAYS_KEPT
    });
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, DVec3, dvec3, uvec2};

    use super::*;
    use crate::base::color::Color;
    use crate::base::rotation::Rotation;
    use crate::world::{Body, Pose};

    #[test]
    fn a_crowd_in_single_file_is_cut_and_whoever_stands_apart_stays() {
        let body = Body::capsule(30.0, 100.0);
        let at = |x, y| Character::standing(&body, dvec3(x, y, -50.0), 0.0, Color::hex(0));
        let apart = at(90_000.0, 40_000.0);
        let mut crowd: Vec<_> = (100..50_000).map(|x| at(x.into(), 0.0)).collect();
        crowd.push(apart.clone());
        let pose = Pose { location: DVec3::ZERO, rotation: Rotation::default() };
        thin_out(&mut crowd, &View { pose, tangents: DVec2::ONE }, uvec2(64, 64));
        assert_eq!((crowd.len(), crowd.last()), (ALWAYS_KEPT + 1, Some(&apart)));
    }
}
