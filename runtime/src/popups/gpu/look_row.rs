//! A look as one row of a texture. There may be too many of them for a block of uniforms.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};

use crate::popups::{CURVE_SEGMENTS, Look, Rgb};

// The shader's constants of the same names.
const FROM_FIELD: f32 = 0.0;
const FROM_PAINT: f32 = 1.0;
const FROM_PAINT_AND_FILL: f32 = 2.0;
const RAMP_SEGMENTS: usize = 32;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Ink {
    color: Vec3,
    opacity: f32,
}

/// Each paragraph of fields is one texel, or a list of them. Colours are linear, and lengths are in digit heights.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LookRow {
    top_color: Vec3,
    size: f32,

    bottom_color: Vec3,
    /// That of each glyph's own outline, which a merged one replaces.
    own_outline_width: f32,

    /// Its opacity is that of the fill and the outline together.
    outline: Ink,

    lifetime_ticks: f32,
    rise_cm: f32,
    fall_cm: f32,
    scatter_cm: f32,

    alphabet: f32,
    tracking: f32,
    /// What a painted glyph's pixels are made of.
    painted_source: f32,
    /// 1 if the fill is the ramp, and 0 if it is the top and bottom colours.
    has_ramp: f32,

    /// The shadow, the glow, the second outline and the merged one.
    underlays: [Ink; 4],

    shadow_offset: Vec2,
    outline_width: f32,
    both_outlines_width: f32,

    flash_color: Vec3,
    glow_width: f32,

    /// Which way the text runs.
    tilt: Vec2,
    /// How far right a point goes for each unit of its height.
    slant: f32,
    shake: f32,

    icon_size: f32,
    word_size: f32,
    first_digit_size: f32,
    label_size: f32,

    icon_offset: Vec2,
    label_offset: Vec2,

    plate_offset: Vec2,
    plate_size: f32,
    plate_place: f32,

    /// Its opacity is how far it replaces the fill.
    label: Ink,

    /// These two are shares of the life.
    glyph_delay: f32,
    count_up: f32,
    glyph_phase: f32,
    plate_opacity: f32,

    /// The scale, the opacity, the flash and each glyph's scale.
    curve_samples: [[f32; 4]; CURVE_SEGMENTS + 1],

    /// Each glyph's way right and up, its squash and its turn.
    glyph_samples: [[f32; 4]; CURVE_SEGMENTS + 1],

    /// The fill from the foot to the head, each with a word of padding.
    ramp: [[f32; 4]; RAMP_SEGMENTS + 1],
}

impl LookRow {
    /// `graded` is done to each colour, in linear light.
    pub fn new(look: &Look, graded: impl Fn(Vec3) -> Vec3) -> Self {
        let Look { appearance: style, animation, .. } = look;
        let (parts, glyphs) = (&style.parts, animation.glyphs.as_deref());
        let on_screen = |color: Rgb| graded(color.linear());
        let ink =
            |color: Rgb, opacity: f64| Ink { color: on_screen(color), opacity: opacity as f32 };
        let is_merged = style.merged_outline && style.outline > 0.0;
        let has_ramp = !style.stops.is_empty();
        let ramp_at =
            |step: usize| style.fill_at(1.0 - step as f32 / RAMP_SEGMENTS as f32, on_screen);
        Self {
            top_color: on_screen(style.color),
            size: animation.size,
            bottom_color: on_screen(style.foot_color()),
            own_outline_width: if is_merged { 0.0 } else { style.outline as f32 },
            outline: ink(style.outline_color, 1.0),
            lifetime_ticks: animation.lifetime.0 as f32,
            rise_cm: animation.rise_cm,
            fall_cm: animation.fall_cm,
            scatter_cm: animation.scatter_cm,
            alphabet: look.alphabet.into(),
            tracking: animation.tracking,
            painted_source: FROM_PAINT,
            has_ramp: has_ramp.into(),
            underlays: [
                ink(style.shadow_color, style.shadow),
                ink(style.glow_color.unwrap_or(style.foot_color()), style.glow),
                ink(
                    style.second_outline_color.unwrap_or(style.color),
                    (style.second_outline > 0.0).into(),
                ),
                ink(style.outline_color, is_merged.into()),
            ],
            // The setting has y down, and the shader has y up.
            shadow_offset: DVec2::from(style.shadow_offset).as_vec2() * Vec2::new(1.0, -1.0),
            outline_width: style.outline as f32,
            both_outlines_width: (style.outline + style.second_outline) as f32,
            flash_color: on_screen(style.flash_color),
            glow_width: style.glow_width as f32,
            tilt: Vec2::from_angle(style.tilt.to_radians() as f32),
            slant: style.slant.to_radians().tan() as f32,
            shake: style.shake as f32,
            icon_size: parts.icon_size,
            word_size: parts.word_size,
            first_digit_size: parts.first_digit,
            label_size: parts.label_size,
            icon_offset: parts.icon_offset.into(),
            label_offset: parts.label_offset.into(),
            plate_offset: parts.plate_offset.into(),
            plate_size: parts.plate_size,
            plate_place: (parts.plate_place as u8).into(),
            label: parts.label_color.map_or(Ink::zeroed(), |color| ink(color, 1.0)),
            glyph_delay: glyphs.map_or(0.0, |it| it.delay),
            count_up: animation.count_up,
            glyph_phase: glyphs.map_or(0, |it| it.phase as u8).into(),
            plate_opacity: 1.0,
            curve_samples: std::array::from_fn(|step| {
                animation.samples[step].extend(glyphs.map_or(1.0, |it| it.scales[step])).to_array()
            }),
            glyph_samples: glyphs.map_or([[0.0; 4]; _], |it| it.samples.map(Into::into)),
            ramp: std::array::from_fn(|step| {
                if has_ramp { ramp_at(step).extend(0.0).to_array() } else { [0.0; 4] }
            }),
        }
    }

    /// Only what lies behind the fill, for measuring contrast.
    pub fn behind_fill(self) -> Self {
        let outline = Ink { opacity: (self.own_outline_width > 0.0).into(), ..self.outline };
        Self { outline, painted_source: FROM_FIELD, ..self.filled_with(self.outline.color) }
    }

    /// The fill in white, and nothing else.
    pub fn fill_mask(self) -> Self {
        Self {
            outline: Ink { color: Vec3::ZERO, ..self.outline },
            underlays: [Ink::zeroed(); _],
            plate_opacity: 0.0,
            painted_source: FROM_PAINT_AND_FILL,
            ..self.filled_with(Vec3::ONE)
        }
    }

    fn filled_with(self, color: Vec3) -> Self {
        Self {
            top_color: color,
            bottom_color: color,
            flash_color: color,
            has_ramp: 0.0,
            label: Ink::zeroed(),
            ..self
        }
    }

    pub(super) fn has_underlay(&self, kind: usize) -> bool {
        self.underlays[kind].opacity > 0.0
    }

    pub(super) fn has_effects(&self) -> bool {
        let flashes = self.curve_samples.iter().map(|&[_, _, flash, _]| flash);
        let underlays = self.underlays.map(|it| it.opacity);
        flashes
            .chain(underlays)
            .chain([self.tilt.y, self.slant, self.shake])
            .any(|amount| amount != 0.0)
    }
}
