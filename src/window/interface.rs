//! Draws egui's triangles.
//!
//! It stands in for egui-wgpu, whose shader chooses between several filters for each pixel. A software
//! rasteriser runs them all, and the panels then take far longer than the pictures between them.

use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{Rect, TextureId, Vec2, pos2, vec2};
use wgpu::{BufferUsages, TextureView};

use crate::render::Gpu;
use crate::render::gpu::pass::flat_pass;
use crate::render::gpu::pipeline::{DrawMode, PipelineSpec, vertex_layout};
use crate::render::gpu::resources::{FLOAT_TEXTURE_BINDING, SAMPLER_BINDING};
use crate::render::gpu::shader::Shader;

const SHADER: Shader =
    Shader { name: "interface", files: &[], source: include_str!("interface.wgsl") };

pub struct InterfacePainter {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    /// For egui's own textures.
    smooth: wgpu::Sampler,
    /// For the pictures, which are drawn pixel for pixel.
    exact: wgpu::Sampler,
}

impl InterfacePainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let layout = gpu.bind_group_layout("interface", &[FLOAT_TEXTURE_BINDING, SAMPLER_BINDING]);
        let layouts = [&layout];
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let spec = PipelineSpec {
            vertex_buffers: &[vertex_layout::<Vertex>(wgpu::VertexStepMode::Vertex, &attributes)],
            overrides: &[("surface_is_srgb", format.is_srgb().into())],
            color_format: format,
            ..PipelineSpec::new(SHADER, &layouts)
        };
        Self {
            pipeline: spec.build(gpu, DrawMode::Overlay),
            layout,
            smooth: gpu.linear_sampler(wgpu::MipmapFilterMode::Nearest),
            exact: gpu.device.create_sampler(&Default::default()),
        }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        surface: &wgpu::Texture,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
        mut texture_of: impl FnMut(TextureId) -> Option<TextureView>,
    ) {
        let size_px = vec2(surface.width() as f32, surface.height() as f32);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = surface.create_view(&Default::default());
        let mut pass =
            flat_pass(&mut encoder, "interface", &view, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
        pass.set_pipeline(&self.pipeline);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            // Nothing in the interface asks for another kind.
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = texture_of(mesh.texture_id) else { continue };
            let [left, top, width, height] = scissor_px(*clip_rect * pixels_per_point, size_px);
            if width == 0 || height == 0 || mesh.is_empty() {
                continue;
            }
            let to_clip = |vertex: &Vertex| {
                let share = vertex.pos.to_vec2() * pixels_per_point / size_px;
                Vertex { pos: pos2(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y), ..*vertex }
            };
            let vertices: Vec<_> = mesh.vertices.iter().map(to_clip).collect();
            let vertices = gpu.buffer("interface", &vertices, BufferUsages::VERTEX);
            let indices = gpu.buffer("interface", &mesh.indices, BufferUsages::INDEX);
            let sampler =
                if let TextureId::User(_) = mesh.texture_id { &self.exact } else { &self.smooth };
            pass.set_scissor_rect(left, top, width, height);
            pass.set_bind_group(0, &gpu.bind_group(&self.layout, &[&texture, sampler]), &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// The left, top, width and height of the part of a rectangle that is on the surface.
fn scissor_px(rect_px: Rect, surface_px: Vec2) -> [u32; 4] {
    let [min, max] = [rect_px.min, rect_px.max]
        .map(|corner| corner.to_vec2().round().clamp(Vec2::ZERO, surface_px));
    // A negative size becomes zero.
    [min.x, min.y, max.x - min.x, max.y - min.y].map(|length| length as u32)
}
