//! A camera: where it stands, and what its picture spans.

use glam::{DVec2, DVec3};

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

    /// The way from the camera through a spot of the picture, one unit long along the view.
    pub fn direction(&self, spot: DVec2) -> DVec3 {
        self.pose.rotation.axes().world_from_view((spot * self.tangents).extend(1.0))
    }
}
