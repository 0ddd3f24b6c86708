//! Where a body reaches too far into another body, or into the level.
//!
//! A game's meshes are not closed, and a blade or a wall may have no thickness, so there is no inside
//! to measure a depth in. The depth is instead how far a body must move to come free: a clash is a
//! crossing of two surfaces that no step of that length undoes. For a capsule, this comes to
//! touching a capsule that is thinner by the step.

use std::sync::LazyLock;

use glam::{DAffine3, DMat3, DVec3};
use parry3d_f64::math::Pose;
use parry3d_f64::query::PointQuery;
use parry3d_f64::query::details::intersection_test_support_map_support_map as intersects;
use parry3d_f64::shape::{Capsule, Triangle};

use super::collision_mesh::{from_parry, to_parry};
use super::{Body, Bounds, CollisionMesh, Ground, Region};
use crate::base::rotation::{Axes, Rotation};

/// Models are symmetrical, and two faces in one plane would cross or not by rounding alone.
const NUDGE: DVec3 = DVec3::new(0.001_414, 0.001_732, 0.002_236);

/// Toward the faces and the corners of a cube. One of them is within 36° of any way, so a depth is
/// overstated by at most a quarter.
static WAYS: LazyLock<Vec<DVec3>> = LazyLock::new(|| {
    let corners = Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE }.corners().map(DVec3::normalize);
    DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(corners).collect()
});

/// Where another body stands, as one body faces.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'a> {
    pub body: &'a Body,
    /// From feet to feet.
    pub offset: DVec3,
    /// In degrees.
    pub turn: f64,
}

impl Neighbour<'_> {
    pub fn own_from_theirs(&self) -> DAffine3 {
        let Axes { forward, right, up } = Rotation::new(0.0, self.turn).axes();
        DAffine3::from_mat3_translation(DMat3::from_cols(forward, right, up), self.offset)
    }
}

/// Each answer is a point of the clash, in the body's own axes. `secs` is the time into the photo.
impl Body {
    pub fn clash_with(&self, other: &Neighbour, secs: f64, depth: f64) -> Option<DVec3> {
        let own_from_theirs = other.own_from_theirs();
        match (self.mesh_at(secs), other.body.mesh_at(secs)) {
            (None, None) => self.clash_of_capsules(other, depth),
            (None, Some(theirs)) => {
                let own_from_mesh = own_from_theirs * scaling(other.body.scale());
                let around = self.swept_bounds().transformed(&own_from_mesh.inverse());
                let near = theirs.triangles_near(|bounds| bounds.overlaps(&around));
                self.clash_of_capsule(
                    near.map(|it| it.map(|corner| own_from_mesh.transform_point3(corner))),
                    depth,
                )
            }
            (Some(_), None) => {
                let offset = own_from_theirs.inverse().translation;
                let point = other.body.clash_with(
                    &Neighbour { body: self, offset, turn: -other.turn },
                    secs,
                    depth,
                )?;
                Some(own_from_theirs.transform_point3(point))
            }
            (Some(own), Some(theirs)) => {
                let crossing = |step: DVec3| {
                    let moved = DAffine3::from_translation(-step) * own_from_theirs;
                    let placing =
                        scaling(self.scale().recip()) * moved * scaling(other.body.scale());
                    own.crossing_with(theirs, &placing)
                };
                let apart = -other.offset.with_z(0.0).normalize_or_zero();
                Some(lasting(crossing, apart * depth, depth)? * self.scale())
            }
        }
    }

    /// `level` is what [`Self::level_within_reach`] has found.
    pub fn clash_with_level(&self, level: &[[DVec3; 3]], secs: f64, depth: f64) -> Option<DVec3> {
        let Some(mesh) = self.mesh_at(secs) else {
            return self.clash_of_capsule(level.iter().copied(), depth);
        };
        let crossing = |step: DVec3| {
            let mut moved = level.iter().map(|it| it.map(|corner| (corner - step) / self.scale()));
            moved.find_map(|triangle| mesh.crossing_of(triangle))
        };
        Some(lasting(crossing, DVec3::ZERO, depth)? * self.scale())
    }

    /// The pieces of the level that its pose may come to, in its own axes. Whatever only its lowest
    /// `spared` cm could reach far enough into is left out.
    pub fn level_within_reach(
        &self,
        ground: &Ground,
        (feet, facing): (DVec3, &Axes),
        spared: f64,
        depth: f64,
    ) -> Vec<[DVec3; 3]> {
        let Bounds { min, max } = self.swept_bounds();
        let room = if self.model.is_some() { depth } else { 0.0 };
        let around = Bounds { min: (min - room).with_z(min.z + spared + depth), max: max + room };
        let mut pieces = Vec::new();
        for polygon in ground.pieces_in(&Region::of_box(feet, facing, around)) {
            let corner = |index: usize| facing.local_from_world(polygon[index]);
            pieces.extend((2..polygon.len()).map(|last| [0, last - 1, last].map(corner)));
        }
        pieces
    }

    fn mesh_at(&self, secs: f64) -> Option<&CollisionMesh> {
        self.posed(self.moment_at(secs)).map(|posed| &posed.mesh)
    }

    fn clash_of_capsules(&self, other: &Neighbour, depth: f64) -> Option<DVec3> {
        let ends = |body: &Body| [body.radius, body.height - body.radius];
        let ([low, high], [their_low, their_high]) =
            (ends(self), ends(other.body).map(|z| z + other.offset.z));
        let on_axis = DVec3::Z * their_low.min(high).max(low);
        let across = other.offset.with_z(on_axis.z.min(their_high).max(their_low)) - on_axis;
        let reach = self.radius + other.body.radius;
        (reach - across.length() > depth).then(|| on_axis + across * (self.radius / reach))
    }

    fn clash_of_capsule(
        &self,
        triangles: impl Iterator<Item = [DVec3; 3]>,
        depth: f64,
    ) -> Option<DVec3> {
        let [low, high] = [self.radius, self.height - self.radius].map(|z| to_parry(DVec3::Z * z));
        let core = Capsule::new(low, high, (self.radius - depth).max(0.0));
        let mut triangles = triangles.map(|corners| Triangle::from(corners.map(to_parry)));
        let touched = triangles.find(|triangle| intersects(&Pose::IDENTITY, &core, triangle))?;
        let on_axis = core.segment.project_local_point(touched.center(), true).point;
        Some(from_parry(touched.project_local_point(on_axis, true).point))
    }
}

fn scaling(factor: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::splat(factor))
}

/// A crossing that no step undoes. `crossing` finds one after the body has taken a step, and
/// `likeliest` is the step to try first.
fn lasting(
    crossing: impl Fn(DVec3) -> Option<DVec3>,
    likeliest: DVec3,
    depth: f64,
) -> Option<DVec3> {
    let after = |step: DVec3| crossing(step + NUDGE);
    after(likeliest)?;
    after(DVec3::ZERO).filter(|_| WAYS.iter().all(|way| after(way * depth).is_some()))
}
