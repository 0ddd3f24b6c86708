//! Bodies as plain data, and those that were tuned.

use std::ffi::{CString, NulError};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Bounds, OtherPose, Physique, Repertoire};

/// It ends in a zero, so that C can borrow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ClipName(pub CString);

impl TryFrom<String> for ClipName {
    type Error = NulError;

    fn try_from(name: String) -> Result<Self, NulError> {
        CString::new(name).map(Self)
    }
}

impl From<ClipName> for String {
    fn from(name: ClipName) -> Self {
        name.0.to_string_lossy().into()
    }
}

/// The clip that a character plays in the photo, and how far into it they begin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipStart {
    pub name: ClipName,
    pub secs: f64,
}

/// Points are forward, right and up from the feet. [`Physique`] explains the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "WrittenBody", into = "WrittenBody")]
pub struct BodyShape {
    pub radius: f64,
    pub height: f64,
    pub bounds: Bounds,
    pub has_own_bounds: bool,
    /// With none, the body is its capsule.
    pub hull: Vec<DVec3>,
    /// What gives it this shape, if it was tuned with a model.
    pub clip: Option<ClipStart>,
}

impl BodyShape {
    /// `height` is the whole height, which is twice Unreal's half height.
    pub fn capsule(radius: f64, height: f64) -> Self {
        let bounds = Bounds::of_capsule(radius, height);
        Self {
            radius,
            height: bounds.max.z,
            bounds,
            has_own_bounds: false,
            hull: Vec::new(),
            clip: None,
        }
    }
}

impl Physique for &BodyShape {
    fn radius(&self) -> f64 {
        self.radius
    }

    fn height(&self) -> f64 {
        self.height
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn has_own_bounds(&self) -> bool {
        self.has_own_bounds
    }

    fn hull_at(&self, moment: usize) -> Option<&[DVec3]> {
        (moment == 0 && !self.hull.is_empty()).then_some(&self.hull)
    }
}

#[derive(Serialize, Deserialize)]
struct WrittenBody {
    radius: f64,
    height: f64,
    bounds_min: [f64; 3],
    bounds_max: [f64; 3],
    has_own_bounds: bool,
    hull: Vec<[f64; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clip: Option<ClipStart>,
}

impl From<WrittenBody> for BodyShape {
    fn from(written: WrittenBody) -> Self {
        let WrittenBody { radius, height, bounds_min, bounds_max, has_own_bounds, hull, clip } =
            written;
        let bounds = Bounds { min: bounds_min.into(), max: bounds_max.into() };
        Self {
            radius,
            height,
            bounds,
            has_own_bounds,
            hull: hull.into_iter().map(Into::into).collect(),
            clip,
        }
    }
}

impl From<BodyShape> for WrittenBody {
    fn from(BodyShape { radius, height, bounds, has_own_bounds, hull, clip }: BodyShape) -> Self {
        let (bounds_min, bounds_max) = (bounds.min.into(), bounds.max.into());
        let hull = hull.into_iter().map(Into::into).collect();
        Self { radius, height, bounds_min, bounds_max, has_own_bounds, hull, clip }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    pub default_body: BodyShape,
    pub body_types: Vec<CastBodyType>,
    pub roles: Vec<CastMember>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CastBodyType {
    pub body_type: i64,
    pub body: BodyShape,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub poses: Vec<OtherPose<BodyShape>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CastMember {
    pub role_id: i64,
    pub body: BodyShape,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub poses: Vec<OtherPose<BodyShape>>,
}

impl Cast {
    /// The role's if that is listed, else the body type's, and else the default.
    pub fn poses_of(&self, body_type: i64, role_id: i64) -> Repertoire<&BodyShape> {
        let of_role =
            self.roles.iter().find(|it| it.role_id == role_id).map(|it| (&it.body, &it.poses[..]));
        let of_type = || {
            self.body_types
                .iter()
                .find(|it| it.body_type == body_type)
                .map(|it| (&it.body, &it.poses[..]))
        };
        let (usual, others) = of_role.or_else(of_type).unwrap_or((&self.default_body, &[]));
        let others = others.iter().map(|it| OtherPose {
            station: it.station,
            beat: it.beat,
            body: &it.body,
        });
        Repertoire { usual, others: others.collect() }
    }
}
