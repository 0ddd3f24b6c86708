//! Handling the party in the free view: move it, turn it by its ring, and drag a radius or one member.

use std::f64::consts::TAU;

use egui::{
    Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Vec2,
};
use glam::{DVec2, DVec3};

use super::lens::Lens;
use crate::base::rotation::normalize_degrees;
use crate::scene::FormationShape;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;
use crate::world::{Stage, StagedMember, place_by_hand};

/// How near the pointer must be to a handle, in points.
const GRAB_DISTANCE: f32 = 8.0;
const KNOB_RADIUS: f32 = 5.0;
const RING_SEGMENTS: u32 = 72;
/// The room between the outermost member and the ring.
const RING_MARGIN_CM: f64 = 30.0;
const SNAP_DEGREES: f64 = 15.0;
const MIN_RADIUS_CM: f64 = 1.0;
const MAX_RADIUS_CM: f64 = 1e6;
const MAX_PLACE_CM: f64 = 1e4;

/// A handle, with what a drag of it needs from the moment it was taken.
#[derive(Clone, Copy)]
enum Grip {
    Move {
        /// From the pointer to the origin's place on the screen.
        to_origin: Vec2,
        z: f64,
        /// How far the origin is above the ground, if there is any under it.
        clearance: Option<f64>,
    },
    Turn {
        yaw_less_bearing: f64,
    },
    /// One member, to a place of their own.
    Place {
        uid: i64,
        /// From the pointer to their feet on the screen.
        to_feet: Vec2,
        z: f64,
    },
    Radius {
        body_type: i64,
        radius: f64,
        from: Pos2,
        points_per_cm: Vec2,
    },
}

#[derive(Default)]
pub struct Handles {
    held: Option<Grip>,
    hovered: Option<Grip>,
}

impl Handles {
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn interact(&mut self, context: &mut PanelContext, response: &Response, lens: &Lens) {
        let stage = context.preview.stage();
        let modifiers = response.ctx.input(|input| input.modifiers);
        // With Alt a drag orbits, even over a handle.
        let grip_at = |pointer| {
            let on_member = grip_on_member(pointer, lens, context);
            on_member.or_else(|| grip_on_party(pointer, lens, stage)).filter(|_| !modifiers.alt)
        };
        if response.drag_started_by(PointerButton::Primary) {
            self.held = response.ctx.input(|input| input.pointer.press_origin()).and_then(grip_at);
        } else if !response.dragged() {
            self.held = None;
        }
        self.hovered =
            if response.dragged() { self.held } else { response.hover_pos().and_then(grip_at) };
        if self.hovered.is_some() {
            let icon = if self.is_held() { CursorIcon::Grabbing } else { CursorIcon::Grab };
            response.ctx.set_cursor_icon(icon);
        }
        if let Some((grip, pointer)) = self.held.zip(response.interact_pointer_pos()) {
            drag(grip, pointer, modifiers.shift, lens, context);
        }
    }

    /// `selected` is a slot.
    pub fn paint(&self, painter: &Painter, lens: &Lens, stage: &Stage, selected: Option<usize>) {
        if stage.slots.is_empty() {
            return;
        }
        let color = |hovered: bool| if hovered { Color32::WHITE } else { theme::ACCENT };
        let is_turning = matches!(self.hovered, Some(Grip::Turn { .. }));
        let stroke =
            Stroke::new(if is_turning { 3.0 } else { 1.5 }, color(is_turning).gamma_multiply(0.8));
        // The ring passes behind the members, not through them.
        for ends in ring(lens, stage).filter(|ends| lens.pick(stage, ends[0]).is_none()) {
            painter.line_segment(ends, stroke);
        }
        if let Some(centre) = lens.project(stage.site.origin) {
            let color = color(matches!(self.hovered, Some(Grip::Move { .. })));
            painter.circle(centre, KNOB_RADIUS, color, (1.0, Color32::BLACK));
        }
        if let Some(feet) = selected.and_then(|slot| lens.project(stage.slots[slot].feet)) {
            let color = color(matches!(self.hovered, Some(Grip::Place { .. })));
            theme::diamond(painter, feet, color);
        }
        if let Some([centre, edge]) =
            selected.and_then(|slot| radius_handle(lens, &stage.slots[slot]))
        {
            let color = color(matches!(self.hovered, Some(Grip::Radius { .. })));
            painter.line_segment([centre, edge], (1.5, color));
            let knob = Rect::from_center_size(edge, Vec2::splat(2.0 * KNOB_RADIUS));
            painter.rect(knob, 1.0, color, (1.0, Color32::BLACK), StrokeKind::Outside);
        }
    }
}

/// The segments of the ring around the party.
fn ring(lens: &Lens, stage: &Stage) -> impl Iterator<Item = [Pos2; 2]> {
    let origin = stage.site.origin;
    let extent = |slot: &StagedMember| (slot.feet - origin).truncate().length() + slot.body.radius;
    let radius = stage.slots.iter().map(extent).fold(0.0, f64::max) + RING_MARGIN_CM;
    let point = move |step: u32| {
        let direction = DVec2::from_angle(TAU * f64::from(step) / f64::from(RING_SEGMENTS));
        lens.project(origin + direction.extend(0.0) * radius)
    };
    (0..RING_SEGMENTS).filter_map(move |step| Some([point(step)?, point(step + 1)?]))
}

/// The body's centre, and its edge on the picture's right.
fn radius_handle(lens: &Lens, slot: &StagedMember) -> Option<[Pos2; 2]> {
    let centre = slot.body.centre(slot.feet);
    let edge = centre + lens.view.pose.rotation.axes().right * slot.body.radius;
    Some([lens.project(centre)?, lens.project(edge)?])
}

fn distance_to_segment(point: Pos2, [a, b]: [Pos2; 2]) -> f32 {
    let along = ((point - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0);
    point.distance(a.lerp(b, along))
}

/// Which way the pointer lies from the origin, in degrees.
fn bearing(pointer: Pos2, lens: &Lens, origin: DVec3) -> Option<f64> {
    Some((lens.at_height(pointer, origin.z)? - origin.truncate()).to_angle().to_degrees())
}

/// The ground's height under a spot, by the same ray that members stand by.
fn ground_under(stage: &Stage, spot: DVec3) -> Option<f64> {
    let footing = stage.site.stand(spot);
    footing.grounded.then_some(footing.feet.z - stage.site.lift)
}

/// The selected member's radius, or a member's place. A formation made by hand lets anyone be
/// taken by their body, and any other only the selected one, by their feet.
fn grip_on_member(pointer: Pos2, lens: &Lens, context: &PanelContext) -> Option<Grip> {
    let stage = context.preview.stage();
    let is_by_hand = context.scene.formation.shape == FormationShape::Custom;
    let selected = context.selection.slots(context.project).next().map(|slot| &stage.slots[slot]);
    if let Some(slot) = selected
        && let Some([centre, edge]) = radius_handle(lens, slot)
        && edge.distance(pointer) <= GRAB_DISTANCE
    {
        return Some(Grip::Radius {
            body_type: slot.member.body_type,
            radius: slot.body.radius,
            from: pointer,
            points_per_cm: (edge - centre) / slot.body.radius as f32,
        });
    }
    let is_near =
        |point| lens.project(point).is_some_and(|at| at.distance(pointer) <= GRAB_DISTANCE);
    let by_body = lens.pick(stage, pointer).filter(|_| is_by_hand && !is_near(stage.site.origin));
    let slot =
        selected.filter(|slot| is_near(slot.feet)).or(by_body.map(|slot| &stage.slots[slot]))?;
    Some(Grip::Place {
        uid: slot.member.uid,
        to_feet: lens.project(slot.feet)? - pointer,
        z: slot.feet.z,
    })
}

fn grip_on_party(pointer: Pos2, lens: &Lens, stage: &Stage) -> Option<Grip> {
    let origin = stage.site.origin;
    let origin_on_screen = lens.project(origin).filter(|_| !stage.slots.is_empty())?;
    if origin_on_screen.distance(pointer) <= GRAB_DISTANCE || lens.pick(stage, pointer).is_some() {
        let clearance = ground_under(stage, origin).map(|ground| origin.z - ground);
        return Some(Grip::Move { to_origin: origin_on_screen - pointer, z: origin.z, clearance });
    }
    ring(lens, stage).find(|&ends| distance_to_segment(pointer, ends) <= GRAB_DISTANCE)?;
    Some(Grip::Turn { yaw_less_bearing: stage.site.yaw - bearing(pointer, lens, origin)? })
}

fn drag(grip: Grip, pointer: Pos2, snaps: bool, lens: &Lens, context: &mut PanelContext) {
    let stage = context.preview.stage();
    match grip {
        Grip::Move { to_origin, z, clearance } => {
            let Some(spot) = lens.at_height(pointer + to_origin, z) else { return };
            let mut spot = spot.round().extend(stage.site.origin.z);
            if let Some(ground) = ground_under(stage, spot) {
                spot.z = (ground + clearance.unwrap_or(0.0)).round();
            }
            context.dungeon().move_to(spot, stage.site.yaw);
        }
        Grip::Turn { yaw_less_bearing } => {
            let Some(bearing) = bearing(pointer, lens, stage.site.origin) else { return };
            let step = if snaps { SNAP_DEGREES } else { 1.0 };
            let steps = ((yaw_less_bearing + bearing) / step).round();
            context.dungeon().spot.yaw = normalize_degrees(steps * step);
        }
        Grip::Place { uid, to_feet, z } => {
            let Some(spot) = lens.at_height(pointer + to_feet, z) else { return };
            let Some(slot) = stage.slots.iter().position(|slot| slot.member.uid == uid) else {
                return;
            };
            let from_base = stage.site.axes.local_from_world(spot.extend(z) - stage.site.origin);
            let from_base = from_base.clamp_length_max(MAX_PLACE_CM).round();
            let mut positions = stage.positions.clone();
            positions[slot].right = from_base.y;
            positions[slot].back = -from_base.x;
            place_by_hand(&mut context.scene.formation, &positions);
        }
        Grip::Radius { body_type, radius, from, points_per_cm } => {
            let grown_cm =
                (pointer - from).dot(points_per_cm) / points_per_cm.length_sq().max(1e-9);
            let radius = (radius + f64::from(grown_cm)).round().clamp(MIN_RADIUS_CM, MAX_RADIUS_CM);
            match context.scene.body_types.iter_mut().find(|listed| listed.id == body_type) {
                Some(listed) => listed.radius = Some(radius),
                None => context.scene.formation.default_radius = radius,
            }
        }
    }
}
