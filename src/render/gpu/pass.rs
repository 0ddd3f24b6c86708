//! Beginning each kind of render pass.

use glam::Vec3;
use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureView};

/// Depth is reversed, so zero is infinitely far away.
const CLEAR_DEPTH: LoadOp<f32> = LoadOp::Clear(0.0);

/// Starts a pass by filling its target with an opaque colour, given in linear light.
pub fn clear_to(color: Vec3) -> LoadOp<wgpu::Color> {
    let [r, g, b] = color.as_dvec3().to_array();
    LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
}

/// A pass over one colour target, with no depth.
pub fn flat_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    color: &TextureView,
    load: LoadOp<wgpu::Color>,
) -> RenderPass<'a> {
    depth_tested_pass(encoder, label, color, load, None)
}

/// A pass over one colour target, which tests against an already drawn `depth` if there is one.
pub fn depth_tested_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    color: &TextureView,
    load: LoadOp<wgpu::Color>,
    depth: Option<&TextureView>,
) -> RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: color,
            depth_slice: None,
            resolve_target: None,
            ops: Operations { load, store: StoreOp::Store },
        })],
        depth_stencil_attachment: depth
            .map(|depth| depth_attachment(depth, LoadOp::Load, StoreOp::Store)),
        ..Default::default()
    })
}

/// A pass that clears a depth texture and draws into it, with no colour.
pub fn depth_only_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    depth: &TextureView,
) -> RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        depth_stencil_attachment: Some(depth_attachment(depth, CLEAR_DEPTH, StoreOp::Store)),
        ..Default::default()
    })
}

/// A pass whose colour ends up in `light`, through `multisampled` if there is that. What it draws
/// into that and into `depth` lasts only as long as the pass.
pub fn lit_pass<'a>(
    encoder: &'a mut CommandEncoder,
    multisampled: Option<&TextureView>,
    depth: &TextureView,
    light: &TextureView,
) -> RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("lit"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: multisampled.unwrap_or(light),
            depth_slice: None,
            resolve_target: multisampled.and(Some(light)),
            ops: Operations {
                load: LoadOp::Clear(wgpu::Color::TRANSPARENT),
                store: multisampled.map_or(StoreOp::Store, |_| StoreOp::Discard),
            },
        })],
        depth_stencil_attachment: Some(depth_attachment(depth, CLEAR_DEPTH, StoreOp::Discard)),
        ..Default::default()
    })
}

/// Draws the one triangle of `whole_picture.wgsl` over what is in the destination.
pub fn cover_picture(
    encoder: &mut CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    bind_group: &wgpu::BindGroup,
    destination: &TextureView,
) {
    let mut pass = flat_pass(encoder, "whole picture", destination, LoadOp::Load);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bind_group, &[]);
    pass.draw(0..3, 0..1);
}

fn depth_attachment(
    view: &TextureView,
    load: LoadOp<f32>,
    store: StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(Operations { load, store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

pub fn copy_texture(encoder: &mut CommandEncoder, from: &TextureView, to: &TextureView) {
    let (from, to) = (from.texture(), to.texture());
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
}
