//! The shape of one character: a capsule, or a model.

use std::sync::Arc;

use glam::DVec3;

use super::{Bounds, LoadedGeometry, Mesh};
use crate::base::problem::Result;
use crate::base::rotation::Axes;
use crate::formats::triangles::Triangles;
use crate::scene::Scene;

/// A posed character that faces +X, with its feet at the origin.
#[derive(Debug, PartialEq)]
pub struct Model {
    pub mesh: Arc<Mesh>,
    /// The corners of its convex hull.
    pub hull: Vec<DVec3>,
}

impl Model {
    pub fn new(triangles: Triangles) -> Result<Self> {
        Ok(Self {
            hull: super::mesh::convex_hull(&triangles),
            mesh: Arc::new(Mesh::new(triangles)?),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Spaces the row, also when there is a model.
    pub radius: f64,
    pub height: f64,
    /// The box that the game frames: forward, right and up from the feet.
    pub bounds: Bounds,
    pub model: Option<Arc<Model>>,
}

impl Body {
    pub fn capsule(radius: f64, height: f64) -> Self {
        let height = height.max(2.0 * radius);
        let bounds = Bounds::standing(DVec3::new(2.0 * radius, 2.0 * radius, height));
        Self { radius, height, bounds, model: None }
    }

    /// The body of the type with this id, or the default body if there is none.
    pub fn with_id(scene: &Scene, shapes: &LoadedGeometry, id: i64) -> Self {
        let Some(body_type) = scene.body_type(id) else {
            return Self::capsule(scene.formation.default_radius, scene.formation.default_height);
        };
        let capsule = Self::capsule(body_type.radius, body_type.height);
        match shapes.models.get(&id) {
            Some(model) => {
                let bounds = model.mesh.bounds();
                Self { height: bounds.max.z, bounds, model: Some(model.clone()), ..capsule }
            }
            None => Self {
                bounds: body_type.bounds.map_or(capsule.bounds, Bounds::standing),
                ..capsule
            },
        }
    }

    pub fn centre(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Z * (self.height / 2.0)
    }

    /// How many times `direction` the body's surface is from `start`, which is taken from the feet.
    pub fn cast(&self, facing: &Axes, start: DVec3, direction: DVec3) -> Option<f64> {
        match &self.model {
            Some(model) => model.mesh.cast(
                facing.local_from_world(start),
                facing.local_from_world(direction),
                f64::MAX,
            ),
            None => self.cast_capsule(start, direction),
        }
    }

    fn cast_capsule(&self, start: DVec3, direction: DVec3) -> Option<f64> {
        let enter = |from_centre: DVec3, direction: DVec3| {
            let (a, b) = (direction.length_squared(), from_centre.dot(direction));
            let c = from_centre.length_squared() - self.radius * self.radius;
            Some((-b - (b * b - a * c).sqrt()) / a).filter(|along| *along >= 0.0)
        };
        let (low, high) = (self.radius, self.height - self.radius);
        let side = enter(start.with_z(0.0), direction.with_z(0.0))
            .filter(|along| (low..=high).contains(&(start.z + direction.z * along)));
        let ends = [low, high].map(|z| enter(start - DVec3::Z * z, direction));
        ends.into_iter().chain([side]).flatten().reduce(f64::min)
    }
}
