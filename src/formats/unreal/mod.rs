//! Unreal's own maths and formats. Values of any type are held as JSON values.

mod actor;
mod bake;
mod clipboard;
mod curve;
mod curve_file;
mod curve_folder;
mod json;
mod struct_text;
mod table;

pub use actor::CameraActor;
pub use bake::DEFAULT_TOLERANCE;
pub use clipboard::*;
pub use curve::{Curve, Extrapolation, Interpolation, Key};
pub use curve_file::CurveAsset;
pub use curve_folder::CurveFolder;
pub use json::{field, plain};
pub use struct_text::{parse_struct_text, quote, struct_text};
pub use table::{Format, Table};

/// The largest table or curve file.
const MAX_SIZE_MB: u64 = 64;
const MAX_NESTING: usize = 64;
