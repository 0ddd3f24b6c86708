//! What the popups' shader needs that changes from one picture to the next.
//!
//! The struct mirrors the one of its name in `popups.wgsl`, which explains the fields.

use curtaincall_runtime::popups::gpu::PopupFrame;
use encase::ShaderType;
use glam::{Mat4, Vec2};

use super::cover::CoverPlan;
use super::quads::QuadBatches;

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
    pub(super) fn new(frame: &PopupFrame) -> Self {
        let cover = CoverPlan::of(frame.live_count as usize);
        let layers = frame.first_layer..frame.first_layer + frame.layer_count;
        Self {
            clip_from_focus: frame.clip_from_focus,
            batches: QuadBatches::new(frame.quads_per_layer(), &layers),
            // Shadows and glows cover nothing.
            cover_batches: QuadBatches::new(cover.count * frame.quads_per_line, &layers),
            order_step: 1.0 / (layers.end * frame.live_count + 1) as f32,
            cover_count: cover.count,
            cover_span: cover.span,
            uv_per_height: frame.uv_per_height,
            distance_scale: frame.distance_scale,
            distance_bias: frame.distance_bias,
            first_serial: frame.first_serial,
            slot_mask: frame.slot_mask,
            live_count: frame.live_count,
            quads_per_line: frame.quads_per_line,
            lines_per_popup: frame.lines_per_popup,
            shadow_line: frame.shadow_line,
            glow_line: frame.glow_line,
            now_ticks: frame.now_ticks,
            near_plane_cm: frame.near_plane_cm,
            half_size_px: frame.half_size_px,
            focal_length_px: frame.focal_length_px,
            fixed_px_per_unit: frame.fixed_px_per_unit,
            min_height_px: frame.min_height_px,
            max_height_px: frame.max_height_px,
            stack_max_size: frame.stack_max_size,
            stack_line_spacing: frame.stack_line_spacing,
            keeps_on_screen: frame.keeps_on_screen,
        }
    }
}
