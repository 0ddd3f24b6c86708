//! Whether the arena lies on the level's floor, and where it would.

use glam::{DVec2, IVec2, ivec2};

use crate::scene::{Arena, MIN_ARENA_SIDE_CM};
use crate::world::Site;

/// Pillars and furniture take some of any floor, so an arena need not have more than this share.
const ENOUGH_FLOOR: f64 = 0.8;
/// An arena is placed where it has this share, if there is such a place.
const AMPLE_FLOOR: f64 = 0.97;
const SAMPLES_ALONG_A_SIDE: i32 = 9;

/// `spot` is ahead of the base point and to its right.
fn has_floor(site: &Site, spot: DVec2) -> bool {
    site.ground.floor_near(site.origin + site.axes.world_from_local(spot.extend(0.0))).is_some()
}

/// The share of an arena that has a floor, if that is too little to fight on.
pub fn scant_floor(arena: &Arena, site: &Site) -> Option<f64> {
    let share = share_of(arena.at, arena.size, |spot| has_floor(site, spot));
    (share < ENOUGH_FLOOR).then_some(share)
}

fn share_of(centre: DVec2, size: DVec2, has_floor: impl Fn(DVec2) -> bool) -> f64 {
    let side = SAMPLES_ALONG_A_SIDE;
    let spot = |sample: IVec2| centre + (sample.as_dvec2() / f64::from(side - 1) - 0.5) * size;
    square_of(side).filter(|&sample| has_floor(spot(sample))).count() as f64
        / f64::from(side * side)
}

fn square_of(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| ivec2(index % side, index / side))
}

/// The arena moved as little as it can be onto the floor, and shrunk if it must be. There is none
/// if the level has no floor as large as the smallest arena.
pub fn placed_on_floor(arena: &Arena, site: &Site) -> Option<Arena> {
    const CELLS_ALONG_A_SIDE: i32 = 64;
    const FURTHEST_CM: f64 = 6000.0;
    const SHARES_OF_SIZE: [f64; 6] = [1.0, 0.85, 0.7, 0.55, 0.4, 0.0];

    // The floor is looked for once, in a grid around the base point, and then read from there.
    let corners = site.ground.bounds()?.corners();
    let to_corners = corners.map(|corner| (corner - site.origin).truncate().length());
    let half_side_cm = to_corners.into_iter().fold(MIN_ARENA_SIDE_CM, f64::max).min(FURTHEST_CM);
    let cell_cm = 2.0 * half_side_cm / f64::from(CELLS_ALONG_A_SIDE);
    let centres: Vec<_> = square_of(CELLS_ALONG_A_SIDE)
        .map(|cell| ((cell.as_dvec2() + 0.5) * cell_cm - half_side_cm).round())
        .collect();
    let floor: Vec<_> = centres.iter().map(|&centre| has_floor(site, centre)).collect();
    let is_floor = |spot: DVec2| {
        let cell = ((spot + half_side_cm) / cell_cm).floor().as_ivec2();
        let is_in_grid = cell.min_element() >= 0 && cell.max_element() < CELLS_ALONG_A_SIDE;
        is_in_grid && floor[(cell.y * CELLS_ALONG_A_SIDE + cell.x) as usize]
    };

    let nearest_with = |least_share: f64, share_of_size: f64| {
        let size = (arena.size * share_of_size).round().max(DVec2::splat(MIN_ARENA_SIDE_CM));
        let mut fitting: Vec<_> =
            centres.iter().filter(|&&at| share_of(at, size, is_floor) >= least_share).collect();
        fitting.sort_by_key(|at| at.distance(arena.at) as u64);
        let mut arenas = fitting.into_iter().map(|&at| Arena { at, size, ..*arena });
        // The grid is coarse, so the level itself has the last word.
        arenas.find(|placed| share_of(placed.at, size, |spot| has_floor(site, spot)) >= least_share)
    };
    let ample = SHARES_OF_SIZE.into_iter().find_map(|share| nearest_with(AMPLE_FLOOR, share));
    ample.or_else(|| nearest_with(ENOUGH_FLOOR, 0.0))
}
