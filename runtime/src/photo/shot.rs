//! A photo camera that has been placed, and its way there.

use glam::DVec3;

use crate::Pose;

/// What decided the camera's distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DistanceTerm {
    Width,
    Height,
    MinDistance,
    MaxDistance,
    NearPlane,
    /// The game computes no camera, and takes the MVP's.
    RoleCamera,
}

impl DistanceTerm {
    /// Its name for programs.
    pub fn key(self) -> &'static str {
        match self {
            Self::Width => "width",
            Self::Height => "height",
            Self::MinDistance => "min_distance",
            Self::MaxDistance => "max_distance",
            Self::NearPlane => "near_plane",
            Self::RoleCamera => "role_camera",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where the camera comes to rest.
    pub pose: Pose,
    pub approach: Approach,
    pub distance: f64,
    pub set_by: DistanceTerm,
    /// The distances that the party's width and height each ask for.
    pub for_width: f64,
    pub for_height: f64,
}

/// A straight way to a place, which slows as it arrives. The default is to be there from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Approach {
    /// From that place to where the way starts.
    pub offset: DVec3,
    pub secs: f64,
}

impl Approach {
    /// The offset that is left this long into the photo.
    #[inline]
    pub fn offset_at(&self, secs: f64) -> DVec3 {
        if secs < self.secs {
            self.offset * (1.0 - secs.max(0.0) / self.secs).powi(2)
        } else {
            DVec3::ZERO
        }
    }

    /// The time at which this share of the way is behind the camera.
    pub fn secs_to(&self, share: f64) -> f64 {
        self.secs * (1.0 - (1.0 - share).sqrt())
    }
}

impl Shot {
    #[inline]
    pub fn is_clamped(&self) -> bool {
        matches!(self.set_by, DistanceTerm::MinDistance | DistanceTerm::MaxDistance)
    }

    #[inline]
    pub fn pose_at(&self, secs: f64) -> Pose {
        Pose { location: self.pose.location + self.approach.offset_at(secs), ..self.pose }
    }
}
