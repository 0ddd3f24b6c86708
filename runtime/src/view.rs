//! A camera: where it stands, and what its picture spans.

use glam::camera::lh::proj::directx;
use glam::{DVec2, DVec3, Mat4};

use crate::rotation::Rotation;

/// Nothing nearer than this is drawn, in cm.
pub const NEAR_PLANE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub location: DVec3,
    pub rotation: Rotation,
}

/// A camera and how much of the world its picture spans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub pose: Pose,
    /// The tangents of the horizontal and vertical half angles.
    pub tangents: DVec2,
}

impl View {
    /// Where a point lands, from -1 to 1 with y up, unless it is behind the near plane.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.pose.rotation.axes().view_from_world(point - self.pose.location);
        (seen.z >= NEAR_PLANE).then(|| seen.truncate() / seen.z / self.tangents)
    }

    /// The camera's projection, with depth reversed and no far plane. It has only the rotation, since
    /// positions reach a graphics device with a nearby origin already subtracted.
    pub fn clip_from_eye(&self) -> Mat4 {
        let vertical_fov_radians = (2.0 * self.tangents.y.atan()) as f32;
        let aspect = (self.tangents.x / self.tangents.y) as f32;
        directx::perspective_infinite_reverse(vertical_fov_radians, aspect, NEAR_PLANE as f32)
            * self.pose.rotation.axes().view_matrix()
    }

    /// The way from the camera through a spot of the picture, one unit long along the view.
    pub fn direction(&self, spot: DVec2) -> DVec3 {
        self.pose.rotation.axes().world_from_view((spot * self.tangents).extend(1.0))
    }
}
