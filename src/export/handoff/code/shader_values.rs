//! The tables that `popups.ush` reads: every look, their curves, and the glyphs' places in the atlas.

use std::collections::HashSet;

use glam::{Vec2, Vec3, Vec4, vec4};

use super::literals::GENERATED;
use crate::popup::{Animation, CURVE_SEGMENTS, Look, Looks, StackSpacing, pixel_limits};
use crate::render::FieldAtlas;
use crate::scene::SizeMode;

/// `drawn` and `tried` are as for the C++ values, so that the two agree.
pub fn source(drawn: &Looks, tried: &Looks, atlas: &FieldAtlas) -> String {
    let mut curves = Vec::new();
    let mut rows = Vec::new();
    for (look, animation) in drawn.all.iter().zip(&drawn.animations) {
        let index =
            curves.iter().position(|known| *known == animation.samples).unwrap_or_else(|| {
                curves.push(animation.samples);
                curves.len() - 1
            });
        rows.push(look_row(look, animation, index * animation.samples.len()));
    }
    let samples: Vec<_> = curves.iter().flatten().map(|&sample| [sample]).collect();
    let settings = &drawn.settings;
    let [min_px, max_px] = pixel_limits(&settings.size);
    let stack = StackSpacing::of(tried);
    let constants = [
        format!("bool CC_IsSizedOnScreen = {}", settings.size.mode == SizeMode::Screen),
        format!("bool CC_KeepsOnScreen = {}", settings.crowd.keep_on_screen),
        format!("float2 CC_HeightLimitsPx = {}", vector(&[min_px as f32, max_px as f32])),
        format!("float CC_StackSize = {:?}", stack.max_size),
        format!("float CC_StackLine = {:?}", stack.line),
        format!("float CC_CurveSegments = {CURVE_SEGMENTS}.0"),
        format!("float2 CC_UvPerHeight = {}", vector(&atlas.uv_per_height().to_array())),
        format!("float2 CC_DistanceScaleBias = {}", vector(&atlas.distance_scale_bias.to_array())),
        table("float4 CC_Looks", &rows),
        table("float3 CC_Curves", &samples),
        table("float4 CC_Glyphs", &glyph_rows(drawn, atlas)),
    ];
    constants
        .iter()
        .fold(format!("{GENERATED}\n"), |source, it| source + "static const " + it + ";\n")
}

/// `CurtainCallLookAt` in `popups.ush` names these numbers.
fn look_row(
    Look { color, style, motion, .. }: &Look,
    animation: &Animation,
    first_sample: usize,
) -> [Vec4; 9] {
    let bottom = style.gradient_to.unwrap_or(*color);
    let with = |color: Vec3, number: f64| color.extend(number as f32);
    let tilt = Vec2::from_angle(style.tilt.to_radians() as f32);
    [
        with(color.linear(), style.size),
        with(bottom.linear(), style.outline),
        with(style.outline_color.linear(), first_sample as f64),
        with(style.shadow_color.linear(), style.shadow),
        with(style.glow_color.unwrap_or(bottom).linear(), style.glow),
        with(style.flash_color.linear(), style.glow_width),
        vec4(motion.lifetime as f32, animation.rise_cm, animation.fall_cm, animation.scatter_cm),
        vec4(style.shadow_offset.x as f32, -style.shadow_offset.y as f32, tilt.x, tilt.y),
        vec4(style.slant.to_radians().tan() as f32, motion.shake as f32, 0.0, 0.0),
    ]
}

fn glyph_rows(looks: &Looks, atlas: &FieldAtlas) -> Vec<[Vec4; 2]> {
    let icons: HashSet<_> =
        looks.spellings().iter().map(|spelling| usize::from(spelling.extras[0])).collect();
    let row = |index: usize| {
        let tile = &atlas.tiles[index];
        let painting =
            looks.glyphs().images[index].painting.as_ref().map_or(0, |it| 1 + u8::from(it.is_soft));
        [
            Vec4::from((tile.ink_min, tile.ink_max)),
            tile.uv_at_pen.extend(painting.into()).extend(icons.contains(&index).into()),
        ]
    };
    (0..atlas.tiles.len()).map(row).collect()
}

fn vector(parts: &[f32]) -> String {
    let parts: Vec<_> = parts.iter().map(|part| format!("{part:?}")).collect();
    format!("float{}({})", parts.len(), parts.join(", "))
}

/// An array, with one line for each row.
fn table<const WIDTH: usize, const PARTS: usize>(
    declaration: &str,
    rows: &[[impl AsRef<[f32; PARTS]>; WIDTH]],
) -> String {
    let cells = rows.iter().map(|row| row.each_ref().map(|it| vector(it.as_ref())));
    let lines: Vec<_> = cells.map(|row| format!("    {},\n", row.join(", "))).collect();
    format!("{declaration}[{}] = {{\n{}}}", lines.len() * WIDTH, lines.concat())
}
