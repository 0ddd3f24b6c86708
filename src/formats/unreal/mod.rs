//! Unreal's own formats: DataTables, curves, and the text that its editor copies and pastes.
//!
//! A DataTable's cell can have any of Unreal's types, so all values are held as JSON values.

mod actor;
mod cell_number;
mod clipboard;
mod curve;
mod fmodel;
mod json;
mod map;
mod number_structs;
mod struct_text;
mod table;

pub use actor::CameraActor;
pub use cell_number::{number_in, whole_number_in};
pub use clipboard::{parse_pasted, paste_color};
#[cfg(feature = "internals")]
pub use curve::Extrapolation;
pub use curve::{Curve, CurveAsset, CurveFolder, DEFAULT_TOLERANCE, Interpolation, Key};
pub use json::plain;
pub use number_structs::{ROTATOR, VECTOR, color_struct, float, numbers_struct, read_numbers};
pub use struct_text::{StructTextError, parse_struct_text, quote, struct_text};
pub use table::{DataRow, Format, Table};

/// The largest table or curve file.
const MAX_SIZE_MB: u64 = 64;
/// Values are read recursively, so one that is nested without end would overflow the stack.
const MAX_NESTING: usize = 64;
