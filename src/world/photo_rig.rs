//! The runtime's camera rig, together with the settings that it was made from.

use std::ops::{Deref, Range};

use curtaincall_runtime::photo::{CameraRig, DistanceTerm};

use super::GameCamera;
use crate::base::language::{Text, ToText, text};
use crate::base::rounding::to_decimals;
use crate::scene::{CameraSettings, Fit, Screen};

#[derive(Clone, Debug, PartialEq)]
pub struct PhotoRig {
    /// Unlike the rig's lens, these know each screen's name and size.
    pub camera: CameraSettings,
    rig: CameraRig,
}

impl PhotoRig {
    /// `panel_height` is the share of the screen that the results panel covers.
    pub fn new(camera: &CameraSettings, panel_height: f64, formation_yaw: f64) -> Self {
        let rig = CameraRig::new(camera.into(), panel_height, formation_yaw);
        Self { camera: camera.clone(), rig }
    }

    /// The same screens, seen through a camera that is not fitted. With none, it is this rig.
    pub fn fixed_at(&self, fixed: Option<GameCamera>) -> Self {
        let Some(GameCamera { pose, fov }) = fixed else { return self.clone() };
        let camera = CameraSettings { fov, ..self.camera.clone() };
        Self { camera, rig: self.rig.fixed_at(pose, fov) }
    }

    /// This rig with one screen in place of the listed ones. The exact fit still serves the listed.
    pub fn seen_on(&self, screen: Screen) -> Self {
        let mut seen = self.clone();
        seen.camera.screens = vec![screen];
        seen.rig.lens.screens = vec![screen.aspect()];
        seen.rig.screens = vec![self.optics(screen.aspect())];
        seen
    }

    pub fn limit_distance(&mut self, [min, max]: [f64; 2]) {
        (self.camera.min_distance, self.camera.max_distance) = (min, max);
        (self.rig.lens.min_distance, self.rig.lens.max_distance) = (min, max);
    }

    /// The left, top, right and bottom of the frame that the adaptive fit fills when none is set,
    /// on a screen without black bars.
    pub fn implied_frame(&self) -> [f64; 4] {
        let border = (1.0 - self.camera.safe) / 2.0;
        let edges = [border, border, 1.0 - border, 1.0 - border.max(self.panel_height)];
        edges.map(|edge| to_decimals(edge, 3))
    }

    /// The listed screens, in runs that share a camera. Only the adaptive fit has more than one run.
    pub fn screens_by_camera(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let count = self.screens.len();
        let run = if self.camera.fit == Fit::Adaptive { 1 } else { count };
        (0..count).step_by(run).map(move |first| first..first + run)
    }
}

impl Deref for PhotoRig {
    type Target = CameraRig;

    #[inline]
    fn deref(&self) -> &CameraRig {
        &self.rig
    }
}

impl ToText for DistanceTerm {
    fn to_text(&self) -> Text {
        match self {
            Self::Width => text!("the party's width"),
            Self::Height => text!("the party's height"),
            Self::MinDistance => text!("the minimum distance"),
            Self::MaxDistance => text!("the maximum distance"),
            Self::NearPlane => text!("the near plane"),
            Self::RoleCamera => text!("the MVP's own camera"),
        }
    }
}
