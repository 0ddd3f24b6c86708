//! Where everything stands: the ground, the bodies, the line-up and the cameras. It knows nothing
//! of the run. Lengths are f64 centimetres, in Unreal's axes.

mod body;
mod bounds;
mod clash;
mod collision_mesh;
mod dungeon;
mod enemies;
mod figure;
mod fit;
mod formation;
mod framed_party;
mod ground;
mod level;
mod light;
mod line_up;
mod loaded_scene;
mod node_patterns;
mod outline;
mod player_camera;
pub mod ray_grid;
mod region;
mod role_camera;
mod screen_optics;
mod site;
mod span;
mod stage;
pub mod tables;
mod view;

pub use body::Body;
pub use bounds::Bounds;
pub use clash::Neighbour;
pub use collision_mesh::CollisionMesh;
pub use curtaincall_runtime::{NEAR_PLANE, Pose, View};
pub use enemies::StagedEnemy;
pub use figure::{
    Action, ClipTime, Figure, FigureShape, Model, PosedShape, SeenSurface, idle_among,
    later_moments,
};
pub use fit::{DistanceTerm, Envelope, PhotoRig, Shot};
pub use formation::{PerMember, Position, arrange, place_by_hand, ranked};
pub use framed_party::{FramedParty, OutlinedBody, PlacedBody};
pub use ground::Ground;
pub use level::{Cluster, Level};
pub use light::Light;
pub use loaded_scene::{LoadedGeometry, LoadedScene, add_table_bodies};
pub use outline::Outline;
pub use player_camera::{PLAYER_FOV, behind_player, camera_for_hits};
pub use region::{Polygon, Region};
pub use role_camera::{CameraTrack, RoleCamera, key_at};
pub use screen_optics::ScreenOptics;
pub use site::{Footing, Site, StagedMarker};
pub use span::{EDGE_TOLERANCE, Span};
pub use stage::{Stage, StagedMember};
pub use view::{
    GameCamera, focal_length_mm, fov_of_focal_length, half_angle_tangent, narrowest_tangents,
    picture_size, screen_tangents,
};
