//! Where everything stands: the ground, the bodies, the line-up and the cameras. It knows nothing
//! of the run. Lengths are f64 centimetres, in Unreal's axes.

mod body;
mod clash;
mod collision_mesh;
mod dungeon;
mod enemies;
mod figure;
mod for_runtime;
mod formation;
mod ground;
mod interface;
mod level;
mod light;
mod loaded_scene;
mod node_patterns;
mod photo_rig;
mod player_camera;
mod posing;
mod presentation;
mod pull;
pub mod ray_grid;
mod region;
mod riser;
mod role_camera;
mod site;
mod stage;
pub mod tables;
mod view;

pub use body::Body;
pub use clash::Neighbour;
pub use collision_mesh::CollisionMesh;
pub use curtaincall_runtime::photo::{
    Bounds, DistanceTerm, EDGE_TOLERANCE, Envelope, Footing, PerMember, Position, Repertoire,
    ScreenOptics, Shot, Span, Station, half_angle_tangent, picture_size,
};
pub use curtaincall_runtime::{NEAR_PLANE, Pose, View};
pub use enemies::StagedEnemy;
pub use figure::{
    Action, ClipTime, Figure, FigureShape, Model, PosedShape, Retargeting, SeenSurface, idle_among,
};
pub use for_runtime::{Entrant, FramedParty, OutlinedBody, PlacedBody};
pub use formation::{arranged, place_by_hand, ranked};
pub use ground::Ground;
pub use interface::{Badge, CoveredArea};
pub use level::{Cluster, Level};
pub use light::{Light, MAX_LAMPS, Panorama, Sky};
pub use loaded_scene::{LoadedGeometry, LoadedScene, add_table_bodies};
pub use photo_rig::PhotoRig;
pub use player_camera::{PLAYER_FOV, behind_player, camera_for_hits};
pub use posing::later_moments;
pub use presentation::Presentation;
pub use pull::Pull;
pub use region::{Polygon, Region};
pub use riser::Riser;
pub use role_camera::{CameraTrack, RoleCamera, key_at};
pub use site::{Site, StagedMarker};
pub use stage::{Stage, StagedMember};
pub use view::{
    GameCamera, focal_length_mm, fov_of_focal_length, narrowest_tangents, screen_tangents,
};
