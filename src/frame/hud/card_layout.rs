//! Where the result cards go on their panel.

use glam::{Vec2, vec2};

use super::layout::Area;
use super::results_card::scale_for;

const GAP: f32 = 8.0;
/// Cards stand under their characters unless that makes them smaller than this share of what they
/// would be in the middle.
const LEAST_SHARE_OF_SCALE: f32 = 0.85;

/// An area for each card. `character_xs` ascend, and are `None` for anyone who is not in view.
pub fn card_areas(panel: Area, max_size: Vec2, character_xs: &[Option<f32>]) -> Vec<Area> {
    if character_xs.is_empty() {
        return Vec::new();
    }
    let centred = centred(panel, max_size, character_xs.len());
    let least_scale = LEAST_SHARE_OF_SCALE * scale_for(centred[0].size);
    let xs: Option<Vec<f32>> = character_xs.iter().copied().collect();
    xs.map(|xs| under_characters(panel, max_size, &xs))
        .filter(|areas| scale_for(areas[0].size) >= least_scale)
        .unwrap_or(centred)
}

/// They are all as wide as the tightest two, and the screen's sides, allow.
fn under_characters(panel: Area, max_size: Vec2, xs: &[f32]) -> Vec<Area> {
    let to_neighbours = xs.windows(2).map(|pair| pair[1] - pair[0]);
    let to_sides = xs.iter().map(|&x| 2.0 * x.min(panel.size.x - x));
    let pitch = to_neighbours.chain(to_sides).fold(f32::INFINITY, f32::min);
    let size = vec2(pitch - GAP, panel.size.y - 2.0 * GAP).min(max_size);
    xs.iter().map(|&x| Area::around(vec2(x, panel.centre().y), size)).collect()
}

/// In as many rows as makes the cards largest, which on a portrait screen is more than one.
fn centred(panel: Area, max_size: Vec2, count: usize) -> Vec<Area> {
    let size_in = |rows: usize| {
        let grid = vec2(count.div_ceil(rows) as f32, rows as f32);
        ((panel.size - GAP) / grid - GAP).min(max_size)
    };
    let best_rows =
        (1..=count).min_by(|&a, &b| scale_for(size_in(b)).total_cmp(&scale_for(size_in(a))));
    let rows = best_rows.unwrap_or(1);
    let columns = count.div_ceil(rows);
    let size = size_in(rows);
    let area = |card: usize| {
        let row = card / columns;
        let in_this_row = columns.min(count - row * columns);
        let cell = vec2((card % columns) as f32, row as f32);
        let from_middle = cell - (vec2(in_this_row as f32, rows as f32) - 1.0) / 2.0;
        Area::around(panel.centre() + from_middle * (size + GAP), size)
    };
    (0..count).map(area).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn centres(panel_size: Vec2, xs: &[f32]) -> Vec<[f32; 2]> {
        let xs: Vec<_> = xs.iter().copied().map(Some).collect();
        let areas = card_areas(Area { min: Vec2::ZERO, size: panel_size }, vec2(242.0, 330.0), &xs);
        areas.iter().map(|area| area.centre().round().into()).collect()
    }

    #[test]
    fn cards_are_right_under_their_characters_or_else_centred() {
        let panel = vec2(1920.0, 270.0);
        assert_eq!(centres(panel, &[300.0, 470.0]), [[300.0, 135.0], [470.0, 135.0]]);
        let centred = [[835.0, 135.0], [1085.0, 135.0]];
        assert_eq!(centres(panel, &[300.0, 380.0]), centred, "too close together");
        assert_eq!(centres(panel, &[30.0, 470.0]), centred, "too near the side");
    }

    #[test]
    fn a_portrait_screen_gets_two_rows() {
        let xs: Vec<_> = (1..=8u8).map(|slot| f32::from(slot) * 150.0).collect();
        let rows: Vec<_> =
            centres(vec2(1440.0, 780.0), &xs).iter().map(|centre| centre[1]).collect();
        assert_eq!(rows, [221.0, 221.0, 221.0, 221.0, 559.0, 559.0, 559.0, 559.0]);
    }
}
