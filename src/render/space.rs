//! The one place where Unreal's axes become the GPU's.
//!
//! Both are left-handed, so it is only a change of basis: the camera's right, up and forward become
//! x, y and z. Large coordinates are subtracted in f64 first, and only the small rest becomes f32.

use glam::camera::lh::proj::directx;
use glam::{DVec3, Mat3, Mat4, Vec3};

use crate::base::rotation::Axes;
use crate::world::{NEAR_PLANE, View};

pub fn relative(point: DVec3, origin: DVec3) -> Vec3 {
    (point - origin).as_vec3()
}

fn view_from_world(axes: &Axes) -> Mat4 {
    let world_from_view =
        Mat3::from_cols(axes.right.as_vec3(), axes.up.as_vec3(), axes.forward.as_vec3());
    Mat4::from_mat3(world_from_view.transpose())
}

/// For positions taken from the eye. Depth is reversed and has no far plane.
pub fn clip_from_eye(view: &View) -> Mat4 {
    let vertical_fov = 2.0 * view.tangents.y.atan();
    let aspect = view.tangents.x / view.tangents.y;
    directx::perspective_infinite_reverse(vertical_fov as f32, aspect as f32, NEAR_PLANE as f32)
        * view_from_world(&view.pose.rotation.axes())
}

/// For a parallel light, and positions taken from the middle of what it covers.
pub fn clip_from_light_centre(axes: &Axes, half_width: f32, half_depth: f32) -> Mat4 {
    directx::orthographic(-half_width, half_width, -half_width, half_width, half_depth, -half_depth)
        * view_from_world(axes)
}
