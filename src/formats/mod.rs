//! Other people's files, read into plain data. Nothing here knows of the scene.

pub mod close_up;
pub mod font;
pub mod gltf;
pub mod hit_log;
pub mod landscape;
pub mod picture;
mod spreadsheet;
pub mod triangles;
pub mod unreal;
