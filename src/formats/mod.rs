//! Other people's files, read into plain data. Nothing here knows of the scene.
//!
//! # Adding a file format
//!
//! 1. Write its reader in a module here. It returns plain data, or a `Problem` that names the line
//!    and the remedy. `font.rs` is the smallest example, and `spreadsheet` helps with any CSV.
//!    Translate its messages in `assets/zh-Hans.toml`.
//! 2. Declare the setting that holds the file's path, with its extensions, in `src/scene`.
//! 3. Mark the setting with `links` and a new `LinkKind`. In `src/project`, the compiler then asks
//!    when the file is needed (`linked_file.rs`) and how it is read (`read_asset.rs`).
//! 4. If the data is of a new kind, add an `Asset` for it in `read_asset.rs`, and hand it to the
//!    preview in `assets.rs` and `loader.rs`.
//! 5. To accept the file when it is dropped on the window, add its extension in
//!    `src/ui/files/file_use.rs`.
//!
//! Another form of something that is already read needs only its reader, a branch where the form is
//! chosen (as in [`close_up::read`]), and its extension in steps 2 and 5.

mod camera_samples;
pub mod close_up;
mod fbx;
pub mod font;
pub mod footage;
pub mod gltf;
pub mod hit_log;
mod json_nesting;
pub mod landscape;
pub mod material;
pub mod mesh;
pub mod overlay;
pub mod picture;
pub mod sheet;
pub mod spreadsheet;
pub mod triangles;
pub mod unreal;
