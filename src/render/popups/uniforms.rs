//! The popups' settings, in the form that their shader reads.
//!
//! Each struct here mirrors the one of its name in `popups.wgsl`, which explains the fields.

use encase::ShaderType;
use glam::{DVec3, Mat4, UVec2, Vec2, Vec3};

use super::atlas::{AtlasPictures, GlyphAtlas, GlyphTile};
use super::glyphs::GLYPH_COUNT;
use super::ring::PopupRing;
use crate::base::color::{Color, filmic};
use crate::base::time::Ticks;
use crate::frame::{Ink, PopupLayer};
use crate::popup::{MAX_GROWTH, REFERENCE_HEIGHT_PX, Style, pixel_limits};
use crate::render::space::{clip_from_eye, relative_to};
use crate::scene::{PopupSettings, SizeMode};
use crate::world::{NEAR_PLANE, View};

const CURVE_SEGMENTS: usize = 64;
/// About the gap between two digits, which an outline may fill. It is in digit heights.
const DIGIT_GAP: f32 = 0.11;
/// From one line of a stack to the next, in digit heights, before room is added for outlines.
const STACK_LINE_SPACING: f32 = 1.1;

#[derive(Clone, Copy, Debug, ShaderType)]
struct StyleUniforms {
    top_color: Vec3,
    size: f32,
    bottom_color: Vec3,
    outline_width: f32,
    outline_color: Vec3,
    opacity: f32,
    shadow_color: Vec3,
    shadow_opacity: f32,
    shadow_offset: Vec2,
    tracking: f32,
    paint_share: f32,
}

impl StyleUniforms {
    fn new(style: Style, PopupLayer { settings, display, ink, .. }: &PopupLayer) -> Self {
        let on_screen = |color: Color| {
            if display.tone_curve {
                filmic(color.linear() * display.exposure.exp2() as f32)
            } else {
                color.linear()
            }
        };
        let fill = style.color(settings);
        let text = style.text(settings);
        let whole = Self {
            top_color: on_screen(fill),
            size: text.size as f32,
            bottom_color: on_screen(text.gradient_to.unwrap_or(fill)),
            outline_width: text.outline as f32,
            outline_color: on_screen(text.outline_color),
            opacity: 1.0,
            shadow_color: on_screen(text.shadow_color),
            shadow_opacity: text.shadow as f32,
            // The setting has y down, and the shader has y up.
            shadow_offset: text.shadow_offset.as_vec2() * Vec2::new(1.0, -1.0),
            tracking: (text.outline as f32 - DIGIT_GAP).max(0.0),
            paint_share: 1.0,
        };
        match ink {
            Ink::Whole => whole,
            Ink::BehindFill => Self {
                top_color: whole.outline_color,
                bottom_color: whole.outline_color,
                opacity: if text.outline > 0.0 { 1.0 } else { 0.0 },
                paint_share: 0.0,
                ..whole
            },
            Ink::FillMask => Self {
                top_color: Vec3::ONE,
                bottom_color: Vec3::ONE,
                outline_color: Vec3::ZERO,
                shadow_opacity: 0.0,
                paint_share: 0.0,
                ..whole
            },
        }
    }
}

/// It holds both of its ends, so that a vertex reads one element of the array and not two.
#[derive(Debug, ShaderType)]
struct CurveSegment {
    start_scale: f32,
    start_opacity: f32,
    end_scale: f32,
    end_opacity: f32,
}

fn curve_segments(PopupSettings { motion, .. }: &PopupSettings) -> [CurveSegment; CURVE_SEGMENTS] {
    let samples: [_; CURVE_SEGMENTS + 1] = std::array::from_fn(|index| {
        let life = index as f64 / CURVE_SEGMENTS as f64;
        let scale = motion.scale.value_at(life) as f32;
        let opacity = motion.opacity.value_at(life).clamp(0.0, 1.0) as f32;
        (scale, opacity)
    });
    std::array::from_fn(|index| {
        let (start_scale, start_opacity) = samples[index];
        let (end_scale, end_opacity) = samples[index + 1];
        CurveSegment { start_scale, start_opacity, end_scale, end_opacity }
    })
}

#[derive(Debug, ShaderType)]
pub struct PopupUniforms {
    clip_from_focus: Mat4,
    // An array in a uniform block must start on a multiple of 16 bytes, so these come first.
    styles: [StyleUniforms; Style::ALL.len()],
    curve_segments: [CurveSegment; CURVE_SEGMENTS],
    tiles: [GlyphTile; GLYPH_COUNT],

    uv_per_height: Vec2,
    distance_scale: f32,
    distance_bias: f32,

    first_serial: u32,
    slot_mask: u32,
    quads_per_line: u32,
    lines_per_popup: u32,

    now_ticks: u32,
    lifetime_ticks: f32,
    rise_cm: f32,
    fall_cm: f32,
    scatter_cm: f32,

    near_plane_cm: f32,
    clip_per_px: Vec2,
    focal_length_px: f32,
    fixed_px_per_unit: f32,
    min_height_px: f32,
    max_height_px: f32,

    stack_max_size: f32,
    stack_line_spacing: f32,
}

impl PopupUniforms {
    pub(super) fn new(
        popups: &PopupLayer,
        view: &View,
        focus: DVec3,
        size_px: UVec2,
        ring: &PopupRing,
        atlas: &GlyphAtlas,
    ) -> Self {
        let PopupSettings { motion, size: sizing, crowd, .. } = popups.settings;
        let styles = Style::ALL.map(|style| StyleUniforms::new(style, popups));
        let has_shadows = styles.iter().any(|style| style.shadow_opacity > 0.0);
        let largest_size = styles.iter().map(|style| style.size).fold(0.0, f32::max);
        let widest_outline = styles.iter().map(|style| style.outline_width).fold(0.0, f32::max);
        // Stacked popups hold still, so that they stay in their lines.
        let unless_stacked = |distance_cm: f64| if crowd.stack { 0.0 } else { distance_cm as f32 };

        let eye_from_focus = Mat4::from_translation(relative_to(view.pose.location, focus));
        let px_per_reference_px = f64::from(size_px.y) / REFERENCE_HEIGHT_PX;
        let [min_height_px, max_height_px] =
            pixel_limits(sizing).map(|limit| (limit * px_per_reference_px) as f32);
        let is_screen_sized = sizing.mode == SizeMode::Screen;
        let [distance_scale, distance_bias] = AtlasPictures::DISTANCE_SCALE_BIAS.to_array();
        Self {
            clip_from_focus: clip_from_eye(view) * eye_from_focus,
            styles,
            curve_segments: curve_segments(popups.settings),
            tiles: atlas.tiles,

            uv_per_height: atlas.uv_per_height,
            distance_scale,
            distance_bias,

            first_serial: ring.first_serial() as u32,
            slot_mask: ring.capacity() as u32 - 1,
            quads_per_line: ring.longest_text() as u32,
            lines_per_popup: if has_shadows { 2 } else { 1 },

            now_ticks: popups.now.0 as u32,
            lifetime_ticks: Ticks::from_secs(motion.lifetime).0 as f32,
            rise_cm: unless_stacked(motion.rise),
            fall_cm: unless_stacked(motion.gravity * motion.lifetime.powi(2) / 2.0),
            scatter_cm: unless_stacked(motion.scatter),

            near_plane_cm: NEAR_PLANE as f32,
            clip_per_px: 2.0 / size_px.as_vec2(),
            focal_length_px: (f64::from(size_px.y) / 2.0 / view.tangents.y) as f32,
            fixed_px_per_unit: if is_screen_sized { px_per_reference_px as f32 } else { 0.0 },
            min_height_px,
            max_height_px,

            stack_max_size: largest_size * (1.0 + sizing.by_value as f32).min(MAX_GROWTH),
            stack_line_spacing: if crowd.stack {
                STACK_LINE_SPACING + 2.0 * widest_outline
            } else {
                0.0
            },
        }
    }

    pub(super) fn quads_per_popup(&self) -> u32 {
        self.quads_per_line * self.lines_per_popup
    }
}
