//! The popups' settings, as `shaders/popups.wgsl` declares them.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::atlas::{Atlas, AtlasPictures, Tile};
use super::glyphs::GLYPH_COUNT;
use super::ring::Ring;
use crate::base::color::{Color, filmic};
use crate::base::time::Ticks;
use crate::frame::{Ink, PopupLayer};
use crate::popup::{MAX_GROWTH, REFERENCE_HEIGHT_PX, Style, pixel_limits};
use crate::render::space::{clip_from_eye, relative};
use crate::scene::SizeMode;
use crate::world::{NEAR_PLANE, View};

const CURVE_SAMPLES: usize = 64;
/// About the gap between two digits, which an outline may fill.
const DIGIT_GAP: f32 = 0.11;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct StyleUniforms {
    top: Vec3,
    size: f32,
    bottom: Vec3,
    outline_width: f32,
    outline: Vec3,
    opacity: f32,
    shadow: Vec3,
    shadow_opacity: f32,
    shadow_offset: Vec2,
    tracking: f32,
    paint: f32,
}

impl StyleUniforms {
    fn new(style: Style, PopupLayer { settings, display, ink, .. }: &PopupLayer) -> Self {
        let (fill, text) = (style.color(settings), style.text(settings));
        let shown = |color: Color| match display.tone_curve {
            true => filmic(color.linear() * display.exposure.exp2() as f32),
            false => color.linear(),
        };
        let outline = shown(text.outline_color);
        let whole = Self {
            top: shown(fill),
            size: text.size as f32,
            bottom: shown(text.gradient_to.unwrap_or(fill)),
            outline_width: text.outline as f32,
            outline,
            opacity: 1.0,
            shadow: shown(text.shadow_color),
            shadow_opacity: text.shadow as f32,
            shadow_offset: text.shadow_offset.as_vec2() * Vec2::new(1.0, -1.0),
            tracking: (text.outline as f32 - DIGIT_GAP).max(0.0),
            paint: 1.0,
        };
        match ink {
            Ink::Whole => whole,
            Ink::BehindFill => Self {
                top: outline,
                bottom: outline,
                opacity: f32::from(text.outline > 0.0),
                paint: 0.0,
                ..whole
            },
            Ink::FillMask => Self {
                top: Vec3::ONE,
                bottom: Vec3::ONE,
                outline: Vec3::ZERO,
                shadow_opacity: 0.0,
                paint: 0.0,
                ..whole
            },
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    clip_from_focus: Mat4,
    clip_per_px: Vec2,
    uv_per_height: Vec2,
    first_slot: u32,
    slot_mask: u32,
    glyphs_per_popup: u32,
    layers: u32,
    now_ticks: u32,
    lifetime_ticks: f32,
    rise: f32,
    fall: f32,
    scatter: f32,
    focal_px: f32,
    px_per_unit: f32,
    near_plane: f32,
    px_limits: [f32; 2],
    distance_scale_bias: Vec2,
    stack_size: f32,
    stack_pitch: f32,
    unused: Vec2,
    styles: [StyleUniforms; Style::ALL.len()],
    curves: [Vec4; CURVE_SAMPLES],
    tiles: [Tile; GLYPH_COUNT],
}

impl Uniforms {
    pub fn new(
        popups: &PopupLayer,
        view: &View,
        focus: DVec3,
        size: UVec2,
        ring: &Ring,
        atlas: &Atlas,
    ) -> Self {
        let (motion, sizing, stacked) =
            (&popups.settings.motion, &popups.settings.size, popups.settings.crowd.stack);
        let styles = Style::ALL.map(|style| StyleUniforms::new(style, popups));
        let most = |part: fn(&StyleUniforms) -> f32| styles.iter().map(part).fold(0.0, f32::max);
        let samples: [Vec2; CURVE_SAMPLES + 1] = std::array::from_fn(|sample| {
            let life = sample as f64 / CURVE_SAMPLES as f64;
            Vec2::new(
                motion.scale.value_at(life) as f32,
                motion.opacity.value_at(life).clamp(0.0, 1.0) as f32,
            )
        });
        let moving = |cm: f64| if stacked { 0.0 } else { cm as f32 };
        let px_per_reference = f64::from(size.y) / REFERENCE_HEIGHT_PX;
        Self {
            clip_from_focus: clip_from_eye(view)
                * Mat4::from_translation(relative(focus, view.pose.location)),
            clip_per_px: 2.0 / size.as_vec2(),
            uv_per_height: atlas.uv_per_height,
            first_slot: ring.serials().start as u32,
            slot_mask: ring.capacity() as u32 - 1,
            glyphs_per_popup: ring.longest_text() as u32,
            layers: if most(|style| style.shadow_opacity) > 0.0 { 2 } else { 1 },
            now_ticks: popups.now.0 as u32,
            lifetime_ticks: Ticks::from_secs(motion.lifetime).0 as f32,
            rise: moving(motion.rise),
            fall: moving(motion.gravity * motion.lifetime.powi(2) / 2.0),
            scatter: moving(motion.scatter),
            focal_px: (f64::from(size.y) / 2.0 / view.tangents.y) as f32,
            px_per_unit: if sizing.mode == SizeMode::Screen {
                px_per_reference as f32
            } else {
                0.0
            },
            near_plane: NEAR_PLANE as f32,
            px_limits: pixel_limits(sizing).map(|limit| (limit * px_per_reference) as f32),
            distance_scale_bias: AtlasPictures::DISTANCE_SCALE_BIAS,
            stack_size: most(|style| style.size) * (1.0 + sizing.by_value as f32).min(MAX_GROWTH),
            stack_pitch: f32::from(stacked) * (1.1 + 2.0 * most(|style| style.outline_width)),
            unused: Vec2::ZERO,
            styles,
            curves: std::array::from_fn(|sample| (samples[sample], samples[sample + 1]).into()),
            tiles: atlas.tiles,
        }
    }

    pub fn quads_per_popup(&self) -> u32 {
        self.glyphs_per_popup * self.layers
    }
}
