//! The hand-off's files about popups: their settings, styles and curves.

use glam::DVec2;
use serde_json::json;

use super::contents::{Handoff, NewRow};
use crate::base::problem::Result;
use crate::base::user_text::printable;
use crate::formats::unreal::{
    Curve, CurveAsset, VECTOR, color_struct, float, numbers_struct, quote, struct_text,
};
use crate::popup::{NamedStyle, SettledStyle, Style};
use crate::project::Preview;
use crate::scene::{
    MotionSettings, PopupOverrides, PopupSettings, Preset, Scene, Section, TextStyle,
};

/// An entity's popup settings, as text that can be pasted into Unreal's Details panel.
pub fn settings_text(shared: &PopupSettings, overrides: &PopupOverrides) -> String {
    let settings = shared.of_entity(overrides);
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

    let tiers = Style::ALL.map(|tier| style_row(settings, NamedStyle::Tier(tier)));
    handoff.add_new_table("popups/Styles.csv", "Styles", tiers)?;
    if !settings.rules.is_empty() {
        let rules = (0..settings.rules.len()).map(|it| style_row(settings, NamedStyle::Rule(it)));
        handoff.add_new_table("popups/Rules.csv", "Rules", rules)?;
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
    let named = |style: TextStyle, motion: MotionSettings| {
        [("scale", motion.scale), ("opacity", motion.opacity), ("flash", style.flash)]
    };
    let shared = named(TextStyle::default(), settings.motion.clone());
    let mut curves: Vec<_> =
        shared[..2].iter().map(|(name, curve)| (name.to_string(), curve.clone())).collect();
    for style in NamedStyle::all(settings) {
        let look = style.settled(settings);
        let own = named(look.style, look.motion).into_iter().filter(|it| !shared.contains(it));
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
fn style_row(settings: &PopupSettings, named: NamedStyle) -> NewRow {
    // This is Unreal's text type, which a spreadsheet also cannot take for a formula.
    let invariant_text = |text: &str| json!(format!("INVTEXT({})", quote(text)));
    let pair = |vector: DVec2| numbers_struct(&VECTOR, &vector.to_array());
    let SettledStyle { color, style, motion, .. } = named.settled(settings);
    let bottom_color = style.foot_color(color);
    let mut cells = vec![
        ("Style", json!(named.tier(settings) as u8)),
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
    if let NamedStyle::Rule(index) = named {
        cells.push(("When", invariant_text(&settings.rules[index].get("when").to_string())));
    }
    (row_name(named), cells)
}
