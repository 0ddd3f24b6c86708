//! What was tuned of the photo camera, and how much it shows on a screen.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The least share of the screen, each way, that the adaptive fit can be asked to fill.
pub const MIN_FRAME_SIDE: f64 = 0.01;

/// The fields are the keys of a scene's `[camera]`. A screen is its width over its height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    pub fit: FitMethod,
    /// Left, top, right and bottom. With none, it is the safe area above the results panel.
    pub frame: Option<[f64; 4]>,
    pub fov: f64,
    pub aspect: f64,
    pub axis: KeptAngle,
    pub min_distance: f64,
    pub max_distance: f64,
    pub margin: f64,
    pub headroom: f64,
    pub aim_height: f64,
    pub pitch: f64,
    /// Around the party, from straight in front of it.
    #[serde(default)]
    pub yaw: f64,
    #[serde(default)]
    pub roll: f64,
    /// Above the lowest feet. With none, the exact and the adaptive fit centre the party in their frame.
    #[serde(default)]
    pub height: Option<f64>,
    #[serde(flatten)]
    pub movement: CameraMove,
    pub safe: f64,
    pub screens: Vec<f64>,
    #[serde(default)]
    pub safe_areas: Vec<SafeArea>,
}

/// The part of one shape of screen that a device leaves to the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SafeArea {
    pub screen: f64,
    /// Left, top, right and bottom.
    pub edges: [f64; 4],
}

/// It allows for sizes that were rounded to whole pixels, as 1366x768 is.
pub fn is_same_shape(aspect: f64, other: f64) -> bool {
    (aspect / other - 1.0).abs() < 0.005
}

/// How the camera comes to its fitted place. It slides, and never turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraMove {
    /// How much smaller the party starts, as a share of its size.
    pub push: f64,
    /// How far to the side the camera starts, as a share of the frame. Positive moves it to the right.
    pub drift: f64,
    pub move_time: f64,
}

impl CameraMove {
    /// It is 0 for a camera that stands still.
    #[inline]
    pub fn secs(&self) -> f64 {
        if self.push == 0.0 && self.drift == 0.0 { 0.0 } else { self.move_time }
    }
}

impl Lens {
    /// The tangents of the picture's half angles on a screen.
    pub fn tangents_on(&self, screen_aspect: f64) -> DVec2 {
        self.axis.tangents(self.fov, self.aspect, screen_aspect)
    }

    /// On each axis, the least that any listed screen shows.
    pub fn narrowest_tangents(&self) -> DVec2 {
        self.screens
            .iter()
            .map(|&screen| self.tangents_on(screen))
            .fold(DVec2::INFINITY, DVec2::min)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FitMethod {
    Game,
    Exact,
    Adaptive,
}

/// Which of a camera's angles Unreal keeps when the screen has another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeptAngle {
    MaintainX,
    MaintainY,
    MajorAxis,
    LegacyY,
    Constrained,
}

impl KeptAngle {
    /// The half-angle tangents that a camera with this FOV and aspect gets on a screen.
    pub fn tangents(self, fov: f64, own_aspect: f64, screen_aspect: f64) -> DVec2 {
        let tangent = half_angle_tangent(fov);
        let own_height = tangent / own_aspect;
        let keep_width = DVec2::new(tangent, tangent / screen_aspect);
        let with_height = |height: f64| DVec2::new(height * screen_aspect, height);
        match self {
            Self::MaintainX => keep_width,
            Self::MajorAxis if screen_aspect > 1.0 => keep_width,
            Self::MaintainY | Self::MajorAxis => with_height(own_height),
            Self::LegacyY => with_height(tangent),
            Self::Constrained => DVec2::new(tangent, own_height),
        }
    }
}

#[inline]
pub fn half_angle_tangent(fov: f64) -> f64 {
    (fov.to_radians() / 2.0).tan()
}

/// The part of a screen that a picture with these tangents fills. The rest is black bars.
#[inline]
pub fn picture_size(tangents: DVec2, screen: DVec2) -> DVec2 {
    tangents * (screen / tangents).min_element()
}
