//! The hand-off's glyph atlas: a distance field, the paint that goes with it, and how to use the two.

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use super::Handoff;
use crate::base::files::png_bytes;
use crate::base::problem::Result;
use crate::lettering::GlyphSet;
use crate::popup::Looks;
use crate::render::{FieldAtlas, field_reach_px};

/// Under the names that Unreal's Python has for a texture's properties. Compression or mipmaps
/// would move the field's edges.
pub fn import_settings() -> Value {
    let of_texture = |srgb: bool, compression: &str| {
        json!({
            "srgb": srgb,
            "compression_settings": compression,
            "mip_gen_settings": "TMGS_NO_MIPMAPS",
            "filter": "TF_BILINEAR",
            "address_x": "TA_CLAMP",
            "address_y": "TA_CLAMP",
        })
    };
    json!({
        "glyphs.png": of_texture(false, "TC_GRAYSCALE"),
        "glyph_colors.png": of_texture(true, "TC_EDITOR_ICON"),
    })
}

pub fn add_to(handoff: &mut Handoff, looks: &Looks) -> Result<FieldAtlas> {
    let glyphs = looks.glyphs();
    let atlas = FieldAtlas::new(glyphs, field_reach_px(looks));
    handoff.warnings.extend(glyphs.warnings().into_iter().chain(looks.refusal.clone()));
    handoff.add("popups/glyphs.json", format!("{:#}\n", metrics(glyphs, &atlas)));
    handoff.add("popups/glyphs.png", png_bytes(&atlas.distances.clone().into())?);
    handoff.add("popups/glyph_colors.png", png_bytes(&paint(glyphs, &atlas).into())?);
    Ok(atlas)
}

/// It is laid out like the distance field, and is clear white wherever there is no glyph.
fn paint(glyphs: &GlyphSet, atlas: &FieldAtlas) -> RgbaImage {
    let (width, height) = atlas.distances.dimensions();
    let mut colors = RgbaImage::from_pixel(width, height, Rgba([u8::MAX, u8::MAX, u8::MAX, 0]));
    for (glyph, corner) in glyphs.images.iter().zip(&atlas.ink_corners) {
        let (width, height) = glyph.picture.dimensions();
        let painting = glyph
            .painting
            .as_ref()
            .map(|it| imageops::resize(&it.picture, width, height, imageops::FilterType::Triangle));
        let picture = painting.as_ref().unwrap_or(&glyph.picture);
        imageops::replace(&mut colors, picture, corner.x.into(), corner.y.into());
    }
    colors
}

fn metrics(glyphs: &GlyphSet, atlas: &FieldAtlas) -> Value {
    let used_tiles =
        glyphs.names.iter().zip(&atlas.tiles).filter(|((text, _), _)| !text.is_empty());
    let glyphs = used_tiles.map(|((text, typeface), tile)| {
        json!({
            "text": text,
            "typeface": typeface,
            "ink_min": tile.ink_min.to_array(),
            "ink_max": tile.ink_max.to_array(),
            "uv_at_pen": tile.uv_at_pen.to_array(),
            "advance": tile.advance,
        })
    });
    json!({
        "about": "Lengths are in digit heights from the pen on the baseline, with y up. \
                  A point's uv is uv_at_pen + point * uv_per_height. \
                  Its distance outside the glyph is \
                  texel * distance_scale_bias[0] + distance_scale_bias[1].",
        "import_settings": import_settings(),
        "size": UVec2::from(atlas.distances.dimensions()).to_array(),
        "uv_per_height": atlas.uv_per_height().to_array(),
        "distance_scale_bias": atlas.distance_scale_bias.to_array(),
        "glyphs": glyphs.collect::<Vec<_>>(),
    })
}
