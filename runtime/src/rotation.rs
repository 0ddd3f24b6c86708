//! Rotations in Unreal's axes: X forward, Y right and Z up.

use glam::{DMat3, DQuat, DVec3, Mat4};

/// Unreal's rotator, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rotation {
    pub pitch: f64,
    pub yaw: f64,
    pub roll: f64,
}

impl Rotation {
    /// Without roll, and with the yaw brought into (-180, 180].
    pub fn new(pitch: f64, yaw: f64) -> Self {
        Self { pitch, yaw: normalize_degrees(yaw), roll: 0.0 }
    }

    /// The rotation with these axes, which must be unit vectors at right angles.
    pub fn looking(forward: DVec3, up: DVec3) -> Self {
        // Straight up or down, yaw and roll are one turn, and all of it goes to yaw.
        let heading = if forward.z.abs() > 1.0 - 1e-12 { -up * forward.z } else { forward };
        let level = Self::new(
            forward.z.clamp(-1.0, 1.0).asin().to_degrees(),
            heading.truncate().to_angle().to_degrees(),
        );
        let axes = level.axes();
        Self { roll: up.dot(axes.right).atan2(up.dot(axes.up)).to_degrees(), ..level }
    }

    /// Turns toward `other` by the shortest way. Between two level cameras that may pass through
    /// some roll.
    pub fn slerp(self, other: Self, t: f64) -> Self {
        let [from, to] = [self, other]
            .map(Self::axes)
            .map(|axes| DQuat::from_mat3(&DMat3::from_cols(axes.forward, axes.right, axes.up)));
        let turn = from.slerp(to, t);
        Self::looking(turn * DVec3::X, turn * DVec3::Z)
    }

    pub fn axes(self) -> Axes {
        let (sin_pitch, cos_pitch) = self.pitch.to_radians().sin_cos();
        let (sin_yaw, cos_yaw) = self.yaw.to_radians().sin_cos();
        let (sin_roll, cos_roll) = self.roll.to_radians().sin_cos();
        let forward = DVec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, sin_pitch);
        let level_right = DVec3::new(-sin_yaw, cos_yaw, 0.0);
        let level_up = forward.cross(level_right);
        Axes {
            forward,
            right: level_right * cos_roll - level_up * sin_roll,
            up: level_up * cos_roll + level_right * sin_roll,
        }
    }
}

/// From pitch, yaw and roll.
impl From<DVec3> for Rotation {
    fn from(angles: DVec3) -> Self {
        Self { pitch: angles.x, yaw: angles.y, roll: angles.z }
    }
}

impl From<Rotation> for DVec3 {
    fn from(rotation: Rotation) -> Self {
        Self::new(rotation.pitch, rotation.yaw, rotation.roll)
    }
}

/// Brings an angle into (-180, 180].
pub fn normalize_degrees(angle: f64) -> f64 {
    180.0 - (180.0 - angle).rem_euclid(360.0)
}

/// A rotation's unit vectors, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    pub forward: DVec3,
    pub right: DVec3,
    pub up: DVec3,
}

impl Axes {
    /// Local space has x forward, y to the right and z up, as in Unreal.
    pub fn world_from_local(&self, offset: DVec3) -> DVec3 {
        self.forward * offset.x + self.right * offset.y + self.up * offset.z
    }

    pub fn local_from_world(&self, offset: DVec3) -> DVec3 {
        DVec3::new(offset.dot(self.forward), offset.dot(self.right), offset.dot(self.up))
    }

    /// View space has x to the right, y up and z along the view.
    pub fn view_from_world(&self, offset: DVec3) -> DVec3 {
        DVec3::new(offset.dot(self.right), offset.dot(self.up), offset.dot(self.forward))
    }

    /// [`Self::view_from_world`], for a graphics device.
    pub fn view_matrix(&self) -> Mat4 {
        Mat4::from_mat3(DMat3::from_cols(self.right, self.up, self.forward).transpose().as_mat3())
    }

    pub fn world_from_view(&self, offset: DVec3) -> DVec3 {
        self.right * offset.x + self.up * offset.y + self.forward * offset.z
    }
}
