//! What the party stands on.

use glam::{DVec2, DVec3};

use super::{Bounds, Level, Polygon, Region, dungeon};
use crate::base::shared::Shared;
use crate::formats::gltf::ModelFile;
use crate::scene::{GroundKind, GroundSettings};

/// What it takes to stand somewhere.
const HEADROOM_CM: f64 = 150.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    /// An endless plane. `z` is its height at X = Y = 0.
    Plane {
        z: f64,
        slope: DVec2,
    },
    Level {
        level: Level,
        origin: DVec3,
        torches: &'static [DVec3],
    },
}

impl Ground {
    pub fn new(settings: &GroundSettings, loaded: Option<&Level>) -> Self {
        let origin = settings.location.extend(settings.z);
        match (settings.kind, loaded) {
            (GroundKind::Dungeon, _) => {
                Self::Level { level: dungeon::level(), origin, torches: &dungeon::TORCHES }
            }
            (GroundKind::Heightmap | GroundKind::Mesh, Some(level)) => {
                Self::Level { level: level.clone(), origin, torches: &[] }
            }
            _ => Self::Plane { z: settings.z, slope: settings.slope },
        }
    }

    /// Whether a point is inside the level's solids or under its surface.
    pub fn buries(&self, point: DVec3) -> bool {
        match self {
            Self::Plane { .. } => {
                self.cast(point, DVec3::Z, f64::MAX).is_some_and(|depth| depth > 0.0)
            }
            Self::Level { level, origin, .. } => level.solid.buries(point - origin),
        }
    }

    /// If this says no, no ray inside the region meets the ground.
    pub fn may_reach_into(&self, region: &Region) -> bool {
        match self {
            Self::Plane { z, slope } => *slope != DVec2::ZERO || region.floor <= *z,
            Self::Level { level, origin, .. } => level
                .visible()
                .any(|mesh| mesh.pieces_in(region.seen_from(*origin)).next().is_some()),
        }
    }

    /// Each flat piece of all that is seen inside a region, measured from the region's origin.
    pub fn pieces_in(&self, region: &Region) -> impl Iterator<Item = Polygon> {
        /// A triangle of this size stands for the endless plane.
        const FAR_CM: f64 = 1e7;
        let (plane, level) = match self {
            Self::Plane { z, slope } => {
                let corner = |way: DVec2| region.origin.truncate() + way * FAR_CM;
                let triangle = || {
                    [DVec2::X, DVec2::Y, DVec2::NEG_ONE]
                        .map(corner)
                        .map(|it| it.extend(z + slope.dot(it)))
                };
                (self.may_reach_into(region).then(|| region.part_of(triangle())), None)
            }
            Self::Level { level, origin, .. } => (None, Some((level, *origin))),
        };
        let of_level = level.into_iter().flat_map(move |(level, origin)| {
            level.visible().flat_map(move |mesh| mesh.pieces_in(region.seen_from(origin)))
        });
        plane.into_iter().filter(|it| !it.is_empty()).chain(of_level)
    }

    /// A spot on a level's surface to start from: its middle, or else the middle of a triangle.
    pub fn landing_spot(&self) -> Option<DVec3> {
        let Self::Level { level, origin, .. } = self else { return None };
        let mesh = &level.solid;
        let bounds = mesh.bounds();
        // The search goes up from below, so that a roof is not taken for the floor.
        let start = bounds.centre().with_z(bounds.min.z - 1.0);
        let middle = mesh.cast(start, DVec3::Z, f64::MAX).map(|rise| start + DVec3::Z * rise);
        let mut spot =
            middle.or_else(|| Some(mesh.first_triangle()?.iter().sum::<DVec3>() / 3.0))?;
        // That may be the underside of a slab, so climb until there is air just above.
        while mesh.buries(spot + DVec3::Z)
            && let Some(rise) = mesh.cast(spot + DVec3::Z, DVec3::Z, f64::MAX)
        {
            spot.z += rise + 1.0;
        }
        Some(origin + spot)
    }

    /// Only a level that was read from a model's file has one.
    pub fn level_file(&self) -> Option<Shared<ModelFile>> {
        let Self::Level { level, .. } = self else { return None };
        level.file.clone()
    }

    /// The box around a level. A plane has none.
    pub fn bounds(&self) -> Option<Bounds> {
        let Self::Level { level, origin, .. } = self else { return None };
        Some(level.solid.bounds().moved(*origin))
    }

    /// The surface above or below `near` that is nearest to it, among those with room to stand on.
    pub fn floor_near(&self, near: DVec3) -> Option<DVec3> {
        /// More than any storeyed level has, and it keeps a heap of triangles from taking long.
        const MAX_SURFACES: usize = 24;

        let has_room = |surface: &DVec3| {
            let above = surface + DVec3::Z;
            self.cast(above, DVec3::Z, HEADROOM_CM).is_none() && !self.buries(above)
        };
        let first_floor = |start: DVec3, way: DVec3| {
            let next = |from: DVec3| Some(from + way * self.cast(from, way, f64::MAX)?);
            let surfaces = std::iter::successors(next(start), |surface| next(surface + way));
            surfaces.take(MAX_SURFACES).find(has_room)
        };
        let floors = [first_floor(near + DVec3::Z, DVec3::NEG_Z), first_floor(near, DVec3::Z)];
        floors.into_iter().flatten().min_by(|a, b| a.distance(near).total_cmp(&b.distance(near)))
    }

    /// The same as [`Self::cast`] for a line of sight, which also meets what is not stood on.
    pub fn cast_sight(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        let Self::Level { level, origin, .. } = self else {
            return self.cast(start, direction, limit);
        };
        level
            .visible()
            .filter_map(|mesh| mesh.cast_sight(start - origin, direction, limit))
            .reduce(f64::min)
    }

    /// A point at which something that can be seen passes through a triangle.
    pub fn crossing_of(&self, triangle: [DVec3; 3]) -> Option<DVec3> {
        // A plane that is under all three corners is under the whole of it.
        let Self::Level { level, origin, .. } = self else { return None };
        level.visible().find_map(|mesh| {
            Some(origin + mesh.crossing_of(triangle.map(|corner| corner - origin))?)
        })
    }

    /// The name of the first node along a ray, in a level that was read from a model's file.
    pub fn node_along(&self, start: DVec3, direction: DVec3) -> Option<&str> {
        let Self::Level { level, origin, .. } = self else { return None };
        level.node_along(start - origin, direction)
    }

    /// The height of whatever roofs a place on the floor.
    pub fn ceiling_over(&self, place: DVec3) -> Option<f64> {
        let head = place + DVec3::Z * HEADROOM_CM;
        let rise = self.cast_sight(head, DVec3::Z, f64::MAX).filter(|_| !self.buries(head))?;
        Some(head.z + rise)
    }

    /// How far along a ray the ground is, in lengths of `direction`, if that is within `limit`.
    pub fn cast(&self, start: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        match self {
            Self::Plane { z, slope } => {
                let normal = (-*slope).extend(1.0);
                let along = (z - start.dot(normal)) / direction.dot(normal);
                (0.0..=limit).contains(&along).then_some(along)
            }
            Self::Level { level, origin, .. } => level.solid.cast(start - origin, direction, limit),
        }
    }
}
