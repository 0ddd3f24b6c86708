//! A lined-up party in the photo camera's axes: what the fits and the crop checks work on.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::{Body, Bounds, NEAR_PLANE, Outline, PlacedBodies, Row, Span};
use crate::base::rotation::Axes;
use crate::scene::MAX_MEMBERS;

/// A body with its outline for one formation and camera.
#[derive(Clone, Debug)]
pub struct OutlinedBody {
    pub body: Body,
    outline: Outline,
}

impl OutlinedBody {
    pub fn new(body: Body, row: &Row, camera: &Axes) -> Self {
        Self { outline: Outline::new(&body, &row.axes, camera), body }
    }
}

pub struct FramedParty<'a> {
    pub figures: PlacedBodies<'a>,
    /// The box around every member's bounds, which turn with the formation.
    pub bounds: Bounds,
    pub mean_radius: f64,
    axes: Axes,
    /// Each slot's outline and feet, in view space from the box's centre.
    seen: SmallVec<[(&'a Outline, DVec3); MAX_MEMBERS]>,
}

impl<'a> FramedParty<'a> {
    pub fn new(row: &Row, camera: &Axes, ranked: &[&'a OutlinedBody]) -> Self {
        let bodies: SmallVec<[_; MAX_MEMBERS]> = ranked.iter().map(|actor| &actor.body).collect();
        let figures = row.line_up(&bodies);
        let boxes =
            figures.iter().map(|figure| figure.body.bounds.turned(&row.axes).moved(figure.feet));
        let bounds = boxes.reduce(Bounds::union).unwrap_or(Bounds::at(row.formation.origin));
        let seen = figures
            .iter()
            .map(|figure| {
                (
                    &ranked[figure.rank].outline,
                    camera.view_from_world(figure.feet - bounds.centre()),
                )
            })
            .collect();
        let mean_radius =
            bodies.iter().map(|body| body.radius).sum::<f64>() / bodies.len().max(1) as f64;
        Self { figures, bounds, mean_radius, axes: *camera, seen }
    }

    /// Each slot's span, for a camera that stands at `eye`.
    pub fn spans(&self, eye: DVec3) -> impl Iterator<Item = Option<Span>> {
        let eye = self.in_view_space(eye);
        self.seen.iter().map(move |(outline, feet)| outline.span(feet - eye))
    }

    pub fn in_view_space(&self, point: DVec3) -> DVec3 {
        self.axes.view_from_world(point - self.bounds.centre())
    }

    /// [`Outline::push`] for the whole party.
    pub fn push(&self, axis: usize, tangent: f64) -> DVec2 {
        let pushes = self.seen.iter().map(|(outline, feet)| outline.push(*feet, axis, tangent));
        pushes.fold(DVec2::NEG_INFINITY, DVec2::max)
    }

    /// How far behind the box's centre the camera must be for nobody to cross the near plane.
    pub fn near_plane_distance(&self) -> f64 {
        let nearest = self.seen.iter().map(|(outline, feet)| feet.z + outline.nearest);
        NEAR_PLANE - nearest.fold(f64::INFINITY, f64::min)
    }
}
