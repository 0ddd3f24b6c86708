//! One character's body: the shape that the rules use, and the appearance that is drawn.

use std::sync::Arc;

use glam::DVec3;

use super::collision_mesh::convex_hull;
use super::{BodySize, Bounds, CollisionMesh, DrawnMesh};
use crate::base::problem::Result;
use crate::base::rotation::Axes;
use crate::formats::triangles::Triangles;
use crate::scene::BodyType;

/// The centre of a face is this share of the way up its body, and its radius is this share of the height.
const FACE_HEIGHT: f64 = 0.85;
const FACE_RADIUS: f64 = 0.06;

/// A posed character that faces +X, with its feet at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Arc<ModelShape>,
    pub appearance: Arc<DrawnMesh>,
}

#[derive(Debug, PartialEq)]
pub struct ModelShape {
    pub mesh: CollisionMesh,
    /// The corners of the mesh's convex hull, which alone decide how far it reaches in a picture.
    pub hull: Vec<DVec3>,
}

impl Model {
    /// A model that looks just like its shape.
    pub fn new(triangles: Triangles) -> Result<Self> {
        let hull = convex_hull(&triangles);
        let mesh = CollisionMesh::new(triangles)?;
        let appearance = Arc::new(DrawnMesh::new(mesh.sorted_triangles()));
        Ok(Self { shape: Arc::new(ModelShape { mesh, hull }), appearance })
    }
}

/// What is cropped by a picture's edge, and what hides those behind it.
#[derive(Clone, Debug, PartialEq)]
pub enum BodyShape {
    Capsule,
    Model(Arc<ModelShape>),
}

/// What the renderer draws.
#[derive(Clone, Debug, PartialEq)]
pub enum BodyAppearance {
    Capsule,
    Mesh(Arc<DrawnMesh>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The capsule's radius. It spaces the line-up, also when the shape is a model.
    pub radius: f64,
    pub height: f64,
    /// The box that the game frames: forward, right and up from the feet.
    pub bounds: Bounds,
    /// The centre of the face, in the same axes.
    pub face: DVec3,
    pub shape: BodyShape,
    pub appearance: BodyAppearance,
}

impl Body {
    pub fn capsule(radius: f64, height: f64) -> Self {
        let diameter = 2.0 * radius;
        let height = height.max(diameter);
        Self {
            radius,
            height,
            bounds: Bounds::standing(DVec3::new(diameter, diameter, height)),
            face: DVec3::Z * (FACE_HEIGHT * height),
            shape: BodyShape::Capsule,
            appearance: BodyAppearance::Capsule,
        }
    }

    /// A model, where the type has one, also sets the height and the bounds.
    pub fn of_type(body_type: &BodyType, model: Option<&Model>) -> Self {
        let capsule = Self::capsule(body_type.radius, body_type.height);
        let Some(model) = model else {
            return Self {
                bounds: body_type.bounds.map_or(capsule.bounds, Bounds::standing),
                face: body_type.face.unwrap_or(capsule.face),
                ..capsule
            };
        };
        let bounds = model.shape.mesh.bounds();
        Self {
            radius: capsule.radius,
            height: bounds.max.z,
            bounds,
            face: body_type.face.unwrap_or(DVec3::Z * (FACE_HEIGHT * bounds.max.z)),
            shape: BodyShape::Model(model.shape.clone()),
            appearance: BodyAppearance::Mesh(model.appearance.clone()),
        }
    }

    pub fn size(&self) -> BodySize {
        BodySize { radius: self.radius, height: self.height }
    }

    pub fn face_radius(&self) -> f64 {
        FACE_RADIUS * self.height
    }

    /// The height of its lowest point above its feet. A model may reach below them.
    pub fn lowest(&self) -> f64 {
        match &self.shape {
            BodyShape::Capsule => 0.0,
            BodyShape::Model(model) => model.mesh.bounds().min.z,
        }
    }

    pub fn centre(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Z * (self.height / 2.0)
    }

    /// How far along a ray the body's surface is, in lengths of `direction`. `start` is measured
    /// from the feet.
    pub fn cast(&self, facing: &Axes, start: DVec3, direction: DVec3) -> Option<f64> {
        match &self.shape {
            BodyShape::Model(model) => model.mesh.cast(
                facing.local_from_world(start),
                facing.local_from_world(direction),
                f64::MAX,
            ),
            BodyShape::Capsule => self.cast_capsule(start, direction),
        }
    }

    /// Whether [`Self::cast`] would hit, for a body that lies wholly ahead of `start`. For a capsule
    /// this is several times as fast.
    #[inline]
    pub fn is_hit(&self, facing: &Axes, start: DVec3, direction: DVec3) -> bool {
        if let BodyShape::Model(_) = self.shape {
            return self.cast(facing, start, direction).is_some();
        }
        // The ray hits if it passes within a radius of the capsule's axis. Seen from above, the ray
        // comes nearest the axis at one height, and the axis comes nearest the ray there or at an end.
        let level = direction.truncate();
        let along = -start.truncate().dot(level) / level.length_squared();
        let z = (start.z + direction.z * along).max(self.radius).min(self.height - self.radius);
        let moment = (start - DVec3::Z * z).cross(direction);
        moment.length_squared() <= self.radius * self.radius * direction.length_squared()
    }

    fn cast_capsule(&self, start: DVec3, direction: DVec3) -> Option<f64> {
        // The nearer root of the quadratic. A miss makes it NaN, which the filter drops.
        let enter_sphere = |from_centre: DVec3, direction: DVec3| {
            let a = direction.length_squared();
            let half_b = from_centre.dot(direction);
            let c = from_centre.length_squared() - self.radius * self.radius;
            Some((-half_b - (half_b * half_b - a * c).sqrt()) / a).filter(|along| *along >= 0.0)
        };
        let (low, high) = (self.radius, self.height - self.radius);
        // Seen from above, the cylinder is a circle.
        let side = enter_sphere(start.with_z(0.0), direction.with_z(0.0))
            .filter(|along| (low..=high).contains(&(start.z + direction.z * along)));
        let ends = [low, high].map(|z| enter_sphere(start - DVec3::Z * z, direction));
        ends.into_iter().chain([side]).flatten().reduce(f64::min)
    }
}
