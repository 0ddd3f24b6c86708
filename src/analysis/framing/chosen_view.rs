//! Turns a view that a designer likes into camera settings that hold it for every party.

use crate::base::rotation::{Rotation, normalize_degrees};
use crate::base::rounding::to_decimals;
use crate::scene::{CameraSettings, Fit, MIN_FRAME_SIDE, Screen};
use crate::world::{PhotoRig, Stage, View, half_angle_tangent, screen_tangents};

impl Stage {
    /// The settings under which this party's photo on `screen` is taken from where `view` is, through its lens.
    /// The roll stays as it is. There are none unless the whole party is in that picture.
    pub fn camera_for(&self, view: &View, screen: Screen) -> Option<CameraSettings> {
        let Rotation { pitch, yaw, .. } = view.pose.rotation;
        let widening = view.tangents.y / screen_tangents(&self.camera, screen.aspect()).y;
        let camera = CameraSettings {
            fit: Fit::Adaptive,
            fov: to_decimals(
                2.0 * (half_angle_tangent(self.camera.fov) * widening).atan().to_degrees(),
                1,
            )
            .clamp(1.0, 170.0),
            pitch: to_decimals(pitch, 1),
            yaw: to_decimals(normalize_degrees(yaw - self.site.yaw - 180.0), 1),
            height: None,
            ..self.camera.clone()
        };
        let mut seen = self.clone();
        seen.rig = PhotoRig::new(&camera, self.rig.panel_height, self.site.yaw);
        let eye = view.pose.location;
        let party = seen.with_framed(|framed| {
            let spans = framed
                .spans(eye)
                .enumerate()
                .map(|(slot, span)| framed.span_with_bounds(slot, span?, eye));
            spans.reduce(|a, b| Some(a?.union(&b?)))?
        })?;
        let [low, high] = seen.rig.optics(screen.aspect()).corners_of(party);
        let frame = [low.x, low.y, high.x, high.y].map(|edge| to_decimals(edge, 3));
        let fits = frame.iter().all(|edge| (0.0..=1.0).contains(edge))
            && (high - low).min_element() > 2.0 * MIN_FRAME_SIDE;
        fits.then_some(CameraSettings { frame: Some(frame), ..camera })
    }
}
