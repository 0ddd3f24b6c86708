//! Overlay lines, with a width in pixels.
//!
//! The vertex shader widens each segment into a quad on the screen. All are drawn twice: strongly
//! where they are in front, and faintly where something hides them, so that a ray inside a body or
//! a frustum under the floor can still be followed.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wgpu::CompareFunction;

use crate::frame::{Line, Scenery};
use crate::render::Gpu;
use crate::render::gpu::pipeline::{DrawMode, PipelineSpec, vertex_layout};
use crate::render::gpu::shader::Shader;
use crate::render::space::relative_to;

const HIDDEN_OPACITY: f64 = 0.1;
const VISIBLE_OPACITY: f64 = 0.85;

/// Mirrors `LineInstance` in `lines.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LineInstance {
    start_from_focus: Vec3,
    end_from_focus: Vec3,
    color: Vec3,
    width_px: f32,
}

impl LineInstance {
    const LAYOUT: Option<wgpu::VertexBufferLayout<'static>> = vertex_layout::<Self>(
        wgpu::VertexStepMode::Instance,
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32],
    );

    fn new(line: &Line, focus: DVec3, scale: f32) -> Self {
        let [start, end] = line.ends;
        Self {
            start_from_focus: relative_to(focus, start),
            end_from_focus: relative_to(focus, end),
            color: line.color.linear(),
            width_px: line.width * scale,
        }
    }
}

pub struct LinePainter {
    hidden_pipeline: wgpu::RenderPipeline,
    visible_pipeline: wgpu::RenderPipeline,
}

impl LinePainter {
    pub fn new(gpu: &Gpu, globals_layout: &wgpu::BindGroupLayout) -> Self {
        let pipeline = |depth_test, opacity| {
            PipelineSpec {
                vertex_buffers: &[LineInstance::LAYOUT],
                overrides: &[("opacity", opacity)],
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..PipelineSpec::new(Shader::LINES, &[globals_layout])
            }
            .build(gpu, DrawMode::LitOverlay(depth_test))
        };
        Self {
            hidden_pipeline: pipeline(CompareFunction::Less, HIDDEN_OPACITY),
            visible_pipeline: pipeline(CompareFunction::GreaterEqual, VISIBLE_OPACITY),
        }
    }

    /// The pass must have the globals bound, and everything opaque already drawn. `scale` is a draft's.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, scenery: &Scenery, scale: f32) {
        if scenery.lines.is_empty() {
            return;
        }
        let instances: Vec<_> = scenery
            .lines
            .iter()
            .map(|line| LineInstance::new(line, scenery.focus, scale))
            .collect();
        let buffer = gpu.buffer("lines", &instances, wgpu::BufferUsages::VERTEX);
        pass.set_vertex_buffer(0, buffer.slice(..));
        for pipeline in [&self.hidden_pipeline, &self.visible_pipeline] {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, 0..instances.len() as u32);
        }
    }
}
