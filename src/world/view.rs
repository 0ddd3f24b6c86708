//! Cameras: where one stands, and what a screen shows of it.

use curtaincall_runtime::photo::{KeptAngle, Lens};
use glam::DVec2;

use super::{Pose, View, half_angle_tangent};
use crate::scene::CameraSettings;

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

/// The half-angle tangents that the photo camera gets on a screen of this aspect.
pub fn screen_tangents(camera: &CameraSettings, screen_aspect: f64) -> DVec2 {
    KeptAngle::from(camera.axis).tangents(camera.fov, camera.aspect.aspect(), screen_aspect)
}

/// On each axis, the least that any listed screen shows.
pub fn narrowest_tangents(camera: &CameraSettings) -> DVec2 {
    Lens::from(camera).narrowest_tangents()
}

/// A full-frame film back, which is what photographers mean by a focal length.
const SENSOR_WIDTH_MM: f64 = 36.0;

pub fn focal_length_mm(fov: f64) -> f64 {
    SENSOR_WIDTH_MM / 2.0 / half_angle_tangent(fov)
}

pub fn fov_of_focal_length(mm: f64) -> f64 {
    2.0 * (SENSOR_WIDTH_MM / 2.0 / mm).atan().to_degrees()
}
