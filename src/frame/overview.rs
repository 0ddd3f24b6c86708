//! The free camera's lens, and the view that it starts from.

use glam::{DVec2, DVec3};

use crate::base::rotation::Rotation;
use crate::world::{Pose, Stage, View, half_angle_tangent};

/// The horizontal field of view, on a picture that is no wider than `DESIGN_ASPECT`.
const FOV_DEGREES: f64 = 62.0;
const DESIGN_ASPECT: f64 = 1.5;

/// The free camera's lens. A picture of any shape shows at least what a 3:2 one does.
pub fn overview_tangents(aspect: f64) -> DVec2 {
    let widening = (aspect / DESIGN_ASPECT).max(1.0);
    DVec2::new(1.0, 1.0 / aspect) * half_angle_tangent(FOV_DEGREES) * widening
}

/// A three-quarter view of the party and the photo camera, and the point that it looks at.
pub fn overview(stage: &Stage, aspect: f64) -> (View, DVec3) {
    const PITCH_DEGREES: f64 = -17.0;
    const DEGREES_FROM_FRONT: f64 = 27.0;
    /// How far the target is along the way from the party to the photo camera.
    const TOWARD_CAMERA: f64 = 0.12;
    const HALF_WIDTH_PER_PARTY_EXTENT: f64 = 1.6;
    const HALF_WIDTH_PER_SHOT_DISTANCE: f64 = 0.88;
    const MIN_HALF_WIDTH_CM: f64 = 420.0;

    let target = stage.bounds.centre().lerp(stage.shot.pose.location, TOWARD_CAMERA);
    let half_width_cm = (stage.bounds.extent().length() * HALF_WIDTH_PER_PARTY_EXTENT)
        .max(stage.shot.distance * HALF_WIDTH_PER_SHOT_DISTANCE)
        .max(MIN_HALF_WIDTH_CM);
    let rotation = Rotation::new(PITCH_DEGREES, stage.site.yaw + 180.0 + DEGREES_FROM_FRONT);
    let to_target = rotation.axes().forward * half_width_cm / half_angle_tangent(FOV_DEGREES);
    let pose = Pose { location: target - to_target, rotation };
    (View { pose, tangents: overview_tangents(aspect) }, target)
}
