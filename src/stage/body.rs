//! The shape of one character.

use glam::DVec3;

use crate::scene::{BodyType, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub radius: f64,
    pub height: f64,
    /// Depth, width and height of the box that the game frames.
    pub bounds: DVec3,
}

impl Body {
    pub fn capsule(radius: f64, height: f64) -> Self {
        let height = height.max(2.0 * radius);
        Self { radius, height, bounds: DVec3::new(2.0 * radius, 2.0 * radius, height) }
    }

    pub fn of_type(body_type: &BodyType) -> Self {
        let capsule = Self::capsule(body_type.radius, body_type.height);
        Self { bounds: body_type.bounds.unwrap_or(capsule.bounds), ..capsule }
    }

    /// The body of the type with this id, or the default body if there is none.
    pub fn with_id(scene: &Scene, id: i64) -> Self {
        scene.body_type(id).map_or_else(
            || Self::capsule(scene.formation.default_radius, scene.formation.default_height),
            Self::of_type,
        )
    }

    pub fn centre(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Z * (self.height / 2.0)
    }
}
