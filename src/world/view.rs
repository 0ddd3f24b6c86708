//! Cameras: where one stands, and what a screen shows of it.

use glam::DVec2;

use super::{Pose, View};
use crate::scene::{AxisRule, CameraSettings};

/// A camera of the game's, before it meets a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameCamera {
    pub pose: Pose,
    /// In degrees.
    pub fov: f64,
}

impl GameCamera {
    /// What it shows on a screen. Every camera follows the photo camera's aspect and axis rule,
    /// which `rules` gives.
    pub fn view(&self, rules: &CameraSettings, screen_aspect: f64) -> View {
        let widening = half_angle_tangent(self.fov) / half_angle_tangent(rules.fov);
        View { pose: self.pose, tangents: screen_tangents(rules, screen_aspect) * widening }
    }
}

pub fn half_angle_tangent(fov: f64) -> f64 {
    (fov.to_radians() / 2.0).tan()
}

/// The half-angle tangents that the photo camera gets on a screen of this aspect.
pub fn screen_tangents(camera: &CameraSettings, screen_aspect: f64) -> DVec2 {
    let tangent = half_angle_tangent(camera.fov);
    let own_height = tangent / camera.aspect.aspect();
    let keep_width = DVec2::new(tangent, tangent / screen_aspect);
    let with_height = |height: f64| DVec2::new(height * screen_aspect, height);
    match camera.axis {
        AxisRule::MaintainX => keep_width,
        AxisRule::Major if screen_aspect > 1.0 => keep_width,
        AxisRule::MaintainY | AxisRule::Major => with_height(own_height),
        AxisRule::LegacyY => with_height(tangent),
        AxisRule::Constrained => DVec2::new(tangent, own_height),
    }
}

/// On each axis, the least that any listed screen shows.
pub fn narrowest_tangents(camera: &CameraSettings) -> DVec2 {
    let tangents = camera.screens.iter().map(|screen| screen_tangents(camera, screen.aspect()));
    tangents.fold(DVec2::INFINITY, DVec2::min)
}

/// The part of a screen that a picture with these tangents fills. The rest is black bars.
pub fn picture_size(tangents: DVec2, screen: DVec2) -> DVec2 {
    tangents * (screen / tangents).min_element()
}

/// A full-frame film back, which is what photographers mean by a focal length.
const SENSOR_WIDTH_MM: f64 = 36.0;

pub fn focal_length_mm(fov: f64) -> f64 {
    SENSOR_WIDTH_MM / 2.0 / half_angle_tangent(fov)
}

pub fn fov_of_focal_length(mm: f64) -> f64 {
    2.0 * (SENSOR_WIDTH_MM / 2.0 / mm).atan().to_degrees()
}
