//! What the popups' shader needs that changes from one picture to the next.
//!
//! The struct mirrors the one of its name in `popups.wgsl`, which explains the fields.

use encase::ShaderType;
use glam::{DVec3, Mat4, UVec2, Vec2};

use super::atlas::GlyphAtlas;
use super::cover::CoverPlan;
use super::look_table::LookTable;
use super::quads::QuadBatches;
use super::ring::PopupRing;
use crate::frame::PopupLayer;
use crate::popup::{REFERENCE_HEIGHT_PX, StackSpacing, pixel_limits};
use crate::render::space::{clip_from_eye, relative_to};
use crate::scene::SizeMode;
use crate::world::{NEAR_PLANE, View};

#[derive(Debug, ShaderType)]
pub struct PopupUniforms {
    clip_from_focus: Mat4,
    pub(super) batches: QuadBatches,
    pub(super) cover_batches: QuadBatches,

    uv_per_height: Vec2,
    distance_scale: f32,
    distance_bias: f32,

    first_serial: u32,
    slot_mask: u32,
    live_count: u32,
    order_step: f32,
    cover_count: u32,
    cover_span: u32,
    quads_per_line: u32,
    lines_per_popup: u32,
    shadow_line: u32,
    glow_line: u32,

    now_ticks: u32,
    near_plane_cm: f32,
    half_size_px: Vec2,
    focal_length_px: f32,
    fixed_px_per_unit: f32,
    min_height_px: f32,
    max_height_px: f32,

    stack_max_size: f32,
    stack_line_spacing: f32,
    keeps_on_screen: u32,
}

impl PopupUniforms {
    pub(super) fn new(
        popups: &PopupLayer,
        view: &View,
        focus: DVec3,
        size_px: UVec2,
        ring: &PopupRing,
        table: &LookTable,
        atlas: &GlyphAtlas,
    ) -> Self {
        let settings = &popups.looks.settings;
        let eye_from_focus = Mat4::from_translation(relative_to(view.pose.location, focus));
        let px_per_reference_px = f64::from(size_px.y) / REFERENCE_HEIGHT_PX;
        let [min_height_px, max_height_px] =
            pixel_limits(&settings.size).map(|limit| (limit * px_per_reference_px) as f32);
        let is_screen_sized = settings.size.mode == SizeMode::Screen;
        let stack = StackSpacing::of(popups.looks);
        let live_count = popups.live.serials().len() as u32;
        let cover = CoverPlan::of(live_count as usize);
        let layers = ring.layers();
        let quads_per_line = ring.longest_text() as u32;
        let shadow_lines = u32::from(table.has_shadows);
        let lines_per_popup = shadow_lines + u32::from(table.has_glows) + 1;
        Self {
            clip_from_focus: clip_from_eye(view) * eye_from_focus,
            batches: QuadBatches::new(live_count * lines_per_popup * quads_per_line, &layers),
            // Shadows and glows cover nothing.
            cover_batches: QuadBatches::new(cover.count * quads_per_line, &layers),

            uv_per_height: atlas.uv_per_height,
            distance_scale: atlas.distance_scale_bias.x,
            distance_bias: atlas.distance_scale_bias.y,

            first_serial: popups.live.serials().start as u32,
            slot_mask: ring.capacity as u32 - 1,
            live_count,
            order_step: 1.0 / (layers.end * live_count + 1) as f32,
            cover_count: cover.count,
            cover_span: cover.span,
            quads_per_line,
            lines_per_popup,
            shadow_line: if table.has_shadows { 0 } else { u32::MAX },
            glow_line: if table.has_glows { shadow_lines } else { u32::MAX },

            now_ticks: popups.now.0 as u32,
            near_plane_cm: NEAR_PLANE as f32,
            half_size_px: size_px.as_vec2() / 2.0,
            focal_length_px: (f64::from(size_px.y) / 2.0 / view.tangents.y) as f32,
            fixed_px_per_unit: if is_screen_sized { px_per_reference_px as f32 } else { 0.0 },
            min_height_px,
            max_height_px,

            stack_max_size: stack.max_size,
            stack_line_spacing: stack.line,
            keeps_on_screen: settings.crowd.keep_on_screen.into(),
        }
    }
}
