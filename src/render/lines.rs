//! Overlay lines.
//!
//! Each is drawn twice: solid where it is in front, and faint where something hides it, so that a
//! ray inside a body or a frustum under the floor can still be followed.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::CompareFunction;

use super::Gpu;
use super::pipeline::{Output, Pipeline, Shader, vertex_layout};
use super::space::relative;
use crate::frame::{Line, Scenery};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    ends: [Vec3; 2],
    color: Vec3,
    width: f32,
}

pub struct LinePainter {
    pipelines: [wgpu::RenderPipeline; 2],
}

impl LinePainter {
    pub fn new(gpu: &Gpu, globals: &wgpu::BindGroupLayout) -> Self {
        let attributes =
            wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32];
        let topology = wgpu::PrimitiveTopology::TriangleStrip;
        let build = |(compare, opacity)| {
            Pipeline {
                buffers: &[vertex_layout::<Instance>(wgpu::VertexStepMode::Instance, &attributes)],
                constants: &[("opacity", opacity)],
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                ..Pipeline::new(Shader::LINES, &[globals])
            }
            .build(gpu, Output::Blended(compare))
        };
        Self {
            pipelines: [(CompareFunction::Less, 0.1), (CompareFunction::GreaterEqual, 0.85)]
                .map(build),
        }
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, world: &Scenery) {
        if world.lines.is_empty() {
            return;
        }
        let instance = |line: &Line| Instance {
            ends: line.ends.map(|end| relative(end, world.focus)),
            color: line.color.linear(),
            width: line.width,
        };
        let instances: Vec<_> = world.lines.iter().map(instance).collect();
        pass.set_vertex_buffer(
            0,
            gpu.buffer("lines", &instances, wgpu::BufferUsages::VERTEX).slice(..),
        );
        for pipeline in &self.pipelines {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, 0..instances.len() as u32);
        }
    }
}
