//! The hand-off's files about popups: their settings, styles, curves and glyph atlas.

use glam::UVec2;
use image::DynamicImage;
use serde_json::json;

use super::Handoff;
use crate::base::files::png_bytes;
use crate::base::problem::Result;
use crate::formats::unreal::{
    CurveAsset, Format, Table, VECTOR, color_struct, float, numbers_struct, quote, struct_text,
};
use crate::popup::{EntitySettings, Style};
use crate::project::Preview;
use crate::render::{AtlasPictures, Fonts};
use crate::scene::{PopupOverrides, PopupSettings, Preset, Scene};

/// An entity's popup settings, as text that can be pasted into Unreal's Details panel.
pub fn settings_text(shared: &PopupSettings, overrides: &PopupOverrides) -> String {
    let settings = EntitySettings::new(shared, overrides);
    struct_text(&json!({
        "Enable": settings.enable,
        "WhiteTextBelowPercent": float(settings.white_below.into()),
        "OrangeTextAbovePercent": float(settings.orange_above.into()),
        "TextScale": float(settings.text_scale.into()),
        "CullDistance": float(settings.cull_distance),
    }))
}

pub fn add_to(handoff: &mut Handoff, preview: &Preview, curve_tolerance: f64) -> Result<()> {
    let settings = &preview.scene.popup;
    handoff.add("popups/settings.txt", settings_of_every_entity(&preview.scene));
    handoff.add("popups/Styles.csv", style_table(settings).to_bytes(Format::Csv)?);
    for (name, curve) in [("scale", &settings.motion.scale), ("opacity", &settings.motion.opacity)]
    {
        let asset = CurveAsset { channels: vec![curve.clone()] };
        handoff.add(format!("popups/{name}.csv"), asset.bake(curve_tolerance)?);
    }
    handoff.add("popups/look.toml", Preset::text_of(settings)?);

    let (atlas, warnings) = AtlasPictures::of(settings, &preview.art, &mut Fonts::default());
    handoff.warnings.extend(warnings);
    handoff.add("popups/glyphs.json", format!("{:#}\n", glyph_metrics(&atlas)));
    handoff.add("popups/glyphs.png", png_bytes(&atlas.distances.into())?);
    let glyph_colors = DynamicImage::from(atlas.paints).into_rgb8();
    handoff.add("popups/glyph_colors.png", png_bytes(&glyph_colors.into())?);
    Ok(())
}

fn settings_of_every_entity(scene: &Scene) -> String {
    let paragraph = |heading: &str, overrides: &PopupOverrides| {
        format!("{heading}\n{}\n\n", settings_text(&scene.popup, overrides))
    };
    let mut text = paragraph("Default", &PopupOverrides::default());
    text += &paragraph("The party", &scene.popup.party);
    for enemy in &scene.enemy_types {
        let heading = format!("Enemy type {}, {}", enemy.id, enemy.title().english());
        text += &paragraph(&heading, &enemy.popup);
    }
    text
}

fn style_table(settings: &PopupSettings) -> Table {
    // This is Unreal's text type, which a spreadsheet also cannot take for a formula.
    let invariant_text = |text: &str| json!(format!("INVTEXT({})", quote(text)));
    let mut table = Table::new(&[]);
    for style in Style::ALL {
        let color = style.color(settings);
        let lettering = style.text(settings);
        let cells = [
            ("Style", json!(style as u8)),
            ("Color", color_struct(color)),
            ("Hex", json!(color.to_string())),
            ("BottomColor", color_struct(lettering.gradient_to.unwrap_or(color))),
            ("OutlineColor", color_struct(lettering.outline_color)),
            ("OutlineWidth", float(lettering.outline)),
            ("ShadowColor", color_struct(lettering.shadow_color)),
            ("ShadowOpacity", float(lettering.shadow)),
            ("ShadowOffset", numbers_struct(&VECTOR, &lettering.shadow_offset.to_array())),
            ("Size", float(lettering.size)),
            ("Prefix", invariant_text(&lettering.prefix)),
            ("Suffix", invariant_text(&lettering.suffix)),
        ];
        let row = table.add_row(style.key());
        for (column, value) in cells {
            table.set(row, column, value);
        }
    }
    table
}

fn glyph_metrics(atlas: &AtlasPictures) -> serde_json::Value {
    let used_tiles = atlas.names.iter().zip(&atlas.tiles).filter(|(text, _)| !text.is_empty());
    let glyphs = used_tiles.map(|(text, tile)| {
        json!({
            "text": text,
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
        "size": UVec2::from(atlas.distances.dimensions()).to_array(),
        "uv_per_height": atlas.uv_per_height().to_array(),
        "distance_scale_bias": AtlasPictures::DISTANCE_SCALE_BIAS.to_array(),
        "glyphs": glyphs.collect::<Vec<_>>(),
    })
}
