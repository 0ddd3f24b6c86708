//! A party that stands on its site, in the photo camera's axes. The fits and the crop checks work
//! on this, for one party and for a sweep alike.

use std::borrow::Cow;

use glam::{DVec2, DVec3};

use super::{Body, Bounds, Footing, NEAR_PLANE, Outline, PerMember, Position, Site, Span, arrange};
use crate::base::rotation::{Axes, Rotation};
use crate::scene::FormationSettings;

/// A body with its outline and its box worked out, for when it faces the way that its site does.
/// A sweep makes one for each body type, and uses it in every party.
#[derive(Clone, Debug)]
pub struct OutlinedBody {
    pub body: Body,
    outline: Outline,
    /// Along the world's axes, from the feet.
    bounds: Bounds,
}

impl OutlinedBody {
    pub fn new(body: Body, facing: &Axes, camera: &Axes) -> Self {
        Self {
            outline: Outline::new(&body, facing, camera),
            bounds: body.bounds.turned(facing),
            body,
        }
    }
}

/// A body in its slot.
#[derive(Clone, Debug)]
pub struct PlacedBody<'a> {
    pub rank: usize,
    pub footing: Footing,
    pub yaw: f64,
    /// It is borrowed unless the body has turned away from its site's facing.
    outlined: Cow<'a, OutlinedBody>,
    /// In view space, from the centre of the party's box.
    feet_in_view: DVec3,
}

pub struct FramedParty<'a> {
    /// In slot order.
    pub bodies: PerMember<PlacedBody<'a>>,
    /// The box around every member's bounds.
    pub bounds: Bounds,
    pub mean_radius: f64,
    /// The camera's.
    axes: Axes,
}

impl<'a> FramedParty<'a> {
    pub fn new(
        formation: &FormationSettings,
        site: &Site,
        camera: &Axes,
        ranked: &[&'a OutlinedBody],
    ) -> Self {
        let radii: PerMember<_> = ranked.iter().map(|outlined| outlined.body.radius).collect();
        Self::at_positions(&arrange(formation, &radii), site, camera, ranked)
    }

    pub fn at_positions(
        positions: &[Position],
        site: &Site,
        camera: &Axes,
        ranked: &[&'a OutlinedBody],
    ) -> Self {
        let place = |&Position { rank, right, back, turn }: &Position| {
            let yaw = site.yaw + turn;
            let outlined = if turn == 0.0 {
                Cow::Borrowed(ranked[rank])
            } else {
                let facing = Rotation::new(0.0, yaw).axes();
                Cow::Owned(OutlinedBody::new(ranked[rank].body.clone(), &facing, camera))
            };
            let footing =
                site.stand(site.origin + site.axes.right * right - site.axes.forward * back);
            PlacedBody { rank, footing, yaw, outlined, feet_in_view: DVec3::ZERO }
        };
        let mut bodies: PerMember<_> = positions.iter().map(place).collect();

        let boxes = bodies.iter().map(|placed| placed.outlined.bounds.moved(placed.footing.feet));
        let bounds = boxes.reduce(Bounds::union).unwrap_or(Bounds::at(site.origin));
        for placed in &mut bodies {
            placed.feet_in_view = camera.view_from_world(placed.footing.feet - bounds.centre());
        }
        let total_radius: f64 = ranked.iter().map(|outlined| outlined.body.radius).sum();
        Self {
            bodies,
            bounds,
            mean_radius: total_radius / ranked.len().max(1) as f64,
            axes: *camera,
        }
    }

    /// Each slot's outline and feet, in view space.
    fn outlines(&self) -> impl Iterator<Item = (&Outline, DVec3)> {
        self.bodies.iter().map(|placed| (&placed.outlined.outline, placed.feet_in_view))
    }

    /// Each slot's span, for a camera that stands at `eye`.
    pub fn spans(&self, eye: DVec3) -> impl Iterator<Item = Option<Span>> {
        let eye = self.in_view_space(eye);
        self.outlines().map(move |(outline, feet)| outline.span(feet - eye))
    }

    pub fn in_view_space(&self, point: DVec3) -> DVec3 {
        self.axes.view_from_world(point - self.bounds.centre())
    }

    /// [`Outline::push`] for the whole party.
    pub fn push(&self, axis: usize, tangent: f64) -> DVec2 {
        let pushes = self.outlines().map(|(outline, feet)| outline.push(feet, axis, tangent));
        pushes.fold(DVec2::NEG_INFINITY, DVec2::max)
    }

    /// How far behind the box's centre the camera must be for nobody to cross the near plane.
    pub fn near_plane_distance(&self) -> f64 {
        let nearest = self.outlines().map(|(outline, feet)| feet.z + outline.nearest);
        NEAR_PLANE - nearest.fold(f64::INFINITY, f64::min)
    }
}
