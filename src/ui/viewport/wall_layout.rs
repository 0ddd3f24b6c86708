//! Where each screen goes on the wall.

use egui::{Rect, pos2, vec2};

pub const GAP: f32 = 10.0;
/// The room above each screen.
pub const CAPTION_HEIGHT: f32 = 20.0;
const HEIGHTS_TRIED: u16 = 100;
/// A screen that fills the row exactly must not be pushed out of it by rounding.
const ROUNDING_ALLOWANCE: f32 = 0.01;

/// Centred rows of screens in their listed order, all one height, and as large as the room allows.
pub fn lay_out(aspects: &[f32], room: Rect) -> Vec<Rect> {
    let height_at = |step| room.height() * f32::from(step) / f32::from(HEIGHTS_TRIED);
    let rows = (1..=HEIGHTS_TRIED)
        .rev()
        .map(|step| fill_rows(aspects, height_at(step), room.width()))
        .find(|rows| bottom_of(rows) <= room.height())
        .unwrap_or_default();
    let top = (room.height() - bottom_of(&rows)) / 2.0;
    let mut screens = Vec::new();
    for row in rows {
        let row_width = row.last().map_or(0.0, Rect::right);
        let shift = room.min.to_vec2() + vec2((room.width() - row_width) / 2.0, top);
        screens.extend(row.iter().map(|screen| screen.translate(shift)));
    }
    screens
}

/// Wraps the screens as words are wrapped, starting from the origin.
fn fill_rows(aspects: &[f32], height: f32, row_width: f32) -> Vec<Vec<Rect>> {
    let mut rows: Vec<Vec<Rect>> = Vec::new();
    let mut cursor = pos2(0.0, CAPTION_HEIGHT);
    for aspect in aspects {
        // One that is too wide by itself is made smaller than the rest.
        let size = vec2(height * aspect, height) * (row_width / (height * aspect)).min(1.0);
        if cursor.x > 0.0 && cursor.x + size.x > row_width + ROUNDING_ALLOWANCE {
            cursor = pos2(0.0, bottom_of(&rows) + GAP / 2.0 + CAPTION_HEIGHT);
        }
        let screen = Rect::from_min_size(cursor, size);
        match rows.last_mut() {
            Some(row) if cursor.x > 0.0 => row.push(screen),
            _ => rows.push(vec![screen]),
        }
        cursor.x += size.x + GAP;
    }
    rows
}

fn bottom_of(rows: &[Vec<Rect>]) -> f32 {
    rows.iter().flatten().map(Rect::bottom).fold(0.0, f32::max)
}
