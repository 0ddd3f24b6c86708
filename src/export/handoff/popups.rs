//! The hand-off's files about popups: their settings, styles and curves.

use glam::DVec2;
use serde_json::json;

use super::Handoff;
use crate::base::problem::Result;
use crate::base::user_text::printable;
use crate::formats::unreal::{
    Curve, CurveAsset, Table, VECTOR, color_struct, float, numbers_struct, quote, struct_text,
};
use crate::popup::{EntitySettings, Look, NamedStyle, Style};
use crate::project::Preview;
use crate::scene::{PopupOverrides, PopupSettings, Preset, Scene, Section};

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

    let styles = NamedStyle::all(settings);
    let (tiers, rules) = styles.split_at(Style::ALL.len());
    handoff.add_new_table("popups/Styles.csv", "Styles", &style_table(settings, tiers))?;
    if !rules.is_empty() {
        handoff.add_new_table("popups/Rules.csv", "Rules", &style_table(settings, rules))?;
    }
    for (name, curve) in curves(settings) {
        let asset = CurveAsset { channels: vec![curve] };
        handoff.add(format!("popups/{name}.csv"), asset.bake(curve_tolerance)?);
    }
    handoff.add("popups/look.toml", Preset::text_of(settings)?);

    Ok(())
}

/// The shared curves, and those that a style has of its own, each with its file's name.
fn curves(settings: &PopupSettings) -> Vec<(String, Curve)> {
    let of_look = |Look { style, motion, .. }| {
        [("scale", motion.scale), ("opacity", motion.opacity), ("flash", style.flash)]
    };
    let shared = of_look(Look {
        style: Default::default(),
        motion: settings.motion.clone(),
        ..Look::new(settings, Style::White, 0)
    });
    let mut curves: Vec<_> =
        shared[..2].iter().map(|(name, curve)| (name.to_string(), curve.clone())).collect();
    for style in NamedStyle::all(settings) {
        let own = of_look(style.look(settings)).into_iter().filter(|curve| !shared.contains(curve));
        curves.extend(own.map(|(name, curve)| (format!("{}_{name}", row_name(style)), curve)));
    }
    curves
}

fn row_name(style: NamedStyle) -> String {
    match style {
        NamedStyle::Tier(tier) => tier.key().into(),
        NamedStyle::Rule(index) => format!("Rule{index}"),
    }
}

fn settings_of_every_entity(scene: &Scene) -> String {
    let paragraph = |heading: &str, overrides: &PopupOverrides| {
        format!("{heading}\n{}\n\n", settings_text(&scene.popup, overrides))
    };
    let mut text = paragraph("Default", &PopupOverrides::default());
    text += &paragraph("The party", &scene.popup.party);
    for enemy in &scene.enemy_types {
        let heading = format!("Enemy type {}, {}", enemy.id, printable(&enemy.title().english()));
        text += &paragraph(&heading, &enemy.popup);
    }
    text
}

/// A rule's row shows it over the first tier that it allows. What it leaves to the tier is in `look.toml`.
fn style_table(settings: &PopupSettings, styles: &[NamedStyle]) -> Table {
    // This is Unreal's text type, which a spreadsheet also cannot take for a formula.
    let invariant_text = |text: &str| json!(format!("INVTEXT({})", quote(text)));
    let pair = |vector: DVec2| numbers_struct(&VECTOR, &vector.to_array());
    let mut table = Table::new(&[]);
    for &named in styles {
        let Look { tier, color, style, motion, .. } = named.look(settings);
        let bottom_color = style.gradient_to.unwrap_or(color);
        let when = if let NamedStyle::Rule(index) = named {
            Some(settings.rules[index].get("when"))
        } else {
            None
        };
        let cells = [
            ("Style", json!(tier as u8)),
            ("Color", color_struct(color)),
            ("Hex", json!(color.to_string())),
            ("BottomColor", color_struct(bottom_color)),
            ("OutlineColor", color_struct(style.outline_color)),
            ("OutlineWidth", float(style.outline)),
            ("ShadowColor", color_struct(style.shadow_color)),
            ("ShadowOpacity", float(style.shadow)),
            ("ShadowOffset", pair(style.shadow_offset)),
            ("Size", float(style.size)),
            ("Prefix", invariant_text(&style.prefix)),
            ("Suffix", invariant_text(&style.suffix)),
            ("Title", invariant_text(&named.name(settings).english())),
            ("Text", invariant_text(&style.text)),
            ("GlowColor", color_struct(style.glow_color.unwrap_or(bottom_color))),
            ("Glow", float(style.glow)),
            ("GlowWidth", float(style.glow_width)),
            ("FlashColor", color_struct(style.flash_color)),
            ("Tilt", float(style.tilt)),
            ("Slant", float(style.slant)),
            ("LetterSpacing", float(style.letter_spacing)),
            ("Priority", json!(style.priority)),
            ("Lifetime", float(motion.lifetime)),
            ("Rise", float(motion.rise)),
            ("Scatter", float(motion.scatter)),
            ("Gravity", float(motion.gravity)),
            ("StartOffset", pair(motion.offset)),
            ("StartArea", pair(motion.area)),
            ("Shake", float(motion.shake)),
        ];
        let row = table.add_row(&row_name(named));
        for (column, value) in
            cells.into_iter().chain(when.map(|when| ("When", invariant_text(&when.to_string()))))
        {
            table.set(row, column, value);
        }
    }
    table
}
