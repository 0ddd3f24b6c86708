//! Where a glyph is in the atlas.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Lengths are in digit heights from the pen on the baseline, with y up. Each paragraph of fields is one texel.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GlyphRow {
    pub ink_min: [f32; 2],
    pub ink_max: [f32; 2],

    /// In the distance field.
    pub uv_at_pen: [f32; 2],
    /// How far the pen moves on to the next glyph.
    pub advance: f32,
    /// It is 0 if it is not painted. See [`Self::painting`].
    pub painting: f32,

    /// In the paints: the uv at its pen, and how far a digit height to the right and up moves that.
    pub paint_uvs: [[f32; 2]; 2],
}

impl GlyphRow {
    /// That field for a painted glyph, whose bits are constants of `tables.wgsl`.
    pub fn painting(is_soft: bool, keeps_colors: bool) -> f32 {
        (1 + u8::from(is_soft) + 4 * u8::from(keeps_colors)).into()
    }
}
