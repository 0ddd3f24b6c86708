//! The values for the popups' C++, in the shape that `popup_settings.h` declares.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::literals::{cpp_header, short};
use crate::export::handoff::values::CopiedFiles;
use crate::formats::hit_log::plain_name;
use crate::lettering::{GlyphId, NO_GLYPH};
use crate::popup::{
    ALPHABET, Animation, EntitySettings, Look, Looks, NamedStyle, StackSpacing, Style,
    pixel_limits, tiers_and_conditions, with_plain_names,
};
use crate::scene::{self, PopupOverrides, PopupSettings, Scene, Section};

/// The keys of a style, of its motion and of its font that bear on a popup's text and place.
const STYLE_KEYS: [&[&str]; 3] = [
    &["text", "prefix", "suffix", "icon", "size", "outline", "letter_spacing", "priority"],
    &["lifetime", "rise", "scatter", "gravity", "offset", "area", "scale", "opacity"],
    &["family", "file", "sheet", "sheet_characters"],
];

/// `drawn` has the looks of the atlas. `tried` has those of the self-test's hits, which mix every rule.
pub fn header(scene: &Scene, drawn: &Looks, tried: &Looks, copied: &CopiedFiles) -> String {
    let settings = &scene.popup;
    let [min_px, max_px] = pixel_limits(&settings.size);
    let stack = StackSpacing::of(tried);
    let enemy_types =
        scene.enemy_types.iter().map(|enemy| target(settings, &enemy.popup, Some(enemy.id)));
    let drawn_look = |look: &Look| {
        json!({
            "tier": look.tier as u8,
            "rules": look.rule_indices().collect::<Value>(),
            "has_shadow": look.style.shadow > 0.0,
            "has_glow": look.style.glow > 0.0,
        })
    };
    let (fonts, icons) = fonts_and_icons(drawn, copied);
    let crowd = &settings.crowd;
    let values = json!({
        "basis": settings.basis.key(),
        "number": settings.number.key(),
        "shorten_from": settings.shorten_from,
        "size_mode": settings.size.mode.key(),
        "min_px": min_px,
        "max_px": max_px,
        "by_value": settings.size.by_value,
        "ordinary_value": settings.size.ordinary_value,
        "merge_targets": crowd.merge_targets,
        "spread": crowd.spread,
        "avoid_ui": crowd.avoid_ui,
        "keep_on_screen": crowd.keep_on_screen,
        "hide_zero": crowd.hide_zero,
        "stack": crowd.stack,
        "criticals_only": crowd.criticals_only,
        "own_only": crowd.own_only,
        "stack_size": short(stack.max_size),
        "stack_line": short(stack.line),
        "longest_lifetime": tried.longest_lifetime().secs(),
        "others": target(settings, &PopupOverrides::default(), None),
        "party": target(settings, &settings.party, None),
        "enemy_types": enemy_types.collect::<Value>(),
        "tiers": Style::ALL.map(|it| tier(settings, it, copied)),
        "rules": (0..settings.rules.len()).map(|index| rule(settings, index, copied)).collect::<Value>(),
        "fonts": fonts,
        "icons": icons,
        "drawn_looks": drawn.all.iter().map(drawn_look).collect::<Value>(),
    });
    cpp_header("popups.h", "PopupSettings", "popup_settings", &values)
}

fn target(settings: &PopupSettings, overrides: &PopupOverrides, enemy_type: Option<i64>) -> Value {
    let own = EntitySettings::new(settings, overrides);
    json!({
        "enemy_type": enemy_type,
        "enable": own.enable,
        "white_below": short(own.white_below),
        "orange_above": short(own.orange_above),
        "text_scale": short(own.text_scale),
        "cull_distance": own.cull_distance,
        "merge_window": overrides.merge_window.unwrap_or(settings.crowd.merge_window),
        "cap": overrides.cap.unwrap_or(settings.crowd.cap),
        "offset": overrides.offset.unwrap_or_default().to_array(),
        "area": overrides.area.map(|area| area.to_array()),
    })
}

fn tier(settings: &PopupSettings, tier: Style, copied: &CopiedFiles) -> Map<String, Value> {
    let look = Look::new(settings, tier, 0);
    let mut style = style([&look.style, &look.motion, &look.font], &look, copied);
    // A tier has every field, so a file that it lacks is an empty name.
    style.values_mut().filter(|value| value.is_null()).for_each(|value| *value = "".into());
    style
}

fn rule(settings: &PopupSettings, index: usize, copied: &CopiedFiles) -> Value {
    let rule = &settings.rules[index];
    let (tiers, conditions) = tiers_and_conditions(settings, index);
    let when = conditions
        .iter()
        .map(|it| json!({ "column": plain_name(&it.column), "values": it.values }));
    let look = NamedStyle::Rule(index).look(settings);
    json!({
        "name": rule.title(index),
        "when": when.collect::<Value>(),
        "tiers": tiers,
        "style": style([&rule.style, &rule.motion, &rule.font], &look, copied),
    })
}

/// Whatever the sections set. `look` is one that has their curves.
fn style(sections: [&dyn Section; 3], look: &Look, copied: &CopiedFiles) -> Map<String, Value> {
    let samples = Animation::new(look, false).samples;
    let mut fields = Map::new();
    for (section, keys) in sections.into_iter().zip(STYLE_KEYS) {
        for &key in keys {
            let value = match (key, section.get(key)) {
                (_, scene::Value::Unset) => Value::Null,
                ("scale", _) => samples.iter().map(|sample| short(sample.x)).collect(),
                ("opacity", _) => samples.iter().map(|sample| short(sample.y)).collect(),
                ("text", text) => with_plain_names(text.to_string().trim()).into(),
                (_, value) => copied.to_json(&value),
            };
            fields.insert(key.into(), value);
        }
    }
    fields
}

fn fonts_and_icons(looks: &Looks, copied: &CopiedFiles) -> (Value, Value) {
    type GlyphsByText = BTreeMap<String, GlyphId>;
    let glyphs = looks.glyphs();
    let mut fonts: BTreeMap<[String; 4], GlyphsByText> = BTreeMap::new();
    let mut icons = GlyphsByText::new();
    for spelling in looks.spellings() {
        let look = &looks.all[usize::from(spelling.look)];
        let [icon, before, after] = spelling.extras;
        icons.extend(
            look.style
                .icon
                .as_deref()
                .filter(|_| icon != NO_GLYPH)
                .map(|path| (copied.name_of(path).into(), icon)),
        );
        let font = ["family", "file", "sheet", "sheet_characters"]
            .map(|key| copied.to_json(&look.font.get(key)).as_str().unwrap_or("").to_owned());
        let own = (spelling.alphabet..).take(ALPHABET.len()).chain([before, after]);
        let named = own.map(|glyph| (glyphs.names[usize::from(glyph)].0.clone(), glyph));
        fonts.entry(font).or_default().extend(named.filter(|(text, _)| !text.is_empty()));
    }

    let listed = |known: GlyphsByText| -> Value {
        known
            .into_iter()
            .map(|(text, glyph)| json!([text, glyph, short(glyphs.advance(glyph))]))
            .collect()
    };
    let font = |([family, file, sheet, characters], known): ([String; 4], GlyphsByText)| json!({ "family": family, "file": file, "sheet": sheet, "sheet_characters": characters, "glyphs": listed(known) });
    (fonts.into_iter().map(font).collect(), listed(icons))
}
