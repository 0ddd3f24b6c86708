//! Overlay lines, with a width in pixels.
//!
//! The vertex shader widens each segment into a quad on the screen. All are drawn twice: strongly
//! where they are in front, and faintly where something hides them, so that a ray inside a body or
//! a frustum under the floor can still be followed.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wgpu::CompareFunction;

use super::passes::SceneryPass;
use crate::frame::Line;
use crate::render::gpu::pipeline::{DrawMode, LazyPipelines, PipelineSpec, vertex_layout};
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

#[derive(Default)]
pub struct LinePainter {
    /// By their depth test and their count of samples.
    pipelines: LazyPipelines<(CompareFunction, u32)>,
}

impl LinePainter {
    /// Everything opaque must have been drawn. `scale` is a draft's.
    pub fn draw(&self, pass: &mut SceneryPass, scale: f32) {
        let (gpu, scenery, sample_count) = (pass.gpu, pass.scenery, pass.sharpness.sample_count());
        if scenery.lines.is_empty() {
            return;
        }
        let instances: Vec<_> = scenery
            .lines
            .iter()
            .map(|line| LineInstance::new(line, scenery.focus, scale))
            .collect();
        let buffer = gpu.buffer("lines", &instances, wgpu::BufferUsages::VERTEX);
        pass.commands.set_vertex_buffer(0, buffer.slice(..));
        for (depth_test, opacity) in [
            (CompareFunction::Less, HIDDEN_OPACITY),
            (CompareFunction::GreaterEqual, VISIBLE_OPACITY),
        ] {
            let pipeline = self.pipelines.get((depth_test, sample_count), || {
                PipelineSpec {
                    vertex_buffers: &[LineInstance::LAYOUT],
                    overrides: &[("opacity", opacity)],
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    sample_count,
                    ..PipelineSpec::new(Shader::LINES, &[&pass.layouts[0]])
                }
                .build(gpu, DrawMode::LitOverlay(depth_test))
            });
            pass.commands.set_pipeline(&pipeline);
            pass.commands.draw(0..4, 0..instances.len() as u32);
        }
    }
}
