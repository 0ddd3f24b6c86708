//! The tables that `shaders/tables.wgsl` reads, as plain data.
//!
//! Each is a grid of texels of four 32-bit words. A popup is written into the [`Ring`] once. From then
//! on the shader works out its place, size and opacity from its age, so a frame costs only the popups
//! that are new in it.

mod features;
mod frame;
mod glyph_row;
mod look_row;
mod record;
mod ring;

pub use features::Features;
pub use frame::{FieldScale, PopupFrame};
pub use glyph_row::GlyphRow;
pub use look_row::LookRow;
pub use record::{MAX_LOOKS, PopupRecord, TEXELS_PER_RECORD};
pub use ring::{RECORDS_PER_ROW, Ring, RingPatch};
