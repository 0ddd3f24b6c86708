//! Fonts, and the glyphs that popups are spelt with. None of it needs a graphics device, so the
//! checks can measure the same glyphs that the renderer draws.

mod fonts;
mod glyphs;
mod hairlines;
mod ink;
mod raster;
mod sheet;

pub use fonts::{Fonts, missing_from, no_font_has, width_of};
pub use glyphs::{GlyphId, GlyphSet, GlyphSources, LOOKS_ON_SHOW, LetteringFiles, NO_GLYPH};
pub use ink::GlyphInk;
#[cfg(feature = "internals")]
pub use raster::em_per_digit_height;
pub use raster::{DIGIT_HEIGHT_PX, GlyphImage, PaintKind, Painting, alpha_of, line_of_text};
pub use sheet::PaintedSheet;
