//! The settlement's cameras: each role's pose, the tween between those, and the close-up.

mod close_up;
mod role;
mod shots;
mod tween;

pub use close_up::{CameraTrack, key_at};
pub use role::RoleCamera;
pub use tween::Tween;
