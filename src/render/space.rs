//! The one place where Unreal's axes become the GPU's.
//!
//! | Space | Origin | Axes |
//! | --- | --- | --- |
//! | world | the level's | Unreal's, in cm, as f64 |
//! | eye | the camera | the world's, as f32 |
//! | focus | the scenery's point of interest | the world's, as f32 |
//! | view | the camera | x right, y up, z forward |
//! | clip | | wgpu's, with depth reversed |
//!
//! Unreal and the view space are both left-handed, so only the basis changes. Large coordinates are
//! subtracted in f64 first, and only the small remainder becomes f32.

use glam::camera::lh::proj::directx;
use glam::{DVec3, Mat4, Vec3, Vec4};

use crate::base::rotation::Axes;

/// A point of the world as an offset from `origin`, which should be near it.
pub fn relative_to(origin: DVec3, point: DVec3) -> Vec3 {
    (point - origin).as_vec3()
}

/// The projection of a parallel light that covers a box around the focus.
pub fn shadow_from_focus(light: &Axes, half_width_cm: f32, half_depth_cm: f32) -> Mat4 {
    let (low, high) = (-half_width_cm, half_width_cm);
    // Swapping the near and far planes reverses depth.
    directx::orthographic(low, high, low, high, half_depth_cm, -half_depth_cm) * light.view_matrix()
}

/// The same projection, with its near plane lying level just under a ceiling at this height above
/// the focus. Height serves as depth, because it only falls along a ray of light.
pub fn under_ceiling(shadow_from_focus: Mat4, ceiling_cm: f32) -> Mat4 {
    const CLEARANCE_CM: f32 = 20.0;
    const REACH_BELOW_FOCUS_CM: f32 = 900.0;
    let range_cm = ceiling_cm - CLEARANCE_CM + REACH_BELOW_FOCUS_CM;
    let mut rows = shadow_from_focus.transpose();
    rows.z_axis = Vec4::new(0.0, 0.0, 1.0, REACH_BELOW_FOCUS_CM) / range_cm;
    rows.transpose()
}
