//! A party that stands on its site, in the photo camera's axes. The fits and the checks work on
//! this, for one party and for a sweep alike.

use std::borrow::Cow;

use glam::{DAffine3, DVec2, DVec3};

use super::outline::view_from_body;
use super::{Bounds, Footing, Outline, PerMember, Physique, Span};
use crate::NEAR_PLANE;
use crate::rotation::{Axes, Rotation};

/// A body with its outline and its box worked out, for when it faces one way. A sweep makes one
/// for each pose of each type of player, and uses it in every party.
#[derive(Clone, Debug)]
pub struct OutlinedBody<B> {
    pub body: B,
    facing: Axes,
    outline: Outline,
    /// They are worth making only for a body that stands in many parties.
    later_outlines: Vec<Outline>,
    outline_of_bounds: Option<Outline>,
    /// Along the world's axes, from the feet.
    bounds: Bounds,
}

impl<B: Physique> OutlinedBody<B> {
    pub fn new(body: B, facing: &Axes, camera: &Axes) -> Self {
        Self {
            outline: Outline::new(&body, facing, camera),
            outline_of_bounds: Outline::of_own_bounds(&body, facing, camera),
            bounds: body.bounds().turned(facing),
            later_outlines: Vec::new(),
            facing: *facing,
            body,
        }
    }

    /// The same, but slower to make and quicker to follow through its clip.
    pub fn for_many_parties(body: B, facing: &Axes, camera: &Axes) -> Self {
        Self {
            later_outlines: Outline::of_later_moments(&body, facing, camera),
            ..Self::new(body, facing, camera)
        }
    }
}

/// A body in its slot.
#[derive(Clone, Debug)]
pub struct PlacedBody<'a, B> {
    pub rank: usize,
    /// Its number in their [`super::Repertoire`].
    pub pose: usize,
    pub footing: Footing,
    pub yaw: f64,
    outlined: &'a OutlinedBody<B>,
    /// It is there only once the body has turned from the way that it was outlined for.
    turned: Option<Box<TurnedBody<'a>>>,
    /// In view space, from the centre of the party's box.
    feet_in_view: DVec3,
}

#[derive(Clone, Debug)]
struct TurnedBody<'a> {
    facing: Axes,
    outline: Cow<'a, Outline>,
    outline_of_bounds: Option<Outline>,
    bounds: Bounds,
}

impl<'a, B: Physique> PlacedBody<'a, B> {
    /// `yaw` is the way that the body was outlined for.
    pub fn new(rank: usize, outlined: &'a OutlinedBody<B>, footing: Footing, yaw: f64) -> Self {
        Self { rank, pose: 0, footing, yaw, outlined, turned: None, feet_in_view: DVec3::ZERO }
    }

    pub fn body(&self) -> &'a B {
        &self.outlined.body
    }

    pub fn facing(&self) -> &Axes {
        self.turned.as_ref().map_or(&self.outlined.facing, |turned| &turned.facing)
    }

    pub fn outline(&self) -> &Outline {
        self.turned.as_ref().map_or(&self.outlined.outline, |turned| &turned.outline)
    }

    fn outline_of_bounds(&self) -> Option<&Outline> {
        self.turned
            .as_ref()
            .map_or(&self.outlined.outline_of_bounds, |it| &it.outline_of_bounds)
            .as_ref()
    }

    /// Into the view space of a camera that stands at `eye`.
    pub fn view_from_body(&self, camera: &Axes, eye: DVec3) -> DAffine3 {
        let feet = camera.view_from_world(self.footing.feet - eye);
        DAffine3::from_mat3_translation(view_from_body(self.facing(), camera), feet)
    }

    /// The same for the points of its moments, which are not yet enlarged.
    pub fn view_from_shape(&self, camera: &Axes, eye: DVec3) -> DAffine3 {
        self.view_from_body(camera, eye) * DAffine3::from_scale(DVec3::splat(self.body().scale()))
    }

    /// The span of some of the body's points.
    pub fn span_of(&self, points: &[DVec3], camera: &Axes, eye: DVec3) -> Option<Span> {
        let view_from_body = self.view_from_body(camera, eye);
        Span::around(points.iter().map(|&point| view_from_body.transform_point3(point)))
    }

    fn bounds(&self) -> Bounds {
        self.turned
            .as_ref()
            .map_or(self.outlined.bounds, |turned| turned.bounds)
            .moved(self.footing.feet)
    }

    pub(super) fn turn_to(&mut self, yaw: f64, camera: &Axes) {
        let body = self.body();
        let facing = Rotation::new(0.0, yaw).axes();
        let outline = match body.hull_at(0) {
            None => Cow::Borrowed(&self.outlined.outline),
            Some(_) => Cow::Owned(Outline::for_brief_use(body, &facing, camera)),
        };
        self.yaw = yaw;
        let outline_of_bounds = Outline::of_own_bounds(body, &facing, camera);
        let bounds = body.bounds().turned(&facing);
        self.turned = Some(Box::new(TurnedBody { facing, outline, outline_of_bounds, bounds }));
    }
}

pub struct FramedParty<'a, B> {
    /// In slot order.
    pub bodies: PerMember<PlacedBody<'a, B>>,
    /// The box around every member's bounds.
    pub bounds: Bounds,
    pub mean_radius: f64,
    /// The camera's.
    pub axes: Axes,
}

impl<'a, B: Physique> FramedParty<'a, B> {
    pub(super) fn unmeasured(
        bodies: PerMember<PlacedBody<'a, B>>,
        origin: DVec3,
        camera: &Axes,
    ) -> Self {
        Self { bodies, bounds: Bounds::at(origin), mean_radius: 0.0, axes: *camera }
    }

    /// A party of nobody is at `origin`.
    pub fn of_bodies(bodies: PerMember<PlacedBody<'a, B>>, origin: DVec3, camera: &Axes) -> Self {
        let mut framed = Self::unmeasured(bodies, origin, camera);
        framed.measure();
        framed
    }

    /// Finds the party's size, and everyone's place in view space from the centre of its box.
    pub(super) fn measure(&mut self) {
        let total_radius: f64 = self.bodies.iter().map(|placed| placed.body().radius()).sum();
        self.mean_radius = total_radius / self.bodies.len().max(1) as f64;
        self.bounds =
            self.bodies.iter().map(PlacedBody::bounds).reduce(Bounds::union).unwrap_or(self.bounds);
        let centre = self.bounds.centre();
        for placed in &mut self.bodies {
            placed.feet_in_view = self.axes.view_from_world(placed.footing.feet - centre);
        }
    }

    /// Every outline that a fit must keep in the picture, with its feet in view space.
    fn outlines(&self) -> impl Iterator<Item = (&Outline, DVec3)> {
        let shapes = self.bodies.iter().map(|placed| (placed.outline(), placed.feet_in_view));
        let boxes =
            self.bodies.iter().filter_map(|it| Some((it.outline_of_bounds()?, it.feet_in_view)));
        shapes.chain(boxes)
    }

    /// Each slot's span, for a camera that stands at `eye`.
    pub fn spans(&self, eye: DVec3) -> impl Iterator<Item = Option<Span>> {
        let eye = self.in_view_space(eye);
        self.bodies.iter().map(move |placed| placed.outline().span(placed.feet_in_view - eye))
    }

    /// One slot's span at one of their moments.
    pub fn span_at(&self, slot: usize, moment: usize, eye: DVec3) -> Option<Span> {
        let placed = &self.bodies[slot];
        let outline = match moment.checked_sub(1) {
            None => Some(placed.outline()),
            Some(later) => {
                placed.outlined.later_outlines.get(later).filter(|_| placed.turned.is_none())
            }
        };
        if let Some(outline) = outline {
            return outline.span(placed.feet_in_view - self.in_view_space(eye));
        }
        let view_from_shape = placed.view_from_shape(&self.axes, eye);
        let hull = placed.body().hull_at(moment)?;
        Span::around(hull.iter().map(|&point| view_from_shape.transform_point3(point)))
    }

    /// A slot's span, widened to take in their own bounds. It has none if those cross the near plane.
    #[inline]
    pub fn span_with_bounds(&self, slot: usize, span: Span, eye: DVec3) -> Option<Span> {
        let placed = &self.bodies[slot];
        let Some(outline) = placed.outline_of_bounds() else { return Some(span) };
        Some(outline.span(placed.feet_in_view - self.in_view_space(eye))?.union(&span))
    }

    pub fn in_view_space(&self, point: DVec3) -> DVec3 {
        self.axes.view_from_world(point - self.bounds.centre())
    }

    /// [`Outline::push`] for the whole party.
    pub fn push(&self, axis: usize, opening: DVec2) -> DVec2 {
        let pushes = self.outlines().map(|(outline, feet)| outline.push(feet, axis, opening));
        pushes.fold(DVec2::NEG_INFINITY, DVec2::max)
    }

    /// How far behind the box's centre the camera must be for nobody to cross the near plane.
    pub fn near_plane_distance(&self) -> f64 {
        let nearest = self.outlines().map(|(outline, feet)| feet.z + outline.nearest);
        NEAR_PLANE - nearest.fold(f64::INFINITY, f64::min)
    }
}
