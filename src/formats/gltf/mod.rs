//! glTF files: the triangles of a level or a character, and an animated camera.

mod animation;
mod camera;
mod file;
mod geometry;

pub use camera::read as read_camera;
pub use file::buffer_files;
pub use geometry::read as read_triangles;
use glam::DVec3;

const CM_PER_METRE: f64 = 100.0;

/// glTF is right-handed, in metres, with Y up. Unreal's own exporter swaps Y and Z like this.
fn unreal_from_gltf(point: DVec3) -> DVec3 {
    DVec3::new(point.x, point.z, point.y) * CM_PER_METRE
}
