//! Packs pictures into an atlas.

use glam::UVec2;

/// Lays boxes out in rows. Returns each one's top left corner, and the size of the whole.
pub fn place_on_shelves(sizes: &[UVec2], least_width: u32) -> (Vec<UVec2>, UVec2) {
    let area: u64 = sizes.iter().map(|size| u64::from(size.x) * u64::from(size.y)).sum();
    let width =
        sizes.iter().map(|size| size.x).fold(least_width.max(area.isqrt() as u32), u32::max);
    let mut height = 1;
    let mut cursor = UVec2::ZERO;
    let mut corners = Vec::new();
    for size in sizes {
        if cursor.x + size.x > width {
            cursor = UVec2::new(0, height);
        }
        corners.push(cursor);
        cursor.x += size.x;
        height = height.max(cursor.y + size.y);
    }
    (corners, UVec2::new(width, height))
}
