//! The free camera, flown as in Unreal's viewport.

use egui::{Key, PointerButton, Response};
use glam::{DVec2, DVec3};

use super::pictures::to_glam;
use crate::base::rotation::Rotation;
use crate::frame::{overview, overview_tangents};
use crate::world::{Pose, Stage, View};

const DEGREES_PER_POINT: f64 = 0.25;
const FLY_CM_PER_SEC: f64 = 700.0;

pub struct FreeCamera {
    pose: Pose,
    /// How far ahead the point is that the camera orbits and zooms toward.
    pivot_distance: f64,
}

impl FreeCamera {
    pub fn overview(stage: &Stage) -> Self {
        let (view, target) = overview(stage, 1.0);
        Self { pose: view.pose, pivot_distance: view.pose.location.distance(target) }
    }

    pub fn view(&self, aspect: f64) -> View {
        View { pose: self.pose, tangents: overview_tangents(aspect) }
    }

    /// Stands where another camera does, but level.
    pub fn take_pose(&mut self, pose: Pose) {
        let rotation = Rotation::new(pose.rotation.pitch.clamp(-89.0, 89.0), pose.rotation.yaw);
        *self = Self { pose: Pose { rotation, ..pose }, pivot_distance: 400.0 };
    }

    /// Looks down on what another camera looks at.
    pub fn overlook(&mut self, other: Pose) {
        let pivot = other.location + other.rotation.axes().forward * 700.0;
        self.pose.rotation = Rotation::new(-32.0, other.rotation.yaw + 20.0);
        self.pivot_distance = 1100.0;
        self.look_at(pivot);
    }

    /// Keeps the direction, and moves until a sphere fills much of the picture.
    pub fn frame(&mut self, centre: DVec3, radius: f64) {
        self.pivot_distance = 1.6 * radius / overview_tangents(1.5).y;
        self.look_at(centre);
    }

    /// `may_orbit` is false while a left drag holds a handle.
    pub fn navigate(&mut self, response: &Response, may_orbit: bool) {
        let drag = to_glam(response.drag_delta());
        let axes = self.pose.rotation.axes();
        let pivot = self.pose.location + axes.forward * self.pivot_distance;
        let (flying, scroll) = response.ctx.input(|input| {
            (input.pointer.secondary_down(), f64::from(input.smooth_scroll_delta.y))
        });

        if flying && response.is_pointer_button_down_on() {
            self.turn(drag);
            self.fly(&response.ctx);
        } else if response.dragged_by(PointerButton::Primary) && may_orbit {
            self.turn(drag);
            self.look_at(pivot);
        } else if response.dragged_by(PointerButton::Middle) {
            let tangent = self.view(response.rect.aspect_ratio().into()).tangents.y;
            let cm_per_point =
                2.0 * tangent * self.pivot_distance / f64::from(response.rect.height());
            self.pose.location += (axes.up * drag.y - axes.right * drag.x) * cm_per_point;
        } else if response.hovered() && scroll != 0.0 {
            self.pivot_distance = (self.pivot_distance * (-scroll / 400.0).exp()).clamp(30.0, 1e7);
            self.look_at(pivot);
        }
    }

    fn look_at(&mut self, pivot: DVec3) {
        self.pose.location = pivot - self.pose.rotation.axes().forward * self.pivot_distance;
    }

    fn turn(&mut self, drag: DVec2) {
        let Rotation { pitch, yaw, .. } = self.pose.rotation;
        let turn = drag * DEGREES_PER_POINT;
        self.pose.rotation = Rotation::new((pitch - turn.y).clamp(-89.0, 89.0), yaw + turn.x);
    }

    fn fly(&mut self, ctx: &egui::Context) {
        let axes = self.pose.rotation.axes();
        self.pose.location += ctx.input(|input| {
            let held =
                |more, less| f64::from(input.key_down(more)) - f64::from(input.key_down(less));
            let direction = axes.forward * held(Key::W, Key::S)
                + axes.right * held(Key::D, Key::A)
                + DVec3::Z * held(Key::E, Key::Q);
            let boost = if input.modifiers.shift { 4.0 } else { 1.0 };
            direction * FLY_CM_PER_SEC * boost * f64::from(input.stable_dt.min(0.25))
        });
        ctx.request_repaint();
    }
}
