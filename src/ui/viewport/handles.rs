//! Handling the party in the free view: move it, turn it by its ring, and drag a radius.

use std::f64::consts::TAU;

use egui::{Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Stroke};
use glam::{DVec2, DVec3};

use super::pictures::{to_glam, within};
use crate::base::rotation::normalize_degrees;
use crate::scene::Scene;
use crate::ui::widgets::theme;
use crate::world::{Stage, StagedMember, View};

/// How near the pointer must be to a handle, in points.
const REACH: f32 = 8.0;
const RING_SEGMENTS: u32 = 72;
const SNAP_DEGREES: f64 = 15.0;

/// A view and where it is on the screen.
pub struct Lens {
    pub view: View,
    pub rect: Rect,
}

impl Lens {
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        self.view.project(point).map(|spot| within(self.rect, spot * DVec2::new(0.5, -0.5) + 0.5))
    }

    fn ray(&self, pointer: Pos2) -> (DVec3, DVec3) {
        let spot =
            to_glam((pointer - self.rect.center()) / self.rect.size()) * DVec2::new(2.0, -2.0);
        (self.view.pose.location, self.view.direction(spot))
    }

    /// The slot of the member under the pointer.
    pub fn pick(&self, stage: &Stage, pointer: Pos2) -> Option<usize> {
        let (start, direction) = self.ray(pointer);
        stage.pick(start, direction).map(|(slot, _)| slot)
    }

    /// Where the pointer is at height `z`. Near the horizon that is too far off to be meant.
    pub fn at_height(&self, pointer: Pos2, z: f64) -> Option<DVec2> {
        let (start, direction) = self.ray(pointer);
        let along = (z - start.z) / direction.z;
        (along > 0.0 && direction.z.abs() > 0.02).then(|| (start + direction * along).truncate())
    }
}

/// A handle, with what a drag of it needs from the moment it was taken.
#[derive(Clone, Copy)]
enum Grip {
    /// `shift` leads from the pointer to the origin's place on the screen.
    Move {
        shift: egui::Vec2,
        z: f64,
        clearance: Option<f64>,
    },
    Turn {
        yaw_less_bearing: f64,
    },
    Radius {
        body_type: i64,
        radius: f64,
        from: Pos2,
        points_per_cm: egui::Vec2,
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

    /// `selected` is a slot.
    pub fn interact(
        &mut self,
        response: &Response,
        lens: &Lens,
        stage: &Stage,
        selected: Option<usize>,
        scene: &mut Scene,
    ) {
        let (origin, modifiers) =
            response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers));
        let grip_at = |pointer| grip_at(pointer, lens, stage, selected).filter(|_| !modifiers.alt);
        if response.drag_started_by(PointerButton::Primary) {
            self.held = origin.and_then(grip_at);
        } else if !response.dragged() {
            self.held = None;
        }
        self.hovered = self
            .held
            .or_else(|| response.hover_pos().filter(|_| !response.dragged()).and_then(grip_at));
        if self.hovered.is_some() {
            response.ctx.set_cursor_icon(if self.is_held() {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            });
        }
        if let Some((grip, pointer)) = self.held.zip(response.interact_pointer_pos()) {
            drag(grip, pointer, modifiers.shift, lens, stage, scene);
        }
    }

    pub fn paint(&self, painter: &Painter, lens: &Lens, stage: &Stage, selected: Option<usize>) {
        if stage.slots.is_empty() {
            return;
        }
        let color = |hovered: bool| if hovered { Color32::WHITE } else { theme::ACCENT };
        let turning = matches!(self.hovered, Some(Grip::Turn { .. }));
        let stroke =
            Stroke::new(if turning { 3.0 } else { 1.5 }, color(turning).gamma_multiply(0.8));
        // The ring passes behind the members, not through them.
        for ends in ring(lens, stage).filter(|ends| lens.pick(stage, ends[0]).is_none()) {
            painter.line_segment(ends, stroke);
        }
        if let Some(centre) = lens.project(stage.site.origin) {
            painter.circle(
                centre,
                5.0,
                color(matches!(self.hovered, Some(Grip::Move { .. }))),
                (1.0, Color32::BLACK),
            );
        }
        if let Some([centre, edge]) =
            selected.and_then(|slot| radius_handle(lens, &stage.slots[slot]))
        {
            let color = color(matches!(self.hovered, Some(Grip::Radius { .. })));
            painter.line_segment([centre, edge], (1.5, color));
            let knob = Rect::from_center_size(edge, egui::Vec2::splat(10.0));
            painter.rect(knob, 1.0, color, (1.0, Color32::BLACK), egui::StrokeKind::Outside);
        }
    }
}

fn ring(lens: &Lens, stage: &Stage) -> impl Iterator<Item = [Pos2; 2]> {
    let origin = stage.site.origin;
    let reach = |slot: &StagedMember| (slot.feet - origin).truncate().length() + slot.body.radius;
    let radius = stage.slots.iter().map(reach).fold(0.0, f64::max) + 30.0;
    let point = move |step: u32| {
        lens.project(
            origin
                + DVec2::from_angle(TAU * f64::from(step) / f64::from(RING_SEGMENTS)).extend(0.0)
                    * radius,
        )
    };
    (0..RING_SEGMENTS).filter_map(move |step| Some([point(step)?, point(step + 1)?]))
}

/// The body's centre, and its edge on the picture's right.
fn radius_handle(lens: &Lens, slot: &StagedMember) -> Option<[Pos2; 2]> {
    let centre = slot.body.centre(slot.feet);
    Some([
        lens.project(centre)?,
        lens.project(centre + lens.view.pose.rotation.axes().right * slot.body.radius)?,
    ])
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
    let crate::world::Footing { feet, grounded } = stage.site.stand(spot);
    grounded.then_some(feet.z - stage.site.lift)
}

fn grip_at(pointer: Pos2, lens: &Lens, stage: &Stage, selected: Option<usize>) -> Option<Grip> {
    let formation = &stage.site;
    let centre = lens.project(formation.origin).filter(|_| !stage.slots.is_empty())?;
    if let Some(slot) = selected.map(|slot| &stage.slots[slot])
        && let Some([centre, edge]) =
            radius_handle(lens, slot).filter(|ends| ends[1].distance(pointer) <= REACH)
    {
        let (body_type, radius) = (slot.member.body_type, slot.body.radius);
        return Some(Grip::Radius {
            body_type,
            radius,
            from: pointer,
            points_per_cm: (edge - centre) / radius as f32,
        });
    }
    if centre.distance(pointer) <= REACH || lens.pick(stage, pointer).is_some() {
        let clearance =
            ground_under(stage, formation.origin).map(|ground| formation.origin.z - ground);
        return Some(Grip::Move { shift: centre - pointer, z: formation.origin.z, clearance });
    }
    ring(lens, stage).find(|&ends| distance_to_segment(pointer, ends) <= REACH)?;
    Some(Grip::Turn { yaw_less_bearing: formation.yaw - bearing(pointer, lens, formation.origin)? })
}

fn drag(
    grip: Grip,
    pointer: Pos2,
    snap: bool,
    lens: &Lens,
    stage: &Stage,
    scene: &mut Scene,
) -> Option<()> {
    let formation = &mut scene.formation;
    match grip {
        Grip::Move { shift, z, clearance } => {
            let spot = lens.at_height(pointer + shift, z)?.round().extend(formation.origin.z);
            let on_ground =
                ground_under(stage, spot).map(|ground| (ground + clearance.unwrap_or(0.0)).round());
            scene.move_base_to(spot.with_z(on_ground.unwrap_or(spot.z)));
        }
        Grip::Turn { yaw_less_bearing } => {
            let step = if snap { SNAP_DEGREES } else { 1.0 };
            let yaw = yaw_less_bearing + bearing(pointer, lens, stage.site.origin)?;
            formation.yaw = normalize_degrees((yaw / step).round() * step);
        }
        Grip::Radius { body_type, radius, from, points_per_cm } => {
            let grown = (pointer - from).dot(points_per_cm) / points_per_cm.length_sq().max(1e-9);
            let listed = scene.body_types.iter_mut().find(|listed| listed.id == body_type);
            *listed.map_or(&mut formation.default_radius, |listed| &mut listed.radius) =
                (radius + f64::from(grown)).round().clamp(1.0, 1e6);
        }
    }
    Some(())
}
