//! The runtime's frame, with what the previewer's own way of drawing adds to it.
//!
//! The struct mirrors the one of its name in `popups.wgsl`, which explains the fields.

use bytemuck::{Pod, Zeroable};
use curtaincall_runtime::popups::gpu::PopupFrame;

use super::cover::CoverPlan;
use super::quads::QuadBatches;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct PopupUniforms {
    frame: PopupFrame,
    pub(super) batches: QuadBatches,
    pub(super) cover_batches: QuadBatches,

    order_step: f32,
    cover_count: u32,
    cover_span: u32,
    padding: u32,
}

impl PopupUniforms {
    pub(super) fn new(frame: &PopupFrame) -> Self {
        let cover = CoverPlan::of(frame);
        let end_of_layers = frame.first_layer + frame.layer_count;
        Self {
            frame: *frame,
            batches: QuadBatches::new(frame.quads_per_layer()),
            // Shadows and glows cover nothing.
            cover_batches: QuadBatches::new(cover.count * frame.quads_per_line),
            order_step: 1.0 / (end_of_layers * frame.live_count + 1) as f32,
            cover_count: cover.count,
            cover_span: cover.span,
            padding: 0,
        }
    }
}
