//! The free camera, flown as in Unreal's viewport.

use egui::{Key, PointerButton, Rect, Response};
use glam::{DVec2, DVec3};

use super::lens::Lens;
use crate::base::rotation::Rotation;
use crate::frame::{overview, overview_tangents};
use crate::ui::pictures::to_glam;
use crate::world::{Bounds, Pose, Stage, View};

const DEGREES_PER_POINT: f64 = 0.25;
const FLY_CM_PER_SEC: f64 = 700.0;
const SHIFT_SPEED_FACTOR: f64 = 4.0;
/// A stall should not throw the camera far away.
const MAX_FLY_STEP_SECS: f32 = 0.25;
/// Straight up or down, yaw would have no meaning.
const MAX_PITCH_DEGREES: f64 = 89.0;
/// This much scrolling changes the distance to the pivot by a factor of e.
const SCROLL_POINTS_PER_E: f64 = 400.0;
const MIN_PIVOT_DISTANCE_CM: f64 = 30.0;
const MAX_PIVOT_DISTANCE_CM: f64 = 1e7;

pub struct FreeCamera {
    pub pose: Pose,
    /// How far ahead the point is that the camera orbits and zooms toward.
    pivot_distance_cm: f64,
}

impl FreeCamera {
    pub fn overview(stage: &Stage) -> Self {
        let (view, target) = overview(stage, 1.0);
        Self { pose: view.pose, pivot_distance_cm: view.pose.location.distance(target) }
    }

    /// The camera's view when it fills `rect`.
    pub fn lens(&self, rect: Rect) -> Lens {
        let tangents = overview_tangents(rect.aspect_ratio().into());
        Lens { view: View { pose: self.pose, tangents }, rect }
    }

    /// Stands where another camera does, but without its roll.
    pub fn take_pose(&mut self, pose: Pose) {
        /// About how far a role's camera stands from its member.
        const PIVOT_DISTANCE_CM: f64 = 400.0;
        let rotation = upright(pose.rotation.pitch, pose.rotation.yaw);
        *self = Self { pose: Pose { rotation, ..pose }, pivot_distance_cm: PIVOT_DISTANCE_CM };
    }

    /// Looks down on what another camera looks at.
    pub fn overlook(&mut self, other: Pose) {
        const AHEAD_OF_OTHER_CM: f64 = 700.0;
        const DISTANCE_CM: f64 = 1100.0;
        const PITCH_DEGREES: f64 = -32.0;
        const TURN_DEGREES: f64 = 20.0;
        let pivot = other.location + other.rotation.axes().forward * AHEAD_OF_OTHER_CM;
        self.pose.rotation = Rotation::new(PITCH_DEGREES, other.rotation.yaw + TURN_DEGREES);
        self.pivot_distance_cm = DISTANCE_CM;
        self.look_at(pivot);
    }

    /// Keeps the direction, and moves until a sphere fills much of the picture.
    pub fn frame(&mut self, centre: DVec3, radius: f64) {
        const HALF_HEIGHT_IN_RADII: f64 = 1.6;
        const USUAL_ASPECT: f64 = 1.5;
        self.pivot_distance_cm = HALF_HEIGHT_IN_RADII * radius / overview_tangents(USUAL_ASPECT).y;
        self.look_at(centre);
    }

    /// Looks steeply down, from high enough to see the whole box.
    pub fn look_down_on(&mut self, bounds: Bounds) {
        const PITCH_DEGREES: f64 = -80.0;
        /// A floor is flat, so it needs less room than the sphere around it would.
        const SHARE_OF_RADIUS: f64 = 0.7;
        self.pose.rotation = Rotation::new(PITCH_DEGREES, -90.0);
        self.frame(bounds.centre(), bounds.extent().max_element() * SHARE_OF_RADIUS);
    }

    /// `may_orbit` is false while a left drag holds a handle.
    pub fn navigate(&mut self, response: &Response, may_orbit: bool) {
        let drag = to_glam(response.drag_delta());
        let axes = self.pose.rotation.axes();
        let pivot = self.pose.location + axes.forward * self.pivot_distance_cm;
        let is_flying = response.ctx.input(|input| input.pointer.secondary_down());
        let scroll = f64::from(response.ctx.input(|input| input.smooth_scroll_delta.y));

        if is_flying && response.is_pointer_button_down_on() {
            self.turn(drag);
            self.fly(&response.ctx);
        } else if response.dragged_by(PointerButton::Primary) && may_orbit {
            self.turn(drag);
            self.look_at(pivot);
        } else if response.dragged_by(PointerButton::Middle) {
            let tangent = self.lens(response.rect).view.tangents.y;
            let cm_per_point =
                2.0 * tangent * self.pivot_distance_cm / f64::from(response.rect.height());
            self.pose.location += (axes.up * drag.y - axes.right * drag.x) * cm_per_point;
        } else if response.hovered() && scroll != 0.0 {
            let zoomed = self.pivot_distance_cm * (-scroll / SCROLL_POINTS_PER_E).exp();
            self.pivot_distance_cm = zoomed.clamp(MIN_PIVOT_DISTANCE_CM, MAX_PIVOT_DISTANCE_CM);
            self.look_at(pivot);
        }
    }

    fn look_at(&mut self, pivot: DVec3) {
        self.pose.location = pivot - self.pose.rotation.axes().forward * self.pivot_distance_cm;
    }

    fn turn(&mut self, drag: DVec2) {
        let Rotation { pitch, yaw, .. } = self.pose.rotation;
        let turn = drag * DEGREES_PER_POINT;
        self.pose.rotation = upright(pitch - turn.y, yaw + turn.x);
    }

    fn fly(&mut self, ctx: &egui::Context) {
        let axes = self.pose.rotation.axes();
        self.pose.location += ctx.input(|input| {
            let held =
                |more, less| f64::from(input.key_down(more)) - f64::from(input.key_down(less));
            let direction = axes.forward * held(Key::W, Key::S)
                + axes.right * held(Key::D, Key::A)
                + DVec3::Z * held(Key::E, Key::Q);
            let boost = if input.modifiers.shift { SHIFT_SPEED_FACTOR } else { 1.0 };
            direction * FLY_CM_PER_SEC * boost * f64::from(input.stable_dt.min(MAX_FLY_STEP_SECS))
        });
        ctx.request_repaint();
    }
}

fn upright(pitch: f64, yaw: f64) -> Rotation {
    Rotation::new(pitch.clamp(-MAX_PITCH_DEGREES, MAX_PITCH_DEGREES), yaw)
}
