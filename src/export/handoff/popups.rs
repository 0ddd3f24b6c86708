//! The popups' part of a hand-off.

use glam::UVec2;
use serde_json::json;

use super::Handoff;
use crate::base::files::png_bytes;
use crate::base::problem::Result;
use crate::formats::unreal::{
    CurveAsset, Format, Table, VECTOR, color_struct, float, numbers_struct, struct_text,
};
use crate::popup::{EntitySettings, Style};
use crate::project::Preview;
use crate::render::{AtlasPictures, Fonts};
use crate::scene::{PopupOverrides, PopupSettings, Preset, Scene};

/// The struct that an entity carries, as the Details panel copies it.
pub fn settings_text(shared: &PopupSettings, own: &PopupOverrides) -> String {
    let settings = EntitySettings::new(shared, own);
    struct_text(&json!({
        "Enable": settings.enable,
        "WhiteTextBelowPercent": float(settings.white_below.into()),
        "OrangeTextAbovePercent": float(settings.orange_above.into()),
        "TextScale": float(settings.text_scale.into()),
        "CullDistance": float(settings.cull_distance),
    }))
}

impl Handoff {
    pub(super) fn add_popups(&mut self, preview: &Preview, tolerance: f64) -> Result<()> {
        let scene = &preview.scene;
        let art = &preview.art;
        let popup = &scene.popup;
        self.add("popups/settings.txt", all_settings(scene));
        self.add("popups/Styles.csv", styles(popup).to_bytes(Format::Csv)?);
        for (name, curve) in [("scale", &popup.motion.scale), ("opacity", &popup.motion.opacity)] {
            self.add(
                format!("popups/{name}.csv"),
                CurveAsset { channels: vec![curve.clone()] }.bake(tolerance)?,
            );
        }
        self.add("popups/look.toml", Preset::text_of(popup)?);

        let (atlas, warnings) = AtlasPictures::of(popup, art, &mut Fonts::default());
        self.warnings.extend(warnings);
        self.add("popups/glyphs.json", format!("{:#}\n", glyph_metrics(&atlas)));
        self.add("popups/glyphs.png", png_bytes(&atlas.distances.into())?);
        self.add(
            "popups/glyph_colors.png",
            png_bytes(&image::DynamicImage::from(atlas.paints).into_rgb8().into())?,
        );
        Ok(())
    }
}

fn all_settings(scene: &Scene) -> String {
    let shared = PopupOverrides::default();
    let enemies = scene.enemy_types.iter().map(|enemy| {
        (format!("Enemy type {}, {}", enemy.id, enemy.title().english()), &enemy.popup)
    });
    let kinds = [("Default".into(), &shared), ("The party".into(), &scene.popup.party)]
        .into_iter()
        .chain(enemies);
    kinds.map(|(name, own)| format!("{name}\n{}\n\n", settings_text(&scene.popup, own))).collect()
}

fn styles(popup: &PopupSettings) -> Table {
    let mut table = Table::new(&[]);
    for style in Style::ALL {
        let (row, color, text) =
            (table.add_row(style.key()), style.color(popup), style.text(popup));
        let cells = json!({
            "Style": style as u8,
            "Color": color_struct(color),
            "Hex": color.to_string(),
            "BottomColor": color_struct(text.gradient_to.unwrap_or(color)),
            "OutlineColor": color_struct(text.outline_color),
            "OutlineWidth": float(text.outline),
            "ShadowColor": color_struct(text.shadow_color),
            "ShadowOpacity": float(text.shadow),
            "ShadowOffset": numbers_struct(&VECTOR, &text.shadow_offset.to_array()),
            "Size": float(text.size),
            // As Unreal's text type, which a spreadsheet also cannot take for a formula.
            "Prefix": format!("INVTEXT({})", crate::formats::unreal::quote(&text.prefix)),
            "Suffix": format!("INVTEXT({})", crate::formats::unreal::quote(&text.suffix)),
        });
        cells
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(column, value)| table.set(row, column, value.clone()));
    }
    table
}

fn glyph_metrics(atlas: &AtlasPictures) -> serde_json::Value {
    let tiles = atlas.names.iter().zip(&atlas.tiles).filter(|(name, _)| !name.is_empty()).map(
        |(name, tile)| {
            json!({
                "text": name,
                "ink_min": tile.ink_min.to_array(),
                "ink_max": tile.ink_max.to_array(),
                "uv_at_pen": tile.uv_at_pen.to_array(),
                "advance": tile.advance,
            })
        },
    );
    json!({
        "about": "Lengths are in digit heights from the pen on the baseline, with y up. A point's uv is uv_at_pen + point * uv_per_height. \
                  Its distance outside the glyph is texel * distance_scale_bias[0] + distance_scale_bias[1].",
        "size": UVec2::from(atlas.distances.dimensions()).to_array(),
        "uv_per_height": atlas.uv_per_height().to_array(),
        "distance_scale_bias": AtlasPictures::DISTANCE_SCALE_BIAS.to_array(),
        "glyphs": tiles.collect::<Vec<_>>(),
    })
}
