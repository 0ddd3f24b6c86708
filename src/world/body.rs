//! One character's body, which is a capsule unless it has a model.

use glam::DVec3;

use super::{Bounds, Figure, FigureShape, Model, PosedShape};
use crate::base::rotation::Axes;
use crate::scene::BodyPart;

/// The centre of a face is this share of the way up its body, and its radius is this share of the height.
const FACE_HEIGHT: f64 = 0.85;
const FACE_RADIUS: f64 = 0.06;

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The capsule's radius. It spaces the line-up, also when the shape is a model.
    pub radius: f64,
    pub height: f64,
    /// The box that the game frames: forward, right and up from the feet.
    pub bounds: Bounds,
    /// Whether that box was given, and so stands for things that the shape lacks. It then counts as
    /// a part of the body wherever the picture's edges matter.
    pub has_own_bounds: bool,
    /// The centre of the face, in the same axes.
    pub face: DVec3,
    pub is_flying: bool,
    /// The rules judge its shapes, and the renderer draws its figure.
    pub model: Option<Model>,
}

impl Body {
    pub fn capsule(radius: f64, height: f64) -> Self {
        let bounds = Bounds::of_capsule(radius, height);
        let height = bounds.max.z;
        Self {
            radius,
            height,
            bounds,
            has_own_bounds: false,
            face: DVec3::Z * (FACE_HEIGHT * height),
            is_flying: false,
            model: None,
        }
    }

    /// The model sets all but the radius.
    pub fn of_model(radius: f64, model: &Model) -> Self {
        let bounds = model.in_photo.moments[0].bounds.scaled(model.scale);
        let height = bounds.max.z;
        let face = model
            .in_photo
            .head
            .map_or(DVec3::Z * (FACE_HEIGHT * height), |it| it.centre * model.scale);
        Self { bounds, height, face, model: Some(model.clone()), ..Self::capsule(radius, height) }
    }

    /// With bounds of this depth, width and height, if there are any.
    pub fn with_bounds(self, size: Option<DVec3>) -> Self {
        let Some(size) = size else { return self };
        Self { bounds: Bounds::standing(size), has_own_bounds: true, ..self }
    }

    /// A capsule widens with its radius, and a model only takes more room in the row.
    pub fn with_radius(&self, radius: f64) -> Self {
        if self.model.is_some() {
            return Self { radius, ..self.clone() };
        }
        let Self { height, bounds, .. } = Self::capsule(radius, self.height);
        Self {
            radius,
            height,
            bounds: if self.has_own_bounds { self.bounds } else { bounds },
            ..self.clone()
        }
    }

    /// A capsule has none.
    #[inline]
    pub fn figure_shape(&self) -> Option<&FigureShape> {
        Some(&self.model.as_ref()?.in_photo)
    }

    pub fn figure(&self) -> Option<&Figure> {
        Some(&self.model.as_ref()?.figure)
    }

    /// What its shape and its moments are enlarged by.
    #[inline]
    pub fn scale(&self) -> f64 {
        self.model.as_ref().map_or(1.0, |model| model.scale)
    }

    /// The box around all that its real shape does while the clip plays.
    #[inline]
    pub fn swept_bounds(&self) -> Bounds {
        let of_capsule = || Bounds::standing(DVec3::splat(2.0 * self.radius).with_z(self.height));
        self.figure_shape().map_or_else(of_capsule, |shape| shape.bounds.scaled(self.scale()))
    }

    /// Seen from above, its real shape never gets further than this from its feet.
    pub fn reach(&self) -> f64 {
        let Bounds { min, max } = self.swept_bounds();
        if self.model.is_some() { max.max(-min).truncate().length() } else { self.radius }
    }

    #[inline]
    pub fn face_at(&self, moment: usize) -> DVec3 {
        let moved = |posed: &PosedShape| {
            let motion = &posed.carriage.head_motion;
            motion.matrix3 * self.face + motion.translation * self.scale()
        };
        self.posed(moment).map_or(self.face, moved)
    }

    /// The way that the face points, in the body's own axes.
    pub fn gaze_at(&self, moment: usize) -> DVec3 {
        self.posed(moment).map_or(DVec3::X, |posed| posed.carriage.gaze)
    }

    /// The corners of the hull that the camera is fitted to. A capsule has none.
    pub fn hull(&self) -> impl Iterator<Item = DVec3> {
        self.posed(0).into_iter().flat_map(|posed| &posed.hull).map(|corner| corner * self.scale())
    }

    /// The box that a close-up of this part must show, in the body's own axes.
    pub fn bounds_of(&self, part: BodyPart, moment: usize) -> Bounds {
        /// A bust reaches this many of the head's radii below the face, but not below the hips.
        const BUST_RADII: f64 = 2.6;
        const HIP_HEIGHT: f64 = 0.4;
        const SHOULDER_RADII: f64 = 0.8;
        let measured =
            self.figure_shape().and_then(|shape| shape.head).map(|head| head.radius * self.scale());
        let radius = measured.unwrap_or((1.0 - FACE_HEIGHT) * self.height).max(self.face_radius());
        let face = self.face_at(moment);
        let half_size = DVec3::new(radius / 2.0, radius, radius);
        let head = Bounds { min: face - half_size, max: face + half_size };
        match part {
            BodyPart::Face => head,
            BodyPart::Bust => {
                let chest = face
                    .with_z((face.z - BUST_RADII * radius).max(HIP_HEIGHT * face.z / FACE_HEIGHT));
                let to_shoulder = DVec3::Y * SHOULDER_RADII * self.radius;
                head.union(Bounds { min: chest - to_shoulder, max: chest + to_shoulder })
            }
            BodyPart::Whole => {
                self.posed(moment).map_or(self.bounds, |posed| posed.bounds.scaled(self.scale()))
            }
        }
    }

    pub fn face_radius(&self) -> f64 {
        FACE_RADIUS * self.height
    }

    pub fn centre(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Z * (self.height / 2.0)
    }

    /// How far along a ray the body's surface is at one of its moments, in lengths of `direction`.
    /// `start` is measured from the feet.
    pub fn cast(
        &self,
        moment: usize,
        facing: &Axes,
        start: DVec3,
        direction: DVec3,
        limit: f64,
    ) -> Option<f64> {
        let Some(posed) = self.posed(moment) else {
            return self.cast_capsule(start, direction).filter(|&along| along <= limit);
        };
        let [start, direction] =
            [start, direction].map(|it| facing.local_from_world(it) / self.scale());
        posed.mesh.cast_sight(start, direction, limit)
    }

    /// Whether a ray hits the capsule, which lies wholly ahead of `start`. It is several times as fast
    /// as [`Self::cast`].
    #[inline]
    pub fn is_capsule_hit(&self, start: DVec3, direction: DVec3) -> bool {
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
