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

/// A view of the party and the photo camera, and the point that it looks at. It is a three-quarter
/// view unless the level hides more of the party from there than from another side.
pub fn overview(stage: &Stage, aspect: f64) -> (View, DVec3) {
    const DEGREES_FROM_FRONT: [f64; 5] = [27.0, -27.0, 12.0, -12.0, 0.0];

    let views = DEGREES_FROM_FRONT.map(|degrees| overview_from(degrees, stage, aspect));
    let best = views.into_iter().min_by_key(|(view, _)| count_hidden_members(stage, view));
    best.unwrap_or(views[0])
}

/// The members whose middle is out of the picture or behind the level.
fn count_hidden_members(stage: &Stage, view: &View) -> usize {
    let eye = view.pose.location;
    let axes = view.pose.rotation.axes();
    let is_hidden = |point: &DVec3| {
        let ray = point - eye;
        ray.dot(axes.right).abs() > ray.dot(axes.forward) * view.tangents.x
            || stage.site.ground.cast_sight(eye, ray, 1.0).is_some()
    };
    stage
        .slots
        .iter()
        .map(|slot| slot.feet + DVec3::Z * slot.body.height / 2.0)
        .filter(is_hidden)
        .count()
}

fn overview_from(degrees_from_front: f64, stage: &Stage, aspect: f64) -> (View, DVec3) {
    const PITCH_DEGREES: f64 = -17.0;
    /// How far the target is along the way from the party to the photo camera.
    const TOWARD_CAMERA: f64 = 0.12;
    const HALF_WIDTH_PER_PARTY_EXTENT: f64 = 1.6;
    const HALF_WIDTH_PER_SHOT_DISTANCE: f64 = 0.88;
    const MIN_HALF_WIDTH_CM: f64 = 420.0;
    const CLEARANCE_CM: f64 = 30.0;

    let target = stage.bounds.centre().lerp(stage.shot.pose.location, TOWARD_CAMERA);
    let half_width_cm = (stage.bounds.extent().length() * HALF_WIDTH_PER_PARTY_EXTENT)
        .max(stage.shot.distance * HALF_WIDTH_PER_SHOT_DISTANCE)
        .max(MIN_HALF_WIDTH_CM);
    let distance = half_width_cm / half_angle_tangent(FOV_DEGREES);
    // Indoors it ducks under the ceiling, and stops short of the wall.
    let ground = &stage.site.ground;
    let headroom =
        ground.ceiling_over(stage.site.origin).map_or(distance, |z| z - CLEARANCE_CM - target.z);
    let pitch = PITCH_DEGREES.max(-(headroom / distance).clamp(0.0, 1.0).asin().to_degrees());
    let rotation = Rotation::new(pitch, stage.site.yaw + 180.0 + degrees_from_front);
    let back = -rotation.axes().forward;
    let to_wall = ground.cast_sight(target, back, distance).filter(|_| !ground.buries(target));
    let distance = to_wall.map_or(distance, |to_wall| (to_wall - CLEARANCE_CM).max(CLEARANCE_CM));
    let pose = Pose { location: target + back * distance, rotation };
    (View { pose, tangents: overview_tangents(aspect) }, target)
}
