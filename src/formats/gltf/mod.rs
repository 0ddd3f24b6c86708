//! glTF files: the triangles of a level or a character, and an animated camera.

mod camera;
mod checks;
mod geometry;

pub use camera::read as read_camera;
pub use geometry::read as read_triangles;
