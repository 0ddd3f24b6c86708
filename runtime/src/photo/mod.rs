//! The group photo: where a party stands, and where the camera goes.
//!
//! A game needs only [`Photo`]. The rest is what that is made of, and what the previewer calls to
//! judge millions of parties.

mod badge;
mod base_point;
mod bounds;
mod cast;
mod file;
mod fit;
mod formation;
mod framed_party;
mod game;
mod lens;
mod limits;
mod line_up;
mod outline;
mod physique;
mod repertoire;
mod screen_optics;
mod shot;
mod span;

pub use badge::{BadgeAnchor, BadgeLayout, PlacedBadges};
pub use base_point::{BasePoint, Footing, Trace};
pub use bounds::Bounds;
pub use cast::{BodyShape, Cast, CastBodyType, CastMember, ClipName, ClipStart};
pub use file::PhotoData;
pub use fit::{CameraRig, Envelope};
pub use formation::{
    ArcBend, Formation, HandPlace, Layout, MAX_MEMBERS, Middle, PerMember, Position, arrange,
    rank_in_slot,
};
pub use framed_party::{FramedParty, OutlinedBody, PlacedBody};
pub use game::{ArgumentError, MAX_BOXES, PartyMember, Photo, Standing};
pub use lens::{
    CameraMove, FitMethod, KeptAngle, Lens, MIN_FRAME_SIDE, SafeArea, half_angle_tangent,
    is_same_shape, picture_size,
};
pub use limits::MAX_HULL_CORNERS;
pub use line_up::Entrant;
pub use outline::Outline;
pub use physique::Physique;
pub use repertoire::{BEATS, OtherPose, Repertoire, Station};
pub use screen_optics::ScreenOptics;
pub use shot::{Approach, DistanceTerm, Shot};
pub use span::{EDGE_TOLERANCE, Span};
